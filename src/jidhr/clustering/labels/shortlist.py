"""Ranks the phrases that might label each group: by how many members have them, and few others."""

from itertools import pairwise
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jidhr._native.kernel import lean_kernel
from jidhr.clustering.arrays import Floats, Indexes, Mask, Matrix
from jidhr.clustering.corpus.meaning import added_up, phrase_meanings
from jidhr.clustering.corpus.tokens import Corpus
from jidhr.clustering.labels.phrases import LONGEST_PHRASE, Phrases
from jidhr.vectors import unit_length

_SHORTLIST = 10
_VERY_SMALL = 4  # What only one member says can describe no larger group.
_EVERY_RESULT = ~np.uint64(0)
_AKIN = 0.25  # the cosine of a result and a phrase on its subject
_COVER, _VERBATIM, _FIT, _FLOOR = 2.5, 0.2, 1.0, 0.15
_LEAST_FIT_TO_JOIN = 0.3
_NAME = 0.6


class Grouping(NamedTuple):
    """Groups and their sub-groups, which are numbered from 0 together, best first."""

    levels: Indexes  # two rows, with each result's group and its sub-group, or -1
    parents: Indexes  # of each group, or -1


class Choice(NamedTuple):
    """A phrase that a group might take."""

    phrase: int
    terms: frozenset[int]  # apart from the query's
    covered: int  # a bit for each member that has all its words, in any order
    score: float
    merit: float
    can_join: bool  # with another phrase, by "and"
    row: int  # among all the groups' choices


class Shortlists:
    """Each group's `members`, as bits, and its `choices`, best first."""

    def __init__(
        self, corpus: Corpus, phrases: Phrases, meanings: Matrix, grouping: Grouping
    ) -> None:
        (levels, parents), traits = grouping, corpus.traits
        level, owners = np.nonzero(levels >= 0)
        own_groups = levels[level, owners]
        sizes = np.bincount(own_groups, minlength=len(parents))
        groups, numbers, verbatim = _shortlist(corpus, phrases, levels, sizes)
        span, lengths = np.arange(LONGEST_PHRASE)[:, None], phrases.lengths[numbers]
        tokens = phrases.starts[phrases.bounds[numbers]] + np.minimum(span, lengths - 1)
        is_telling = (span < lengths) & corpus.is_content[tokens] & ~corpus.is_query[tokens]
        tokens = np.where(corpus.is_content[tokens], tokens, tokens[0])

        words = _sets(phrases.singles, corpus.owners, phrases.singles.max() + 1, len(corpus))
        members = _sets(own_groups, owners, len(parents) + 1, len(corpus))
        words[0] = members[-1] = _EVERY_RESULT  # no word, and the parent of the top level
        holders = np.bitwise_and.reduce(words.take(phrases.singles[tokens], axis=0))
        covered = holders & members[groups]
        inside = np.bitwise_count(covered).sum(axis=1)
        around = np.bitwise_count(holders & members[parents[groups]]).sum(axis=1)

        self._meanings = meanings
        self._senses = phrase_meanings(np.where(is_telling, traits.vectors[tokens], -1).T)
        centres = unit_length(added_up(meanings, owners, own_groups, len(parents)))
        fits = np.einsum("ij,ij->i", self._senses, centres[groups])
        fits[~self._senses.any(axis=1)] = _AKIN  # Nothing is known either way.
        # A name is true only of the members that have it.
        self._is_name = (traits.is_name[tokens] & traits.is_arabic[tokens] & is_telling).any(axis=0)
        merits = phrases.merits[numbers]
        scores = merits * (inside + _VERBATIM * verbatim) ** _COVER * np.sqrt(inside / around)
        scores *= np.minimum(verbatim, 2) * (np.maximum(fits, 0) + _FLOOR) ** _FIT
        scores[self._is_name & (2 * inside < sizes[groups])] *= _NAME
        can_join = phrases.can_join[numbers] & (fits >= _LEAST_FIT_TO_JOIN) & (inside > 1)
        can_join &= ~corpus.is_query[tokens].any(axis=0) | (lengths == 2)

        order = np.lexsort((numbers, -scores, groups))
        terms = np.where(corpus.is_query[tokens], -1, traits.terms[tokens])
        terms = np.where(terms < 0, terms.max(axis=0), terms)
        columns = (
            numbers[order].tolist(),
            map(frozenset, terms.T[order].tolist()),
            _as_integers(covered[order]),
            *(column[order].tolist() for column in (scores, merits, can_join)),
            order.tolist(),
        )
        ranked = list(map(Choice._make, zip(*columns, strict=True)))
        bounds = groups.searchsorted(np.arange(len(parents) + 1)).tolist()
        self.choices = [ranked[first:last] for first, last in pairwise(bounds)]
        self.members = _as_integers(members[:-1])

    def akin(self, label: list[Choice]) -> int:
        """Return the results that are on the subject of a phrase, whatever words they use."""
        rows = [choice.row for choice in label if not self._is_name[choice.row]]
        return as_bits((self._senses[rows] @ self._meanings.T >= _AKIN).any(axis=0))


def as_bits(is_member: Mask) -> int:
    """Return a set of results as an integer, in which result `i` is bit `i`."""
    return int.from_bytes(np.packbits(is_member, bitorder="little").tobytes(), "little")


def _as_integers(sets: NDArray[np.uint64]) -> list[int]:
    rows = sets.astype("<u8", copy=False).view(f"V{8 * sets.shape[1]}").ravel().tolist()
    return [int.from_bytes(row, "little") for row in rows]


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
