"""Finds the documents that match a query, and puts them in order."""

from collections.abc import Sequence
from functools import cached_property, reduce
from operator import and_, or_

import numpy as np

from jidhr.records import Notice
from jidhr.sources.index.kernels import passages
from jidhr.sources.index.kernels.layout import (
    BY_FORM,
    BY_LEMMA,
    INFLECTION,
    IS_VOWELLED,
    OTHER_READING,
    SAME_FORM,
    SAME_LEMMA,
    SAME_ROOT,
    SAME_SPELLING,
    SAME_STEM,
    Array,
)
from jidhr.sources.index.kernels.passages import BETWEEN, DENSITY, MOST_WORDS, NEIGHBOURS
from jidhr.sources.index.kernels.scoring import ALL_STEMS, add_scores, count_words
from jidhr.sources.index.kernels.words import find_matches
from jidhr.sources.index.snapshot import Snapshot
from jidhr.sources.index.terms import Terms
from jidhr.sources.index.vowels import vowel_agreement
from jidhr.sources.index.wanted import Demand, Phrase, Wanted

# By lemma, by stem, by form, in the title, in the opening, for a whole title; and, since only
# keywords are typed with care, for all of their stems and for all of their forms.
WEIGHTS = np.array([1.0, 0.5, 0.2, 1.0, 0.3, 1.5, 1.0, 3.0])
NEIGHBOURS_WEIGHT, DENSITY_WEIGHT = 1.0, 0.3
OTHER_SPELLING_SHARE, OTHER_READING_SHARE, ROOT_SHARE = 0.8, 0.5, 0.1
# What is left of a match's shares if it has the typed vowels, none, or others.
VOWEL_SHARES = {True: (1, 1, 1), None: (1, 1, 0.5), False: (0.25, 0.25, 0)}
LEAST_COVERAGE = 1 / 3
_AHEAD = 100  # more than a word can score for each unit of its rarity
# The best documents are read word by word, until either of these is reached.
MOST_READ, MOST_WORDS_READ = 100, 100_000

SOME_WORDS = Notice("No document has all of the words; these have some.", code="some_words")


def _shares(likeness: int) -> tuple[float, float, float]:
    """Return how much a match counts by lemma, by stem and by form."""
    if likeness & (SAME_LEMMA | SAME_SPELLING):
        form = 1 if likeness & SAME_FORM else OTHER_SPELLING_SHARE * bool(likeness & SAME_SPELLING)
        return 1, bool(likeness & SAME_STEM), form
    if likeness & OTHER_READING:
        return OTHER_READING_SHARE, bool(likeness & SAME_STEM), 0
    return ROOT_SHARE, 0, 0


_SHARES = np.array(list(map(_shares, range(2 * SAME_FORM))), np.float32)


class Ranking:
    """The scores of a snapshot's documents for one query. `is_match` says which are results."""

    def __init__(self, snapshot: Snapshot, wanted: Wanted, *, roots: bool) -> None:
        self._snapshot, self._wanted = snapshot, wanted
        self.warnings: list[str] = []
        self._passages: dict[int, list[float]] = {}
        self._count(INFLECTION | SAME_ROOT * roots)
        self._score()
        self.is_match = self._match()

    def best(self, is_kept: Array, count: int, keys: Array | None = None) -> list[int]:
        """Return the first documents among those kept: by `keys` if given, and then by score.

        Neighbours and passages add to the scores of only the best few. Those do not depend on
        `count`, and the rest stay behind them, so a shorter list is the start of a longer one.
        """
        documents = np.flatnonzero(is_kept)
        if keys is not None:
            documents = _least(documents, keys[documents], count, with_ties=True)
            order = np.lexsort((-self._scores[documents], keys[documents]))
            return list(map(int, documents[order[:count]]))
        documents = _least(documents, -self._scores[documents], max(count, MOST_READ))
        ranked: list[int] = documents.tolist()
        if self._wanted.pairs:
            read = self._readable(documents).tolist()
            found = np.array(self.passages(read)).reshape(-1, 5)
            bonus = NEIGHBOURS_WEIGHT * found[:, NEIGHBOURS] + DENSITY_WEIGHT * found[:, DENSITY]
            order = np.argsort(-self._scores[read] - bonus, kind="stable")
            ranked[: len(read)] = documents[order].tolist()
        return ranked[:count]

    def _readable(self, documents: Array) -> Array:
        """Return as many of the first documents as may be read word by word."""
        words = self._snapshot.word_counts[documents[:MOST_READ]].cumsum()
        return documents[: min(words.searchsorted(MOST_WORDS_READ) + 1, MOST_READ)]

    def passages(self, documents: Sequence[int]) -> list[list[float]]:
        """Return what `read_passages` finds in each document."""
        unread = [document for document in documents if document not in self._passages]
        marks, rarities, pairs = self._reading
        for part, some, numbers in self._snapshot.by_part(unread):
            terms = self._snapshot.parts[part].terms
            table = passages.mark_words(self._matches[part], marks)
            found = passages.read_passages(
                table, rarities, pairs, terms.tokens, terms.steps, terms.bounds, np.array(numbers)
            )
            self._passages.update(zip(some, found.tolist(), strict=True))
        return [self._passages[document] for document in documents]

    @cached_property
    def _reading(self) -> tuple[Array, Array, Array]:
        """A bit for each word that passages are judged by, their rarities, and their pairs."""
        words = self._wanted.scored[: MOST_WORDS - 1]
        bits = {word: bit for bit, word in enumerate(words)}
        marks = np.array(self._wanted.is_stop_word, int) * BETWEEN
        marks[words] = [1 << bit for bit in bits.values()]
        pairs = [
            (bits[one], bits[other], apart)
            for one, other, apart in dict.fromkeys(self._wanted.pairs)
            if one in bits and other in bits
        ]
        return marks, self._rarities[words, BY_LEMMA], np.array(pairs, int).reshape(-1, 3)

    def _count(self, ways: int) -> None:
        wanted = self._wanted
        counted_ways = INFLECTION * wanted.counted()  # so -word never excludes a whole root
        counted_ways[wanted.scored] = ways
        self.frequencies = np.zeros((len(wanted.words), BY_FORM + 1), np.int64)
        self._matches, self._counts = [], []
        vowelled = np.flatnonzero(wanted.traits & IS_VOWELLED).tolist()
        for _, terms, span in self._snapshot.parts:
            table = terms.keys, terms.bucket_bounds, terms.bucket_words
            matches = find_matches(wanted.keys, ways, *table)
            shares = _SHARES.take(matches[:, 2], axis=0)
            shares[matches[:, 2] & counted_ways.take(matches[:, 0]) == 0] = 0
            for word in vowelled:
                self._weigh_vowels(word, matches, shares, terms)
            postings = terms.posting_bounds, terms.postings, self._snapshot.is_live[span]
            self._matches.append(matches)
            self._counts.append(count_words(matches, shares, *postings, self.frequencies))

    def _weigh_vowels(self, word: int, matches: Array, shares: Array, terms: Terms) -> None:
        """Let a word with the typed letters count more for the same vowels, and less for others."""
        rows = np.flatnonzero((matches[:, 0] == word) & (matches[:, 2] & SAME_FORM > 0))
        for row, written in zip(rows, terms.words(matches[rows, 1]).tolist(), strict=True):
            agreement = vowel_agreement(self._wanted.words[word], written)
            shares[row] *= VOWEL_SHARES[agreement]

    def _score(self) -> None:
        snapshot, frequencies = self._snapshot, self.frequencies
        rarities = np.log1p((snapshot.count - frequencies + 0.5) / (frequencies + 0.5))
        self._rarities = np.zeros_like(rarities)
        self._rarities[self._wanted.scored] = rarities[self._wanted.scored]
        self._scores, self._coverage = np.zeros((2, snapshot.size))
        weights = WEIGHTS.copy()
        weights[ALL_STEMS:] *= self._wanted.is_keywords
        for (_, terms, span), counts in zip(snapshot.parts, self._counts, strict=True):
            totals = self._scores[span], self._coverage[span]
            add_scores(
                *counts, self._rarities, weights, snapshot.lengths[span], terms.title_words, *totals
            )

    def _match(self) -> Array:
        """Return the matches, and put those that meet the query more fully ahead of the rest."""
        wanted = self._wanted
        is_match = reduce(self._meeting, wanted.required, self._snapshot.is_live.copy())
        if wanted.optional:
            is_match = self._match_optional(is_match)
        for demand in wanted.excluded:
            is_match &= ~self._meeting(is_match, demand)
        return is_match

    def _match_optional(self, among: Array) -> Array:
        wanted = self._wanted
        has_plus = any(each.clause.sign for each in wanted.required)
        has_all = self._snapshot.none()
        if wanted.is_keywords:
            has_all = reduce(self._meeting, wanted.optional, among)
        elif quoted := [each for each in wanted.optional if each.is_quoted]:
            documents = np.flatnonzero(among)
            has_all[self._readable(_least(documents, -self._scores[documents], MOST_READ))] = True
            has_all = reduce(self._meeting, quoted, has_all)
        if wanted.is_keywords and not has_plus:
            if has_all.any():
                return has_all
            self._scores += _AHEAD * self._coverage
            self.warnings.append(SOME_WORDS)
            return np.asarray(among & (self._coverage > 0))
        self._scores[has_all] += _AHEAD * self._rarities.sum()
        if has_plus:
            return among
        least = LEAST_COVERAGE * self._coverage.max(where=among, initial=0)
        return np.asarray(has_all | (among & (self._coverage > least)))

    def _meeting(self, among: Array, demand: Demand) -> Array:
        return reduce(or_, (reduce(self._having, choice, among) for choice in demand.choices))

    def _having(self, among: Array, phrase: Phrase) -> Array:
        has = reduce(and_, map(self._with_word, self._wanted.telling(phrase)), among)
        # A phrase that is too long for one reading is looked for in overlapping pieces.
        for start in range(0, len(phrase) - 1, MOST_WORDS - 1):
            piece, marks = phrase[start : start + MOST_WORDS], np.zeros(len(self.frequencies), int)
            for place, word in enumerate(piece):
                marks[word] |= 1 << place
            for (_, terms, span), matches in zip(self._snapshot.parts, self._matches, strict=True):
                table = passages.mark_words(matches[matches[:, 2] & INFLECTION > 0], marks)
                passages.keep_with_phrase(
                    table, len(piece), terms.tokens, terms.steps, terms.bounds, has[span]
                )
        return has

    def _with_word(self, word: int) -> Array:
        has = self._snapshot.none()
        for part, (bounds, documents, _) in zip(self._snapshot.parts, self._counts, strict=True):
            has[part.span][documents[bounds[word] : bounds[word + 1]]] = True
        return has


def _least(documents: Array, keys: Array, count: int, *, with_ties: bool = False) -> Array:
    """Return the `count` documents with the least keys, in order. Equal ones keep their order."""
    if len(documents) > count:
        kept = np.flatnonzero(keys <= np.partition(keys, count - 1)[count - 1])
        documents, keys = documents[kept], keys[kept]
    return documents[keys.argsort(kind="stable")[: None if with_ties else count]]
