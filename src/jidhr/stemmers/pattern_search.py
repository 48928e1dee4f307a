"""Finding a root by cutting affixes off a word and matching the core against patterns.

Khoja's stemmer and the origin stemmer both do this. They differ in their lists, in the order in
which they try the cuts, and in whether they repair radicals.
"""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from jidhr._native.kernel import inner_kernel, lean_kernel
from jidhr.stemmers.letters import CODE_COUNT, LETTERS, UNSEATED, Codes, encode
from jidhr.stemmers.root_list import RootList
from jidhr.text import Words

Cut = tuple[str, str]  # a prefix and a suffix, either of which may be empty
Ints = NDArray[np.int32]

# A trie has a row for each node, and starts at row 0. Column `code` holds the next node, and the
# last column holds the value of the string that ends there. Both are -1 where there is none.
_VALUE = -1
_RADICAL = 255
_UNTRIED = np.iinfo(np.int32).max


class PatternSearch:
    """Gives each word the first listed root that its cuts, and then the patterns, lead to.

    In a pattern, ف, ع and ل stand for radicals. `spellings` maps radicals, as a word may show them,
    to an index into `roots`.
    """

    def __init__(
        self,
        roots: RootList,
        cuts: Iterable[Cut],
        patterns: Iterable[str],
        spellings: Mapping[str, int],
    ) -> None:
        self._roots = roots
        self._tables = *_cut_tables(cuts), *_pattern_tables(patterns), _trie(spellings)

    def __call__(self, words: Words) -> Words:
        found = np.empty(len(words), np.int32)
        codes, starts, ends = encode(words)
        _find_roots(codes, starts, ends, *self._tables, found)
        return self._roots.pick(found)


def _trie(values: Mapping[str, int]) -> Ints:
    nodes = {"": 0}
    for string in values:
        for length in range(1, len(string) + 1):
            nodes.setdefault(string[:length], len(nodes))
    trie = np.full((len(nodes), CODE_COUNT + 1), -1, np.int32)
    children = list(nodes)[1:]
    parents = [nodes[child[:-1]] for child in children]
    trie[parents, [LETTERS.index(child[-1]) for child in children]] = np.arange(1, len(nodes))
    trie[[nodes[string] for string in values], _VALUE] = list(values.values())
    return trie


def _cut_tables(cuts: Iterable[Cut]) -> tuple[Ints, Ints, Ints]:
    """Return tries of the prefixes and of the reversed suffixes, and the turn of each pair."""
    prefixes: dict[str, int] = {}
    suffixes: dict[str, int] = {}
    pairs = [
        (
            prefixes.setdefault(prefix.translate(UNSEATED), len(prefixes)),
            suffixes.setdefault(suffix.translate(UNSEATED)[::-1], len(suffixes)),
        )
        for prefix, suffix in cuts
    ]
    turns = np.full((len(prefixes), len(suffixes)), _UNTRIED, np.int32)
    for turn, pair in enumerate(dict.fromkeys(pairs)):
        turns[pair] = turn
    return _trie(prefixes), _trie(suffixes), turns


def _pattern_tables(patterns: Iterable[str]) -> tuple[Codes, Ints]:
    """Return a row of codes for each pattern, and the first row of each length."""
    ordered = sorted((pattern.translate(UNSEATED) for pattern in patterns), key=len)
    rows = np.zeros((len(ordered), len(ordered[-1])), np.uint8)
    for row, pattern in zip(rows, ordered, strict=True):
        row[: len(pattern)] = [_RADICAL if x in "فعل" else LETTERS.index(x) for x in pattern]
    firsts = np.searchsorted(list(map(len, ordered)), np.arange(rows.shape[1] + 2))
    return rows, firsts.astype(np.int32)


@inner_kernel
def _root_of_core(
    codes: Codes, start: int, length: int, patterns: Codes, firsts: Ints, spellings: Ints
) -> int:
    """Return the first listed root that a pattern finds in a core, or -1."""
    if length > patterns.shape[1]:
        return -1
    for pattern in range(firsts[length], firsts[length + 1]):
        node = 0
        for at in range(length):
            if patterns[pattern, at] == _RADICAL:
                node = spellings[node, codes[start + at]]
            elif patterns[pattern, at] != codes[start + at]:
                node = -1
            if node < 0:
                break
        if node >= 0 and spellings[node, _VALUE] >= 0:
            return int(spellings[node, _VALUE])
    return -1


@lean_kernel
def _find_roots(
    codes: Codes,
    starts: Ints,
    ends: Ints,
    prefixes: Ints,
    suffixes: Ints,
    turns: Ints,
    patterns: Codes,
    firsts: Ints,
    spellings: Ints,
    found: Ints,
) -> None:
    """Walk in from both ends of each word, and keep the root of the cut whose turn is earliest."""
    for word in range(len(starts)):
        found[word], earliest = -1, _UNTRIED
        start, before = starts[word], 0
        while before >= 0 and start < ends[word]:
            prefix = prefixes[before, _VALUE]
            end, after = ends[word], 0
            while prefix >= 0 and after >= 0 and end > start:
                suffix = suffixes[after, _VALUE]
                if suffix >= 0 and turns[prefix, suffix] < earliest:
                    root = _root_of_core(codes, start, end - start, patterns, firsts, spellings)
                    if root >= 0:
                        found[word], earliest = root, turns[prefix, suffix]
                end, after = end - 1, suffixes[after, codes[end - 1]]
            start, before = start + 1, prefixes[before, codes[start]]
