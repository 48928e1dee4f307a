"""Gives each group of results the phrases that cover it best and set it apart."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from jidhr.clustering.arrays import Indexes, distinct_pairs
from jidhr.clustering.corpus import Corpus
from jidhr.clustering.phrases import LONGEST_PHRASE, Phrases

MOST_PHRASES = 3
_SHORTLIST = 8
_VERY_SMALL = 4
_EVERY_RESULT = ~np.uint64(0)
_WELL_COVERED = 0.75
_LEAST_MERIT = 0.25  # of a further phrase, which a group can do without

# A phrase that a group might take: its number, its terms apart from the query's, and a bit for each
# member that has all its words.
_Choice = tuple[int, frozenset[int], int]


def describe(
    corpus: Corpus, phrases: Phrases, levels: Indexes, parents: Indexes
) -> dict[int, list[str]]:
    """Return the phrases of each group that can be described. The first, its label, is its alone.

    `levels` has two rows, with each result's group and sub-group, or -1. These are numbered from 0
    together, best first, and `parents` gives each one's parent, or -1.
    """
    choices, above = _choices(corpus, phrases, levels, parents), parents.tolist()
    write = _Writer(corpus, phrases, levels).write
    labels: dict[int, _Choice] = {-1: (-1, frozenset(), 0)}
    taken: set[frozenset[int]] = set()
    written: dict[int, list[str]] = {}
    for group, parent in enumerate(above):
        for phrase, terms, covered in choices[group] if parent in labels else ():
            is_new = terms not in taken and not terms <= labels[parent][1]
            if is_new and (text := write(phrase, group)):
                labels[group], written[group] = (phrase, terms, covered), [text]
                taken.add(terms)
                break

    sizes = np.bincount(levels[levels >= 0]).tolist()
    for group, texts in written.items():
        parent, least_gain = above[group], max(2, sizes[group] / 8)
        said, reached = labels[group][1] | labels[parent][1], labels[group][2]
        for phrase, terms, covered in choices[group]:
            if (covered & ~reached).bit_count() < least_gain or terms in taken or terms & said:
                continue
            if len(texts) == MOST_PHRASES or reached.bit_count() >= _WELL_COVERED * sizes[group]:
                break
            if phrases.merits[phrase] >= _LEAST_MERIT and (text := write(phrase, group)):
                texts.append(text)
                said, reached = said | terms, reached | covered
    return written


def _choices(
    corpus: Corpus, phrases: Phrases, levels: Indexes, parents: Indexes
) -> list[list[_Choice]]:
    """Rank each group's phrases, counting the results that have their words in any order too."""
    groups, numbers, verbatim = _shortlist(phrases, levels)
    offsets = np.minimum(np.arange(LONGEST_PHRASE)[:, None], phrases.lengths[numbers] - 1)
    tokens = phrases.starts[phrases.bounds[numbers]] + offsets
    tokens = np.where(corpus.is_content[tokens], tokens, tokens[0])
    words = _sets(phrases.singles, corpus.owners, phrases.singles.max() + 1, len(corpus))
    words[0] = _EVERY_RESULT
    holders = np.bitwise_and.reduce(words[phrases.singles[tokens]])
    level, owners = np.nonzero(levels >= 0)
    members = _sets(levels[level, owners], owners, len(parents) + 1, len(corpus))
    members[-1] = _EVERY_RESULT  # the parent of the top level
    covered = holders & members[groups]
    inside = np.bitwise_count(covered).sum(axis=1)
    around = np.bitwise_count(holders & members[parents[groups]]).sum(axis=1)
    scores = phrases.merits[numbers] * (inside + verbatim) ** 1.5 * np.sqrt(inside / around)
    order = np.lexsort((-scores * np.minimum(verbatim, 2), groups))

    terms = np.where(corpus.is_query[tokens], -1, corpus.traits.terms[tokens])
    ranked = list(
        zip(
            numbers[order].tolist(),
            map(frozenset, np.where(terms < 0, terms.max(axis=0), terms).T[order].tolist()),
            map(int.from_bytes, covered[order].view(f"V{8 * covered.shape[1]}").ravel().tolist()),
            strict=True,
        )
    )
    bounds = groups.searchsorted(np.arange(len(parents) + 1)).tolist()
    return [ranked[first:last] for first, last in pairwise(bounds)]


def _shortlist(phrases: Phrases, levels: Indexes) -> tuple[Indexes, Indexes, Indexes]:
    """Pair each group with its likeliest phrases, and count the members that have them verbatim."""
    groups = levels.take(phrases.holders, axis=1)
    level, pairs = np.nonzero((groups >= 0) & (phrases.merits > 0)[phrases.held])
    groups, numbers, verbatim = distinct_pairs(groups[level, pairs], phrases.held[pairs])
    # What only one member says can describe only a very small group.
    enough = np.flatnonzero(
        (verbatim > 1) | (np.bincount(levels[levels >= 0]) <= _VERY_SMALL)[groups]
    )
    groups, numbers, verbatim = groups[enough], numbers[enough], verbatim[enough]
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


class _Writer:
    """Writes a phrase as most members of a group wrote it."""

    def __init__(self, corpus: Corpus, phrases: Phrases, levels: Indexes) -> None:
        self._corpus, self._phrases = corpus, phrases
        firsts = phrases.starts
        lasts = firsts + (phrases.lengths - 1).repeat(np.diff(phrases.bounds))
        groups = levels.take(corpus.owners[firsts], axis=1)
        self._places = np.array((*groups, firsts, corpus.starts[firsts], corpus.ends[lasts])).T

    def write(self, phrase: int, group: int) -> str:
        """Return the text, or nothing if no member wrote the phrase fit to be shown."""
        run = slice(*self._phrases.bounds[phrase : phrase + 2].tolist())
        votes: dict[str, float] = {}
        best, most = -1, 0.0
        places = zip(self._places[run].tolist(), self._phrases.looks[run].tolist(), strict=True)
        for (top, sub, first, start, end), look in places:
            if group in (top, sub):
                text = self._corpus.text[start:end]
                votes[text] = vote = votes.get(text, 0) + look
                if vote > most:
                    best, most = first, vote
        return self._corpus.written(best, best + self._phrases.lengths[phrase] - 1) if most else ""
