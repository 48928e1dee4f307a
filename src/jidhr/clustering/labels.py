"""Gives each group of results the phrases that cover it best and set it apart."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jidhr.clustering.arrays import Indexes, Mask, distinct_pairs
from jidhr.clustering.corpus import Corpus
from jidhr.clustering.phrases import LONGEST_PHRASE, Phrases

MOST_PHRASES = 3
_SHORTLIST = 16
_WELL_COVERED = 0.75
_LEAST_MERIT = 0.25  # of a further phrase, which a group can do without


class _Choice(NamedTuple):
    """A phrase that one group might take."""

    phrase: int
    terms: frozenset[int]  # apart from the query's
    covered: int  # a bit for each member that has all its words


def describe(
    corpus: Corpus, phrases: Phrases, levels: Indexes, parents: Indexes
) -> dict[int, list[str]]:
    """Return the phrases of each group that can be described. The first, its label, is its alone.

    `levels` has two rows, with each result's group and sub-group, or -1. These are numbered from 0
    together, best first, and `parents` gives each one's parent, or -1.
    """
    choices = _choices(corpus, phrases, levels, parents)
    sizes = np.bincount(levels[levels >= 0]).tolist()
    taken: set[frozenset[int]] = set()
    labels = {-1: _Choice(-1, frozenset(), 0)}
    written: dict[int, list[str]] = {}

    def remaining(group: int) -> Iterator[_Choice]:
        above = labels[int(parents[group])].terms
        return (each for each in choices[group] if not (each.terms in taken or each.terms <= above))

    def write(choice: _Choice, group: int) -> str:
        return _write(corpus, phrases, choice.phrase, levels[int(parents[group] >= 0)] == group)

    for group, parent in enumerate(parents.tolist()):
        for choice in remaining(group) if parent in labels else ():
            if text := write(choice, group):
                labels[group], written[group] = choice, [text]
                taken.add(choice.terms)
                break
    for group, texts in written.items():
        _, said, covered = labels[group]
        for choice in remaining(group):
            if len(texts) == MOST_PHRASES or covered.bit_count() >= _WELL_COVERED * sizes[group]:
                break
            adds = (choice.covered & ~covered).bit_count() >= max(2, sizes[group] / 8)
            if not adds or choice.terms & said or phrases.merits[choice.phrase] < _LEAST_MERIT:
                continue
            if text := write(choice, group):
                texts.append(text)
                said, covered = said | choice.terms, covered | choice.covered
    return written


def _choices(
    corpus: Corpus, phrases: Phrases, levels: Indexes, parents: Indexes
) -> list[Iterator[_Choice]]:
    """Rank each group's phrases, counting the results that have their words in any order too."""
    groups, numbers, verbatim = _shortlist(phrases, levels)
    offsets = np.minimum(np.arange(LONGEST_PHRASE)[:, None], phrases.lengths[numbers] - 1)
    tokens = phrases.starts[phrases.bounds[numbers]] + offsets
    tokens = np.where(corpus.is_content[tokens], tokens, tokens[0])
    holders = _sets(corpus.terms, corpus.owners, len(corpus.vocabulary.terms.keys), len(corpus))
    holders = np.bitwise_and.reduce(holders[corpus.terms[tokens]])
    level, owners = np.nonzero(levels >= 0)
    members = _sets(levels[level, owners], owners, len(parents) + 1, len(corpus))
    members[-1] = ~np.uint64(0)  # the parent of the top level
    covered = holders & members[groups]
    inside = np.bitwise_count(covered).sum(axis=1)
    around = np.bitwise_count(holders & members[parents[groups]]).sum(axis=1)
    scores = phrases.merits[numbers] * (inside + verbatim) ** 1.5 * np.sqrt(inside / around)
    order = np.lexsort((-scores * np.minimum(verbatim, 2), groups))

    terms = np.where(corpus.is_query[tokens], -1, corpus.terms[tokens]).T
    ranked = list(zip(order.tolist(), numbers[order].tolist(), terms[order].tolist(), strict=True))
    return [
        (
            _Choice(number, frozenset(own) - {-1}, int.from_bytes(covered[row].tobytes()))
            for row, number, own in ranked[first:last]
        )
        for first, last in pairwise(groups.searchsorted(np.arange(len(parents) + 1)).tolist())
    ]


def _shortlist(phrases: Phrases, levels: Indexes) -> tuple[Indexes, Indexes, Indexes]:
    """Pair each group with its likeliest phrases, and count the members that have them verbatim."""
    groups = levels.take(phrases.holders, axis=1)
    level, pairs = np.nonzero((groups >= 0) & (phrases.merits > 0)[phrases.held])
    groups, numbers, verbatim = distinct_pairs(groups[level, pairs], phrases.held[pairs])
    promise = phrases.merits[numbers] * verbatim * np.sqrt(verbatim / phrases.supports[numbers])
    order = np.lexsort((-promise, groups))
    best = order[np.arange(len(order)) - groups.searchsorted(groups) < _SHORTLIST]
    return groups[best], numbers[best], verbatim[best]


def _sets(rows: Indexes, owners: Indexes, count: int, size: int) -> NDArray[np.uint64]:
    """Return `count` sets of results, as bits, in which each owner is in the set of its row."""
    width = size // 64 + 1
    bits = np.zeros(count * width, np.uint64)
    np.bitwise_or.at(bits, rows * width + (owners >> 6), 1 << (owners & 63).astype(np.uint64))
    return bits.reshape(count, width)


def _write(corpus: Corpus, phrases: Phrases, phrase: int, is_member: Mask) -> str:
    """Return a phrase as most members wrote it, or nothing if none wrote it fit to be shown."""
    run = slice(phrases.bounds[phrase], phrases.bounds[phrase + 1])
    firsts = phrases.starts[run]
    looks = phrases.looks[run] * is_member[corpus.owners[firsts]]
    lasts = firsts + (phrases.lengths[phrase] - 1)
    votes: dict[str, float] = {}
    best, most = -1, 0.0
    spans = zip(
        corpus.starts[firsts].tolist(), corpus.ends[lasts].tolist(), looks.tolist(), strict=True
    )
    for at, (start, end, look) in enumerate(spans):
        text = corpus.text[start:end]
        votes[text] = vote = votes.get(text, 0) + look
        if vote > most:
            best, most = at, vote
    return corpus.written(firsts[best], lasts[best]) if most else ""
