"""The features that some training texts give, as a design to learn from and a table to keep."""

from functools import cache
from typing import NamedTuple

import numpy as np

from jidhr.errors import InputError
from jidhr.features import kernels as counting
from jidhr.features.blend import kernels as k
from jidhr.features.blend.keys import KeyTable
from jidhr.features.blend.reading import Marked, MarkedTexts
from jidhr.features.blend.table import BlendTable
from jidhr.features.design import Design
from jidhr.features.recipe import LEADING_COUNTER, common_words, is_word_or_emoji, stems_and_roots
from jidhr.features.rows import Bounds, Doubles, Floats, Ints, Mask, Rows, bounds_of
from jidhr.features.terms import add_up, commonest, inverse_frequencies
from jidhr.morphology import analyzed
from jidhr.text import Words, WordTable
from jidhr.vectors import word_vectors

T = {
    "stem": 1.0,
    "root": 0.5,
    "spelling": 0.6,
    "letters": 0.44,
    "pair": 1.6,
    "vec": 0.3,
    "vecp": 0.27,
    "dim": 128,
    "minor": 1.0,
    "minorn": 100,
    "neg": 0.3,
    "pairs": 1 << 16,
    "total": 1.9,
    "wp": 1.0,
}

_USUAL_NEGATION = 0.3


class _Terms(NamedTuple):
    """What the analyser makes of each of some words."""

    stems: Words
    roots: Words
    vectors: Ints  # rows of the word vectors, or -1


def _terms_of(words: Words) -> _Terms:
    found = analyzed(words)
    return _Terms(*stems_and_roots(found), word_vectors().find(found.lemmas))


@cache
def _common_terms() -> _Terms:
    return _terms_of(common_words())


class Blend:
    """The features of marked texts, at most `most` of them. Making one empties `texts.chunks`."""

    def __init__(self, texts: MarkedTexts, most: int) -> None:
        self.words, self._roles, self._most = texts.table, texts.roles, most
        height, count = texts.height, len(texts.table)
        self._minor = T["minor"] * height / (height + T["minorn"])
        self.uses = _texts_with_each_word(texts.chunks, count)
        if not self.uses.any():
            raise InputError("The texts have no words to learn from.", code="no_words")

        # Every feature gets a number, and then the rare ones are dropped.
        used = np.flatnonzero(self.uses)
        self._terms = _terms_of(self.words.words)
        self._stems, self._roots = (
            WordTable(self._terms.stems[used]),
            WordTable(self._terms.roots[used]),
        )
        keys, words = KeyTable(), self.words.words[used]
        bounds, letter_keys = k.letter_keys(words.units, words.starts, words.ends)
        letters, lengths = keys.add(letter_keys), np.diff(bounds)
        terms = np.zeros((count + 1, 4), np.int32)
        terms[:-1, k.STEM] = self._stems.find(self._terms.stems) + 1
        terms[:-1, k.ROOT] = self._roots.find(self._terms.roots) + 1
        terms[:-1, k.PARTNER] = self._partners(terms[:-1, k.ROOT])
        pairs = [keys.add(k.pair_keys(*chunk, terms)) for chunk in texts.chunks]

        keyed = np.bincount(letters, self.uses[used].repeat(lengths), len(keys) + 1)
        keyed += sum(np.bincount(chunk, minlength=len(keyed)) for chunk in pairs)
        keyed[0] = 0
        stems, roots = (np.bincount(terms[used, c], self.uses[used])[1:] for c in (k.STEM, k.ROOT))
        frequencies = np.minimum(np.concatenate((keyed, stems, roots)), height)
        is_pair = np.append(False, keys.keys >= k.PAIR)
        is_spelling = np.append(False, keys.keys >= k.SPELLING) & ~is_pair
        is_kept = self._kept(frequencies, is_pair, ~is_pair & ~is_spelling)
        self._numbers = (np.cumsum(is_kept) * is_kept).astype(np.int32)
        self._first_stem, self._first_root = len(keyed), len(keyed) + len(stems)
        self._keys = KeyTable(keys.keys[is_kept[1 : len(keyed)]])
        self._idf = inverse_frequencies(np.append(0, frequencies[is_kept]), height)
        kinds = np.where(is_pair, T["pair"], np.where(is_spelling, T["spelling"], T["letters"]))
        kinds = np.concatenate(
            (kinds, np.full(len(stems), T["stem"]), np.full(len(roots), T["root"]))
        )
        self._strengths = (self._idf * np.append(0, kinds[is_kept]) / T["total"]).astype(np.float32)

        terms = self._features_of(self._terms, has_roles=True)
        self._stem_features = terms[:, k.STEM]
        terms = np.vstack((terms, np.zeros((1, 4), np.int32)))
        pair_features = self._numbers[np.flatnonzero(is_pair & is_kept[: len(keyed)])]
        first_pair = int(pair_features[0]) if len(pair_features) else 0
        parts = []
        while texts.chunks:
            found = self._numbers[pairs.pop(0)]
            units = np.where(found > 0, found + (count - first_pair), -1)
            parts.append(self._rows(texts.chunks.pop(0), units, terms, count + len(pair_features)))
        links = self._links(
            terms, used, Rows(bounds, self._numbers[letters], np.empty(0)), pair_features
        )
        self.design = self._design(parts, links)

    def stem_counts(self) -> tuple[Rows, Words]:
        """Return rows of the texts' stems, but those of stop words, and how each is written."""
        words = self.words.words
        is_shown = (self.uses > 0) & (self._stem_features > 0) & is_word_or_emoji(words)
        is_shown[: len(self._roles)] &= self._roles & k.MINOR == 0
        shown, rows = np.flatnonzero(is_shown), self.design.rows
        distinct, stems = np.unique(self._stem_features[shown], return_inverse=True)
        stem_of = np.full(self.design.links.height, -1, np.int32)
        stem_of[shown] = stems
        counts = add_up(rows._replace(columns=stem_of[rows.columns]), len(distinct))
        return counts, words[commonest(stem_of[shown], shown, self.uses, len(distinct))]

    def table(self, weights: Floats, negation: float) -> tuple[BlendTable, Floats]:
        """Return the table of the training words and the common ones, and its features' weights.

        `weights` are the design's. Each lemma's vector becomes one feature, whose weights are the
        vector's scores, so a model needs no vectors of its own.
        """
        known = len(self.words)
        ids = self.words.add(common_words())
        terms = np.zeros((len(self.words) + 1, 4), np.int32)
        terms[ids] = self._features_of(_common_terms())
        terms[:known] = self._features_of(self._terms, has_roles=True)
        width, vectors = len(self._idf), word_vectors()
        count = min(len(vectors), self._most // 4)
        rows = terms[:, k.VECTOR]
        rows[:] = np.where((rows > 0) & (rows <= count), rows + (width - 1), 0)
        folded = np.empty((width + count, weights.shape[1]), np.float32)
        np.multiply(weights[:width], self._strengths[:, None], out=folded[:width])
        dense = weights[width:] * self._gain
        for start in range(0, count, _VECTORS_AT_A_TIME):
            part = slice(start, min(start + _VECTORS_AT_A_TIME, count))
            np.matmul(self._centred(part), dense, out=folded[width:][part])
        arrays = self.words, self._roles, terms, self._keys, self._idf
        return BlendTable(LEADING_COUNTER, *arrays, self._minor, negation), folded

    def _partners(self, roots: Ints) -> Ints:
        partners: Ints = np.where(roots > 0, roots + k.NOT, 0)
        partners[np.flatnonzero(self._roles & k.NEGATOR)] = k.NOT
        return partners

    def _kept(self, frequencies: Doubles, is_pair: Mask, is_run: Mask) -> Mask:
        """Keep the commonest features, and no run of letters that only one text has."""
        is_kept = frequencies > 0
        is_kept[: len(is_run)] &= ~is_run | (frequencies[: len(is_run)] > 1)
        _keep_commonest(is_kept, np.flatnonzero(is_pair), frequencies, T["pairs"])
        _keep_commonest(is_kept, np.flatnonzero(is_kept), frequencies, self._most)
        return is_kept

    def _features_of(self, found: _Terms, *, has_roles: bool = False) -> Ints:
        """Return rows of `terms`, in which a vector is still its row plus one."""
        stems, roots = self._stems.find(found.stems), self._roots.find(found.roots)
        terms = np.empty((len(stems), 4), np.int32)
        terms[:, k.STEM] = np.append(self._numbers[self._first_stem : self._first_root], 0)[stems]
        terms[:, k.ROOT] = np.append(self._numbers[self._first_root :], 0)[roots]
        terms[:, k.VECTOR] = found.vectors + 1
        terms[:, k.PARTNER] = (
            self._partners(roots + 1) if has_roles else (roots + 1 + k.NOT) * (roots >= 0)
        )
        return terms

    def _rows(self, chunk: Marked, pairs: Ints, terms: Ints, units: int) -> tuple[Rows, Bounds]:
        """Return rows in which unit `u` is column `2u`, or `2u + 1` if it is negated."""
        totals = counting.scratch(len(self._idf))
        amounts, scales = k.weigh(
            *chunk, terms, self._idf, LEADING_COUNTER.lead, self._minor, totals
        )
        sizes = np.diff(chunk.bounds)
        columns = np.column_stack((2 * chunk.words + (chunk.marks & k.NEGATED > 0), 2 * pairs))
        values = np.column_stack((amounts, scales.repeat(sizes)))
        both = Rows(2 * chunk.bounds, columns.astype(np.int32).ravel(), values.ravel())
        return add_up(both, 2 * units), sizes

    def _links(self, terms: Ints, used: Bounds, letters: Rows, pairs: Ints) -> Rows:
        """Return the features of each word, and then of each pair."""
        lengths = np.zeros(len(self.words) + len(pairs), np.int64)
        lengths[used], lengths[len(self.words) :] = letters.lengths + 2, 1
        own = terms[used][:, [k.STEM, k.ROOT]].ravel()
        features = np.append(np.insert(letters.columns, letters.bounds[:-1].repeat(2), own), pairs)
        kept = np.flatnonzero(features)
        features = features[kept]
        return Rows(kept.searchsorted(bounds_of(lengths)), features, self._strengths[features])

    def _design(self, parts: list[tuple[Rows, Bounds]], links: Rows) -> Design:
        rows, sizes = Rows.stacked([p[0] for p in parts]), np.concatenate([p[1] for p in parts])
        parts.clear()
        at = np.flatnonzero(rows.columns & 1)
        rows.columns[:] >>= 1
        negated = Rows(at.searchsorted(rows.bounds), rows.columns[at], rows.values[at])
        rows.values[at] *= T["neg"]

        vectors, width = word_vectors(), len(self._idf)
        found = np.where(self.uses > 0, self._terms.vectors, -1)
        distinct, vector_of = np.unique(np.append(found, -1), return_inverse=True)
        shares = np.bincount(vector_of[:-1], self.uses)[1:] * vectors.weights[distinct[1:]]
        codes = vectors.codes[distinct[1:], : T["dim"]].astype(np.float32)
        self._mean = (shares / max(shares.sum(), 1e-9)).astype(np.float32) @ codes
        table = np.vstack((np.zeros_like(self._mean), self._centred(distinct[1:])))
        vector_of = np.append(vector_of[:-1], np.zeros(links.height - len(found), int)).astype(
            np.int32
        )
        design = Design(rows, sizes, links, width, vector_of, table, negated, at, T["neg"])

        # The vectors count for less as the texts grow many enough to speak for themselves.
        length = np.sqrt(np.einsum("ij,ij->i", design.dense, design.dense).mean(dtype=float))
        wanted = T["vec"] * (rows.height / 4000) ** -T["vecp"]
        self._gain = np.float32(wanted / length if length > 1e-6 else 0)
        table *= self._gain
        design.dense[:] *= self._gain
        return design

    def _centred(self, rows: Bounds | slice) -> Floats:
        """Return some word vectors less the training texts' mean, the commoner words' shorter."""
        vectors = word_vectors()
        centred: Floats = vectors.codes[rows, : T["dim"]].astype(np.float32)
        centred -= self._mean
        centred *= vectors.weights[rows, None] ** T["wp"]
        return centred


_VECTORS_AT_A_TIME = 1024


def _texts_with_each_word(chunks: list[Marked], count: int) -> Ints:
    own, uses = np.arange(count + 1, dtype=np.int32), np.zeros(count, np.int32)
    for chunk in chunks:
        seen = np.full(count, -1, np.int32)
        counting.count_documents(chunk.bounds, chunk.words, own, own, seen, uses)
    return uses


def _keep_commonest(is_kept: Mask, among: Bounds, frequencies: Doubles, most: int) -> None:
    if len(among) > most:
        # Ties are broken by chance, or a file that is sorted by label would favour its first.
        ranks = frequencies[among] + np.random.RandomState(0).random_sample(len(among))
        is_kept[among[np.argpartition(-ranks, most)[most:]]] = False
