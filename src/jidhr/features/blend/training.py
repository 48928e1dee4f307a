"""Training texts as a design to learn from, and then as a table for a model to keep."""

from functools import cache

import numpy as np

from jidhr.features.blend import kernels as k
from jidhr.features.blend.reading import Marked, MarkedTexts
from jidhr.features.blend.table import BlendTable
from jidhr.features.blend.vectors import VectorFeatures
from jidhr.features.blend.vocabulary import Analysis, Vocabulary
from jidhr.features.design import Design
from jidhr.features.kernels import scratch
from jidhr.features.recipe import LEADING_COUNTER, common_words, is_word_or_emoji
from jidhr.features.rows import Floats, Ints, Rows
from jidhr.features.terms import add_up, commonest
from jidhr.text import Words
from jidhr.vectors import word_vectors

_MINOR, _TEXTS_FOR_HALF_OF_IT = 0.8, 100
_USUAL_NEGATION = -0.4  # until held-out texts show otherwise


@cache
def _common_analysis() -> Analysis:
    return Analysis.of(common_words())


class Blend:
    """The `design` of marked texts, with at most `most` sparse features. This empties `texts`."""

    def __init__(self, texts: MarkedTexts, most: int) -> None:
        self._words, self._roles, self._most = texts.table, texts.roles, most
        # Particles and punctuation tell, but it takes many texts to learn what.
        self._minor = _MINOR * texts.height / (texts.height + _TEXTS_FOR_HALF_OF_IT)
        self._vocabulary = vocabulary = Vocabulary(texts, most)
        sizes = np.concatenate([np.diff(chunk.bounds) for chunk in texts.chunks])
        rows = Rows.stacked(
            [
                self._rows(texts.chunks.pop(0), vocabulary.pairs.pop(0))
                for _ in range(len(texts.chunks))
            ]
        )
        at = np.flatnonzero((rows.columns & 1).astype(bool))
        rows.columns[:] >>= 1
        negated = Rows(at.searchsorted(rows.bounds), rows.columns[at], rows.values[at])
        rows.values[at] *= _USUAL_NEGATION
        self._vectors = vectors = VectorFeatures(vocabulary.analysis.vectors, vocabulary.uses)
        vector_of = np.pad(vectors.of_word, (0, vocabulary.links.height - len(self._words)))
        sparse = vocabulary.links, len(vocabulary.idf)
        self.design = Design(
            rows, sizes, *sparse, vector_of, vectors.table, negated, at, _USUAL_NEGATION
        )
        vectors.rescale(self.design.dense)

    def stem_counts(self) -> tuple[Rows, Words]:
        """Return rows of the texts' stems, but those of stop words, and how each is written."""
        words, uses = self._words.words, self._vocabulary.uses
        features, rows = self._vocabulary.terms[:-1, k.STEM], self.design.rows
        is_shown = (uses > 0) & (features > 0) & is_word_or_emoji(words)
        is_shown[: len(self._roles)] &= self._roles & k.MINOR == 0
        shown = np.flatnonzero(is_shown)
        distinct, stems = np.unique(features[shown], return_inverse=True)
        stem_of = np.full(self.design.links.height, -1, np.int32)
        stem_of[shown] = stems
        counts = add_up(rows._replace(columns=stem_of[rows.columns]), len(distinct))
        return counts, words[commonest(stem_of[shown], shown, uses, len(distinct))]

    def table(self, weights: Floats, negation: float) -> tuple[BlendTable, Floats]:
        """Return the table of the training words and the common ones, and its features' weights.

        `weights` are the design's. Each lemma's vector becomes one feature, whose weights are the
        vector's scores, so a model needs no vectors of its own.
        """
        vocabulary, known, common = self._vocabulary, len(self._words), _common_analysis()
        ids = self._words.add(common_words())
        terms, rows = (
            np.zeros((len(self._words) + 1, k.COLUMNS), np.int32),
            np.empty(len(self._words), np.int32),
        )
        terms[ids], rows[ids] = vocabulary.terms_of(common)[:-1], common.vectors
        terms[:known], rows[:known] = vocabulary.terms[:-1], vocabulary.analysis.vectors
        width, lemmas = len(vocabulary.idf), min(len(word_vectors()), self._most // 4)
        terms[:-1, k.VECTOR] = (rows + width) * ((rows >= 0) & (rows < lemmas))
        folded = np.empty((width + lemmas, weights.shape[1]), np.float32)
        np.multiply(weights[:width], vocabulary.values[:, None], out=folded[:width])
        self._vectors.fold(weights[width:], folded[width:])
        arrays = self._words, self._roles, terms, vocabulary.keys, vocabulary.idf
        return BlendTable(
            LEADING_COUNTER, *arrays, vocabulary.pairing, self._minor, negation
        ), folded

    def _rows(self, chunk: Marked, pairs: Ints) -> Rows:
        terms, idf, lead = self._vocabulary.terms, self._vocabulary.idf, LEADING_COUNTER.lead
        weighed = k.weigh(*chunk, terms, idf, lead, self._minor, scratch(len(idf)))
        units = k.list_units(
            *chunk, terms, *weighed, k.pair_keys(*chunk, terms, *self._vocabulary.pairing)[0], pairs
        )
        return add_up(Rows(*units), 2 * self._vocabulary.links.height)
