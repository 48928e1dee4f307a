"""Finding the root that is nearest to a word, by the pairs of letters that the two share.

An index from each pair to the roots that have it means that only candidates are ever looked at.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jidhr._native.kernel import kernel, lean_kernel
from jidhr.stemmers.letters import CODE_COUNT, Codes, encode
from jidhr.stemmers.root_list import LONGEST_ROOT, RootList
from jidhr.text import Words

Ints = NDArray[np.int32]
Indexes = NDArray[np.uint32]  # unsigned, so that a kernel need not allow for negative ones
Distance = Callable[[Any, Any], Any]
"""Takes arrays: the number of common pairs, and the word's and the root's numbers added up."""

_PAIRS = CODE_COUNT**2
_MOST_IN_A_ROOT = LONGEST_ROOT * (LONGEST_ROOT - 1) // 2


class PairSearch:
    """Gives each word the nearest root that shares a pair with it. Of equals, the first listed."""

    def __init__(self, roots: RootList, distance: Distance, *, adjacent: bool) -> None:
        self.roots = roots
        self.distance = distance
        self._adjacent = adjacent
        pairs, bounds = _list_pairs(*encode(Words.of(roots.radicals)), adjacent)
        self.pair_counts = np.diff(bounds)
        owners = np.arange(len(roots.radicals), dtype=np.uint32).repeat(self.pair_counts)
        order = pairs.argsort(kind="stable")
        # The roots that have pair `p` are `holders[firsts[p]:firsts[p + 1]]`.
        self._holders = owners[order]
        self._firsts = pairs[order].searchsorted(np.arange(_PAIRS + 1)).astype(np.uint32)
        totals, common = np.ogrid[: _PAIRS + _MOST_IN_A_ROOT + 1, : _MOST_IN_A_ROOT + 1]
        self._distances = np.where(common > 0, distance(common, totals.clip(1)), np.inf)

    def __call__(self, words: Words) -> Words:
        found = np.empty(len(words), np.int32)
        common = np.zeros(len(self.pair_counts), np.uint8)
        pairs, bounds = _list_pairs(*encode(words), self._adjacent)
        index = self._holders, self._firsts, self.pair_counts, self._distances
        _find_nearest(pairs, bounds, *index, common, found)
        return self.roots.pick(found)

    def count_common(self, word: Words) -> tuple[int, NDArray[np.intp]]:
        """Return how many pairs one word has, and how many of them each root shares."""
        pairs, _ = _list_pairs(*encode(word), self._adjacent)
        holders = [self._holders[self._firsts[pair] : self._firsts[pair + 1]] for pair in pairs]
        shared = np.concatenate([self._holders[:0], *holders])
        return len(pairs), np.bincount(shared, minlength=len(self.pair_counts))


@kernel
def _list_pairs(codes: Codes, starts: Ints, ends: Ints, adjacent: bool) -> tuple[Indexes, Indexes]:
    """Return the distinct ordered pairs of all the words, and the bounds of each word's."""
    room = 0
    for word in range(len(starts)):
        length = int(ends[word] - starts[word])
        room += min(length * (length - 1) // 2, _PAIRS)
    pairs, bounds = np.empty(room, np.uint32), np.zeros(len(starts) + 1, np.uint32)
    last_word_with = np.full(_PAIRS, -1, np.int32)
    earlier = np.empty(CODE_COUNT, np.uint32)  # the distinct letters that pair with the next
    size = 0
    for word in range(len(starts)):
        letters = 0
        for at in range(starts[word], ends[word]):
            is_new = True
            for letter in range(letters):
                is_new &= earlier[letter] != codes[at]
                pair = earlier[letter] * CODE_COUNT + codes[at]
                if last_word_with[pair] != word:
                    last_word_with[pair], pairs[size] = word, pair
                    size += 1
            if adjacent:
                earlier[0], letters = codes[at], 1
            elif is_new:
                earlier[letters], letters = codes[at], letters + 1
        bounds[word + 1] = size
    return pairs[:size], bounds


@lean_kernel
def _find_nearest(
    pairs: Indexes,
    bounds: Indexes,
    holders: Indexes,
    firsts: Indexes,
    pair_counts: Indexes,
    distances: NDArray[np.float64],
    common: NDArray[np.uint8],
    found: Ints,
) -> None:
    """Count the pairs that each candidate shares, then measure it and clear its count."""
    for word in range(len(found)):
        start, end = bounds[word], bounds[word + 1]
        for at in range(start, end):
            for holder in range(firsts[pairs[at]], firsts[pairs[at] + 1]):
                common[holders[holder]] += 1
        nearest, least = -1, np.inf
        for at in range(start, end):
            for holder in range(firsts[pairs[at]], firsts[pairs[at] + 1]):
                root = holders[holder]
                distance = distances[end - start + pair_counts[root], common[root]]
                common[root] = 0
                if distance <= least and (distance < least or root < nearest):
                    nearest, least = int(root), distance
        found[word] = nearest
