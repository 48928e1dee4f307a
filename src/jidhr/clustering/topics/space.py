"""Places texts so that those on one subject are close: by the words they share, and by meaning."""

from typing import Any

import numpy as np
from sklearn.utils.extmath import randomized_svd

from jidhr.clustering.arrays import Matrix
from jidhr.features.rows import Rows
from jidhr.features.terms import document_frequencies, inverse_frequencies, tf_idf
from jidhr.text import Words
from jidhr.vectors import centred, unit_length, word_vectors

_COMPONENTS = 100


class Space:
    """The latent semantic analysis of a sample, beside the word vectors. The two count alike."""

    def __init__(self, sample: Rows, lemmas: Words) -> None:
        holders = document_frequencies(sample, len(lemmas))
        self._shared = np.flatnonzero(holders > 1).astype(np.int32)
        self._idf = inverse_frequencies(holders[self._shared], sample.height)
        self._directions = np.zeros((len(self._shared), 1), np.float32)
        if len(self._shared):
            weights = self._weights(sample, len(lemmas))
            size = min(_COMPONENTS, *weights.shape)
            _, _, directions = randomized_svd(weights, size, n_iter=2, random_state=0)
            self._directions = np.ascontiguousarray(directions.T)
        self._means = [
            half.sum(axis=0) / (half.any(axis=1).sum() + 1).astype(np.float32)
            for half in self._halves(sample, lemmas)
        ]

    def place(self, counts: Rows, lemmas: Words) -> Matrix:
        """Return a unit vector for each text, or zeros if nothing is known of its words."""
        return unit_length(np.hstack(list(map(centred, self._halves(counts, lemmas), self._means))))

    def _weights(self, counts: Rows, width: int) -> Any:
        return tf_idf(counts.narrowed(self._shared, width), self._idf).matrix(len(self._shared))

    def _halves(self, counts: Rows, lemmas: Words) -> tuple[Matrix, Matrix]:
        latent = unit_length(self._weights(counts, len(lemmas)) @ self._directions)
        used = np.flatnonzero(document_frequencies(counts, len(lemmas))).astype(np.int32)
        damped = counts._replace(values=1 + np.log(counts.values)).narrowed(used, len(lemmas))
        vectors = word_vectors()
        return latent, vectors.text_vectors(damped.matrix(len(used)), vectors.find(lemmas[used]))
