"""The sparse features that some training texts give, and the means to find them in any word."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jidhr.errors import InputError
from jidhr.features.blend import kernels as k
from jidhr.features.blend.keys import KeyTable
from jidhr.features.blend.reading import Marked, MarkedTexts
from jidhr.features.blend.roles import are_opinions
from jidhr.features.kernels import count_documents
from jidhr.features.recipe import stems_and_roots
from jidhr.features.rows import Bounds, Ints, Mask, Rows, bounds_of
from jidhr.features.terms import inverse_frequencies
from jidhr.morphology import analyzed
from jidhr.text import Words, WordTable
from jidhr.vectors import word_vectors

_RUN, _SPELLING, _PAIR, _STEM, _ROOT = range(5)  # the kinds of feature
_STRENGTHS = np.array([0.36, 0.24, 0.85, 0.46, 0.36])  # what each kind's idf is multiplied by
_MOST_PAIRS = 1 << 16
_NEGATABLE = 20  # per cent, of a word that is no opinion


class Analysis(NamedTuple):
    """What the analyser makes of each of some words."""

    stems: Words
    roots: Words
    vectors: Ints  # rows of the word vectors, or -1
    is_opinion: Mask

    @classmethod
    def of(cls, words: Words) -> "Analysis":
        """Analyse BARE words."""
        found = analyzed(words)
        stems, roots = stems_and_roots(found)
        return cls(stems, roots, word_vectors().find(found.lemmas), are_opinions(stems, roots))


class Vocabulary:
    """The commonest features of marked texts, at most `most`, numbered as `BlendTable` says.

    A *unit* is a word or a pair of words. `links` has the features of each unit, `terms` is as in
    `kernels` but for the vectors, and `pairs` gives for each chunk the unit of each pair, or -1.
    """

    def __init__(self, texts: MarkedTexts, most: int) -> None:
        words, height = texts.table.words, texts.height
        self.uses = _texts_with_each_word(texts.chunks, len(words))
        used = np.flatnonzero(self.uses)
        if not len(used):
            raise InputError("The texts have no words to learn from.", code="no_words")
        self.analysis, self._negators = Analysis.of(words), np.flatnonzero(texts.roles & k.NEGATOR)
        self.pairing = _pairing(sum(len(chunk.words) for chunk in texts.chunks) / height)

        # Every feature gets a number, and then the rare ones are dropped.
        self._stems, self._roots, keys = WordTable(), WordTable(), KeyTable()
        stems = self._stems.add(self.analysis.stems[used])
        roots = self._roots.add(self.analysis.roots[used])
        bounds, letter_keys = k.letter_keys(words.units, words.starts[used], words.ends[used])
        letters, first_pair = keys.add(letter_keys), len(keys) + 1
        self._stem_features, self._root_features = np.zeros((2, len(words) + 1), np.int32)
        partners = self._training_terms()
        pairs = [
            keys.add(k.pair_keys(*chunk, partners, *self.pairing)[1]) for chunk in texts.chunks
        ]

        uses = self.uses[used]
        keyed = np.bincount(letters, uses.repeat(np.diff(bounds)), len(keys) + 1)
        keyed += sum(np.bincount(chunk, minlength=len(keyed)) for chunk in pairs)
        kinds = np.where(
            keys.keys < k.SPELLING, _RUN, np.where(keys.keys < k.PAIR, _SPELLING, _PAIR)
        )
        kinds = np.concatenate(
            ([_RUN], kinds, np.repeat((_STEM, _ROOT), (len(self._stems), len(self._roots))))
        )
        frequencies = np.concatenate((keyed, np.bincount(stems, uses), np.bincount(roots, uses)))
        is_kept = _kept(frequencies, kinds, most)
        numbers = (is_kept.cumsum() * is_kept).astype(np.int32)

        self.keys = KeyTable(keys.keys[is_kept[1 : len(keyed)]])
        self.idf = inverse_frequencies(np.append(0, frequencies[is_kept].clip(max=height)), height)
        self.values = (self.idf * np.append(0, _STRENGTHS[kinds[is_kept]])).astype(np.float32)
        self._stem_features, self._root_features = (
            np.pad(numbers[kinds == kind], (0, 1)) for kind in (_STEM, _ROOT)
        )
        self.terms = self._training_terms()
        kept_pairs = numbers[is_kept & (kinds == _PAIR)]
        units = np.full(len(keyed), -1, np.int32)
        units[first_pair:][is_kept[first_pair : len(keyed)]] = len(words) + np.arange(
            len(kept_pairs)
        )
        self.pairs = [units[chunk] for chunk in pairs]
        self.links = self._links(used, bounds, numbers[letters], kept_pairs)

    def terms_of(self, words: Analysis) -> Ints:
        """Return the rows of `terms` for some words, with a last row of zeros."""
        stems, roots = self._stems.find(words.stems), self._roots.find(words.roots)
        terms = np.zeros((len(stems) + 1, k.COLUMNS), np.int32)
        terms[:-1, k.STEM] = self._stem_features[stems]
        terms[:-1, k.ROOT] = self._root_features[roots]
        terms[:-1, k.PARTNER] = (roots + k.NOT + 1) * (roots >= 0)
        terms[:-1, k.NEGATABLE] = np.where(words.is_opinion, 100, _NEGATABLE)
        return terms

    def _training_terms(self) -> Ints:
        terms = self.terms_of(self.analysis)
        terms[self._negators, k.PARTNER] = k.NOT
        return terms

    def _links(self, used: Bounds, bounds: Bounds, letters: Ints, pairs: Ints) -> Rows:
        lengths = np.zeros(len(self.uses) + len(pairs), np.int64)
        lengths[used], lengths[len(self.uses) :] = np.diff(bounds) + 2, 1
        own = self.terms[used][:, [k.STEM, k.ROOT]].ravel()
        features = np.append(np.insert(letters, bounds[:-1].repeat(2), own), pairs)
        kept = np.flatnonzero(features)
        features = features[kept]
        return Rows(kept.searchsorted(bounds_of(lengths)), features, self.values[features])


def _pairing(mean_length: float) -> tuple[int, int]:
    """Return the opening and window of pairs, which tell much in a question and little in news."""
    return min(round(500 / mean_length), 32), min(max(round(40 / mean_length), 1), 3)


def _texts_with_each_word(chunks: list[Marked], count: int) -> Ints:
    own, uses = np.arange(count + 1, dtype=np.int32), np.zeros(count, np.int32)
    for chunk in chunks:
        seen = np.full(count, -1, np.int32)
        count_documents(chunk.bounds, chunk.words, own, own, seen, uses)
    return uses


def _kept(frequencies: NDArray[Any], kinds: Bounds, most: int) -> Mask:
    """Keep the commonest features, and no run of letters that only one text has."""
    is_kept: Mask = frequencies > (kinds == _RUN)
    for is_among, limit in ((kinds == _PAIR, _MOST_PAIRS), (True, most)):
        if len(among := np.flatnonzero(is_kept & is_among)) > limit:
            # Ties are broken by chance, or a file that is sorted by label would favour its first.
            ranks = frequencies[among] + np.random.RandomState(0).random_sample(len(among))
            is_kept[among[np.argpartition(-ranks, limit)[limit:]]] = False
    return is_kept
