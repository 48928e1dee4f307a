"""Ranks the phrases that might label each group: by how many members have them, and few others."""

from itertools import pairwise
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from jidhr._native.kernel import lean_kernel
from jidhr.clustering.arrays import Floats, Indexes
from jidhr.clustering.corpus.tokens import Corpus
from jidhr.clustering.labels.phrases import LONGEST_PHRASE, Phrases

# A phrase that a group might take: its number, its terms apart from the query's, and a bit for each
# member that has all its words.
Choice = tuple[int, frozenset[int], int]

_SHORTLIST = 8
_VERY_SMALL = 4  # What only one member says can describe no larger group.
_EVERY_RESULT = ~np.uint64(0)


def rank_phrases(
    corpus: Corpus, phrases: Phrases, levels: Indexes, parents: Indexes
) -> list[list[Choice]]:
    """Return each group's best phrases. Results that have their words in any order count too."""
    level, owners = np.nonzero(levels >= 0)
    own_groups = levels[level, owners]
    groups, numbers, verbatim = _shortlist(corpus, phrases, levels, np.bincount(own_groups))
    offsets = np.minimum(np.arange(LONGEST_PHRASE)[:, None], phrases.lengths[numbers] - 1)
    tokens = phrases.starts[phrases.bounds[numbers]] + offsets
    tokens = np.where(corpus.is_content[tokens], tokens, tokens[0])

    words = _sets(phrases.singles, corpus.owners, phrases.singles.max() + 1, len(corpus))
    members = _sets(own_groups, owners, len(parents) + 1, len(corpus))
    words[0] = members[-1] = _EVERY_RESULT  # no word, and the parent of the top level
    holders = np.bitwise_and.reduce(words.take(phrases.singles[tokens], axis=0))
    covered = holders & members[groups]
    inside = np.bitwise_count(covered).sum(axis=1)
    around = np.bitwise_count(holders & members[parents[groups]]).sum(axis=1)
    scores = phrases.merits[numbers] * (inside + verbatim) ** 1.5 * np.sqrt(inside / around)
    order = np.lexsort((numbers, -scores * np.minimum(verbatim, 2), groups))

    terms = np.where(corpus.is_query[tokens], -1, corpus.traits.terms[tokens])
    terms = np.where(terms < 0, terms.max(axis=0), terms)
    bits = covered[order].view(f"V{8 * covered.shape[1]}").ravel().tolist()
    columns = map(frozenset, terms.T[order].tolist()), map(int.from_bytes, bits)
    ranked = list(zip(numbers[order].tolist(), *columns, strict=True))
    bounds = groups.searchsorted(np.arange(len(parents) + 1)).tolist()
    return [ranked[first:last] for first, last in pairwise(bounds)]


def _sets(rows: Indexes, owners: Indexes, count: int, size: int) -> NDArray[np.uint64]:
    """Return `count` sets of results, as bits, in which each owner is in the set of its row."""
    width = size // 64 + 1
    bits = np.zeros(count * width, np.uint64)
    np.bitwise_or.at(bits, rows * width + (owners >> 6), 1 << (owners & 63).astype(np.uint64))
    return bits.reshape(count, width)


def _shortlist(
    corpus: Corpus, phrases: Phrases, levels: Indexes, sizes: Indexes
) -> tuple[Indexes, Indexes, Indexes]:
    """Pair each group with its likeliest phrases, and count the members that have them verbatim."""
    promises, best = (
        np.zeros((len(sizes), _SHORTLIST)),
        np.empty((2, len(sizes), _SHORTLIST), np.int64),
    )
    worth = phrases.merits / np.sqrt(phrases.supports)
    holders, counts = corpus.owners[phrases.starts], np.zeros_like(sizes)
    latest = np.full(len(corpus), -1)
    _tally(phrases.bounds, holders, worth, levels, sizes, latest, counts, promises, best)
    groups, places = promises.nonzero()
    return groups, best[0, groups, places], best[1, groups, places]


@lean_kernel
def _tally(
    bounds: Indexes,
    holders: Indexes,
    worth: Floats,
    levels: Indexes,
    sizes: Indexes,
    latest: Indexes,
    counts: Indexes,
    promises: Floats,
    best: Indexes,
) -> None:
    """Count each phrase's holders by group, and let it replace a group's least promising one."""
    for phrase in range(len(worth)):
        for at in range(bounds[phrase], bounds[phrase + 1]):
            for level in range(len(levels) if latest[holders[at]] != phrase else 0):
                if levels[level, holders[at]] >= 0:
                    counts[levels[level, holders[at]]] += 1
            latest[holders[at]] = phrase
        for at in range(bounds[phrase], bounds[phrase + 1]):
            for level in range(len(levels)):
                group = levels[level, holders[at]]
                if group < 0 or counts[group] == 0:
                    continue
                count, counts[group], least = counts[group], 0, 0
                for place in range(_SHORTLIST):
                    if promises[group, place] < promises[group, least]:
                        least = place
                promise = worth[phrase] * count * sqrt(count)
                if promise > promises[group, least] and (count > 1 or sizes[group] <= _VERY_SMALL):
                    promises[group, least] = promise
                    best[0, group, least], best[1, group, least] = phrase, count
