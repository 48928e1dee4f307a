"""The word vectors as dense features, and their weights folded into one feature for each lemma."""

import numpy as np

from jidhr.features.rows import Bounds, Floats, Ints
from jidhr.vectors import word_vectors

_DIMENSIONS = 128  # The first ones say the most.
_LENGTH_FOR_ONE_TEXT, _FALL = 2.8, 0.27
_AT_A_TIME = 1024


class VectorFeatures:
    """Word `w` has the vector `table[of_word[w]]`, less the mean of the training words'.

    `rows` are the words' rows in the shipped vectors or -1, and `uses` their numbers of texts.
    """

    def __init__(self, rows: Ints, uses: Ints) -> None:
        vectors = word_vectors()
        distinct, places = np.unique(
            np.append(np.where(uses > 0, rows, -1), -1), return_inverse=True
        )
        self.of_word, distinct = places[:-1].astype(np.int32), distinct[1:]
        shares = np.bincount(self.of_word, uses)[1:] * vectors.weights[distinct]
        shares = (shares / max(shares.sum(), 1e-9)).astype(np.float32)
        self._mean = shares @ vectors.codes[distinct, :_DIMENSIONS].astype(np.float32)
        self._gain = np.float32(1)
        self.table = np.vstack((np.zeros_like(self._mean), self._centred(distinct)))

    def rescale(self, dense: Floats) -> None:
        """Scale the table, and the texts' `dense` sums of it, in place.

        The vectors count for less as the texts grow many enough to speak for themselves.
        """
        length = np.sqrt(np.einsum("ij,ij->i", dense, dense).mean(dtype=float))
        wanted = _LENGTH_FOR_ONE_TEXT * len(dense) ** -_FALL
        self._gain = np.float32(wanted / length if length > 1e-3 else 0)
        self.table *= self._gain
        dense *= self._gain

    def fold(self, weights: Floats, scores: Floats) -> None:
        """Fill `scores` with those of the commonest lemmas, given the dense features' `weights`."""
        weights = weights * self._gain
        for start in range(0, len(scores), _AT_A_TIME):
            part = slice(start, min(start + _AT_A_TIME, len(scores)))
            np.matmul(self._centred(part), weights, out=scores[part])

    def _centred(self, rows: Bounds | slice) -> Floats:
        vectors = word_vectors()
        centred: Floats = vectors.codes[rows, :_DIMENSIONS].astype(np.float32)
        centred -= self._mean
        centred *= vectors.weights[rows, None]
        return centred
