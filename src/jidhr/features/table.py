"""The table from words to weighted features. It is all arrays, and never calls a stemmer."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jidhr.features import kernels
from jidhr.features.counting import WordCounter
from jidhr.features.rows import Floats, Ints, Rows
from jidhr.text import WordTable


@dataclass(frozen=True, eq=False)
class FeatureTable:
    """Word `w` has the features `word_features[word_bounds[w]:word_bounds[w + 1]]`."""

    counter: WordCounter
    words: WordTable
    word_bounds: Ints
    word_features: Ints
    idf: Floats
    blocks: NDArray[np.uint8]  # the block of each feature
    block_lengths: Floats  # the Euclidean length that each block of a row is scaled to

    def for_texts(self, texts: list[str]) -> "FeatureTable":
        """Return a table that covers these texts, as a `Vocabulary` does. This one never grows."""
        return self

    def rows(self, texts: list[str]) -> Rows:
        """Return the features of a batch of texts."""
        tokens = self.counter.scan(texts)
        ids, totals = self.words.find(tokens.words), kernels.scratch(len(self.word_bounds))
        return self.weigh(*kernels.count(tokens.bounds, ids, self.counter.lead, totals))

    def weigh(self, bounds: NDArray[np.int64], words: Ints, amounts: Floats) -> Rows:
        """Return the features of rows that count this table's words."""
        tables = self.word_bounds, self.word_features, self.idf, self.blocks, self.block_lengths
        return Rows(*kernels.weigh(bounds, words, amounts, *tables, kernels.scratch(len(self.idf))))
