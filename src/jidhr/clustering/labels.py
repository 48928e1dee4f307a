"""Gives each group of results the phrases that cover it best and set it apart."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jidhr.clustering.arrays import Indexes, distinct_pairs
from jidhr.clustering.corpus import Corpus
from jidhr.clustering.phrases import LONGEST_PHRASE, Phrases

Bits = NDArray[np.uint64]  # a row is a set of results

MOST_PHRASES = 3
_SHORTLIST = 16
_WELL_COVERED = 0.75
import os

P = lambda k, d: float(os.environ.get(k, d))
A, B, C = P("A", 1), P("B", 0.5), P("C", 0.5)


@dataclass(frozen=True, slots=True)
class _Choice:
    """A phrase that one group might take."""

    phrase: int
    terms: frozenset[int]  # apart from the query's
    covered: int  # a bit for each member that has all its words


class Labeller:
    """Describes groups and their sub-groups, and never gives one label twice.

    `levels` has two rows, with each result's group and sub-group, or -1. They are numbered from 0
    together, and `parents` gives each one's parent, or -1.
    """

    def __init__(self, corpus: Corpus, phrases: Phrases, levels: Indexes, parents: Indexes) -> None:
        self._corpus, self._phrases, self._levels, self._parents = corpus, phrases, levels, parents
        self._sizes = np.bincount(levels[levels >= 0], minlength=len(parents))
        self._labels: dict[int, frozenset[int]] = {}
        self._taken: set[frozenset[int]] = set()
        self._rank(*self._shortlist())

    def describe(self, group: int) -> list[str]:
        """Return a group's label, and further phrases if it leaves many members out."""
        written: list[str] = []
        said, covered, size = set[int](), 0, int(self._sizes[group])
        above = self._labels.get(int(self._parents[group]), frozenset())
        for choice in self._choices(group):
            if choice.terms in self._taken or choice.terms <= above or choice.terms & said:
                continue
            if written and (choice.covered & ~covered).bit_count() < max(2, size / 8):
                continue
            if not (text := self._write(choice.phrase, group)):
                continue
            if not written:
                self._labels[group] = choice.terms
                self._taken.add(choice.terms)
            written.append(text)
            said, covered = said | choice.terms, covered | choice.covered
            if len(written) == MOST_PHRASES or covered.bit_count() >= _WELL_COVERED * size:
                break
        return written

    def _shortlist(self) -> tuple[Indexes, Indexes, Indexes]:
        """Return each group's likeliest phrases, and how many of its members have them verbatim."""
        phrases = self._phrases
        groups = self._levels.take(phrases.holders, axis=1).ravel()
        placed = np.flatnonzero(groups >= 0)
        numbers = phrases.held.take(placed, mode="wrap")
        groups, numbers, verbatim = distinct_pairs(groups[placed], numbers)
        promise = phrases.merits[numbers] * verbatim * np.sqrt(verbatim / phrases.supports[numbers])
        order = np.argsort(groups + 1 / (2 + promise), kind="stable")
        order = order[promise[order] > 0]
        ranks = np.arange(len(order)) - groups[order].searchsorted(groups[order])
        best = order[ranks < _SHORTLIST]
        return numbers[best], groups[best], verbatim[best]

    def _rank(self, numbers: Indexes, groups: Indexes, verbatim: Indexes) -> None:
        """Order the shortlist, now counting the results that have a phrase's words anywhere."""
        corpus, phrases, size = self._corpus, self._phrases, len(self._corpus)
        offsets = np.minimum(np.arange(LONGEST_PHRASE)[:, None], phrases.lengths[numbers] - 1)
        tokens = phrases.starts[phrases.bounds[numbers]] + offsets
        terms = corpus.terms[np.where(corpus.is_content[tokens], tokens, tokens[0])]
        holders = _sets(corpus.terms, corpus.owners, len(corpus.is_query_term), size)
        bags = np.bitwise_and.reduce(holders[terms])
        level, owners = np.nonzero(self._levels >= 0)
        members = _sets(self._levels[level, owners], owners, len(self._parents) + 1, size)
        members[-1] = ~np.uint64(0)  # the parent of the top level
        covered = bags & members[groups]
        inside = np.bitwise_count(covered).sum(axis=1)
        around = np.bitwise_count(bags & members[self._parents[groups]]).sum(axis=1)
        scores = (
            phrases.merits[numbers]
            * (C * inside + (1 - C) * verbatim) ** A
            * (inside / around) ** B
        )
        scores *= np.where(verbatim > 1, 1, 0.5)
        order = np.lexsort((-scores, groups))
        self._bounds = groups.searchsorted(np.arange(len(self._parents) + 1)).tolist()
        self._numbers, self._covered = numbers[order].tolist(), covered[order]
        # A phrase is known by its words apart from the query's, of which it has at least one.
        self._terms = np.where(corpus.is_query_term[terms], -1, terms).T[order].tolist()

    def _choices(self, group: int) -> Iterator[_Choice]:
        for row in range(self._bounds[group], self._bounds[group + 1]):
            terms = frozenset(self._terms[row]) - {-1}
            yield _Choice(self._numbers[row], terms, int.from_bytes(self._covered[row].tobytes()))

    def _write(self, phrase: int, group: int) -> str:
        """Return a phrase as a member wrote it, or nothing if none wrote it fit to be shown."""
        phrases = self._phrases
        run = slice(phrases.bounds[phrase], phrases.bounds[phrase + 1])
        starts, level = phrases.starts[run], self._levels[int(self._parents[group] >= 0)]
        looks = phrases.looks[run] * (level[self._corpus.owners[starts]] == group)
        best = looks.argmax()
        if not looks[best]:
            return ""
        return self._corpus.written(starts[best], starts[best] + phrases.lengths[phrase] - 1)


def _sets(rows: Indexes, owners: Indexes, count: int, size: int) -> Bits:
    """Return `count` sets of results, in which each owner is in the set of its row."""
    width = size // 64 + 1
    bits = np.zeros(count * width, np.uint64)
    np.bitwise_or.at(bits, rows * width + (owners >> 6), 1 << (owners & 63).astype(np.uint64))
    return bits.reshape(count, width)
