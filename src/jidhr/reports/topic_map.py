"""Lays topics out as circles, with like subjects near each other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import pdist, squareform
from sklearn.manifold import smacof

from jidhr.clustering.results import as_passages
from jidhr.clustering.topics.reading import Reader
from jidhr.records import Cluster, Result
from jidhr.vectors import centred, subject_axes, unit_length, word_vectors

_TEXTS_READ = 30
_SMALLEST, _MEAN_RADIUS, _GAP = 6, 62, 5
_LABEL_ROOM = 50
_ROUNDS = 300
_WIDER = 1.6  # than it is high


class Circle(NamedTuple):
    """A topic on the map. Its area is in proportion to the topic's size."""

    x: float
    y: float
    radius: float
    hue: int  # from its direction, so that neighbours have like colours


def topic_map(
    records: Sequence[Result], topics: Sequence[Cluster]
) -> tuple[list[Circle], float, float]:
    """Return a circle for each of one or more topics, and the width and the height of the map."""
    sizes = np.array([len(topic.members) for topic in topics])
    radii = np.maximum(_MEAN_RADIUS * np.sqrt(sizes / sizes.mean()), _SMALLEST)
    rooms = np.maximum(radii, _LABEL_ROOM) + _GAP
    points = _positions(records, topics)
    hues = np.degrees(np.arctan2(points[:, 1], points[:, 0])) % 360
    points = _packed(points * np.sqrt((rooms**2).sum()) * (_WIDER, 1 / _WIDER), rooms)
    points -= (points - rooms[:, None]).min(axis=0)
    width, height = (points + rooms[:, None]).max(axis=0).round().tolist()
    columns = *points.T.round(1).tolist(), radii.round(1).tolist(), hues.astype(int).tolist()
    return list(map(Circle._make, zip(*columns, strict=True))), width, height


def _positions(records: Sequence[Result], topics: Sequence[Cluster]) -> np.ndarray:
    """Scale the distances between the topics' meanings to a plane, with its long axis first."""
    if len(topics) < 3:
        return np.array([[0.5, 0], [-0.5, 0]])[: len(topics)]
    reader, vectors, means = Reader(), word_vectors(), []
    for topic in topics:
        (counts,) = reader.batches(as_passages(records[at] for at in topic.members[:_TEXTS_READ]))
        lemmas = reader.lemmas.words
        means.append(vectors.text_vectors(counts.matrix(len(lemmas)), vectors.find(lemmas)).mean(0))
    subjects = unit_length(centred(unit_length(np.array(means))) @ subject_axes())
    distances = squareform(pdist(subjects) + 0.01)
    points, _ = smacof(distances, n_init=4, random_state=0)
    points -= points.mean(axis=0)
    return np.asarray(points @ np.linalg.svd(points, full_matrices=False)[2].T)


def _packed(points: np.ndarray, radii: np.ndarray) -> np.ndarray:
    """Draw circles towards the middle, while pushing apart those that overlap."""
    least = radii[:, None] + radii
    for turn in range(_ROUNDS):
        if turn < _ROUNDS * 2 / 3:
            points = points * (0.995, 0.98)
        gaps = points[:, None] - points
        distances = np.maximum(np.linalg.norm(gaps, axis=2), 1e-6)
        pushes = np.maximum(least - distances, 0) / distances
        points = points + 0.4 * (gaps * pushes[..., None]).sum(axis=1)
    return points
