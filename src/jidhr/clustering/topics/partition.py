"""Divides a sample of placed texts into topics and sub-topics."""

import warnings
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Ridge
from threadpoolctl import threadpool_limits

from jidhr.clustering.arrays import Floats, Indexes, Matrix
from jidhr.clustering.corpus.meaning import added_up
from jidhr.clustering.graph.communities import communities
from jidhr.features.rows import Rows
from jidhr.vectors import unit_length

MOST_CHOSEN = 25  # topics, when the caller gives no count
_NEIGHBOURS = 12
_STEPS = 8
_MOST_PARTS, _SMALLEST_PART = 6, 5
_BLOCK = 256


class Partition:
    """The `topics` of a sample's texts, and their `parts`, which are numbered across all topics.

    A topic that is too small to divide has the part -1.
    """

    def __init__(self, places: Matrix, weights: Floats, count: int | None) -> None:
        expected_size = len(places) / (count or np.sqrt(len(places) / 2))
        neighbours = int(np.clip(expected_size / 3, 1, _NEIGHBOURS))
        graph = _nearest_neighbours(places, neighbours)
        # Moving each text towards its neighbours makes round lumps of a topic of any shape.
        near = smooth = unit_length(graph @ places + places)
        for _ in range(min(_STEPS, neighbours) - 1):
            smooth = unit_length(graph @ smooth)
        self.topics = _k_means(smooth, weights, count or _natural_count(graph), tries=4)
        self.parts = np.full_like(self.topics, -1)
        parents: list[int] = []
        for topic in range(self.topics.max() + 1):
            own = np.flatnonzero(self.topics == topic)
            wanted = min(_MOST_PARTS, int(np.sqrt(len(own) / _SMALLEST_PART)))
            if (parts := _k_means(near[own], weights[own], wanted, tries=1)).any():
                self.parts[own] = len(parents) + parts
                parents += [topic] * (parts.max() + 1)
        self._parents, self._sample = np.array(parents), (places, smooth)
        self._centres = unit_length(_means(places, self.topics))
        self._part_centres = unit_length(_means(places, self.parts))

    def assign(self, places: Matrix) -> tuple[Indexes, Indexes]:
        """Return the topics and the parts of further texts."""
        slopes, intercepts = self._scores
        topics = (places @ slopes + intercepts).argmax(axis=1)
        if not len(self._parents):
            return topics, np.full_like(topics, -1)
        is_own = self._parents == topics[:, None]
        parts = np.where(is_own, places @ self._part_centres.T, -np.inf).argmax(axis=1)
        return topics, np.where(is_own.any(axis=1), parts, -1)

    def typicality(self, places: Matrix, topics: Indexes) -> Matrix:
        """Return each text's cosine with the centre of its topic."""
        return np.asarray(np.einsum("ij,ij->i", places, self._centres[topics]))

    @cached_property
    def _scores(self) -> tuple[Matrix, Matrix]:
        """Predict, linearly, how near to each topic's mean a text would be once it had moved."""
        places, smooth = self._sample
        means = _means(smooth, self.topics)
        fitted = Ridge().fit(places, smooth @ means.T - (means**2).sum(axis=1) / 2)
        return fitted.coef_.reshape(len(means), -1).T, fitted.intercept_


def _means(places: Matrix, groups: Indexes) -> Matrix:
    rows = np.flatnonzero(groups >= 0)
    sizes = np.bincount(groups[rows]).astype(np.float32)
    return added_up(places, rows, groups[rows], len(sizes)) / sizes[:, None]


def _nearest_neighbours(places: Matrix, count: int) -> Any:
    """Return a symmetric SciPy matrix that ties each text to itself and to those nearest to it."""
    size, count = len(places), min(count + 1, len(places))
    nearest = np.empty((size, count), np.int32)
    for first in range(0, size, _BLOCK):
        cosines = places[first : first + _BLOCK] @ places.T
        nearest[first : first + _BLOCK] = cosines.argpartition(-count, axis=1)[:, -count:]
    ones, bounds = np.ones(nearest.size, np.float32), np.arange(size + 1) * count
    ties = csr_matrix((ones, nearest.ravel(), bounds), shape=(size, size))
    return ties + ties.T


def _natural_count(graph: Any) -> int:
    """Count the communities of the graph, but for the tiny ones."""
    ties = Rows(graph.indptr.astype(np.int64), graph.indices.astype(np.int32), graph.data)
    sizes = np.bincount(communities(ties, 1.0))
    return int(np.clip(np.sum(sizes >= max(2, ties.height / 100)), 1, MOST_CHOSEN))


def _k_means(places: Matrix, weights: Floats, count: int, tries: int) -> Indexes:
    """Number the texts by their cluster, from 0 up with no gaps."""
    if count < 2:
        return np.zeros(len(places), np.int64)
    k_means = KMeans(min(count, len(places)), n_init=tries, random_state=0)
    # Threads add up in no fixed order, which would let two runs differ.
    with threadpool_limits(1, "openmp"), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # Some texts have the same words.
        clusters = k_means.fit_predict(places, sample_weight=weights)
    return np.unique(clusters, return_inverse=True)[1]
