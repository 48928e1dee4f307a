"""The default algorithm: the communities of a similarity graph, each under a phrase of its own."""

from typing import NamedTuple

import numpy as np

from jidhr.clustering.arrays import Indexes, Matrix
from jidhr.clustering.communities import communities
from jidhr.clustering.corpus import Corpus
from jidhr.clustering.features import similarities
from jidhr.clustering.labels import describe
from jidhr.clustering.phrases import find_phrases
from jidhr.records import Cluster

_RESOLUTION = 1.25
_SUB_RESOLUTION = 1.0
_SMALLEST_SUB = 3
_LEAST_COSINE = 0.035  # with the likest member; chance words give less
_LARGE = 12


class _Group(NamedTuple):
    owners: Indexes
    score: float
    parent: int


def graph_clusters(corpus: Corpus) -> list[Cluster]:
    """Return the clusters of a corpus, best first."""
    graph = similarities(corpus)
    groups = _divide(graph, np.arange(len(corpus)), -1)
    for number, (owners, _, _) in enumerate(groups.copy()):
        if len(owners) >= _LARGE:
            groups += _divide(graph[owners[:, None], owners], owners, number)
    levels = np.full((2, len(corpus)), -1)
    for number, group in enumerate(groups):
        levels[int(group.parent >= 0), group.owners] = number
    parents = np.array([group.parent for group in groups], np.int64)
    descriptions = describe(corpus, find_phrases(corpus), levels, parents)

    top: list[Cluster] = []
    children = {-1: top}
    for number, phrases in descriptions.items():
        owners, score, parent = groups[number]
        cluster = Cluster(phrases[0], phrases, corpus.members(owners.tolist()), score)
        children[parent].append(cluster)
        children[number] = cluster.children
    return top


def _divide(graph: Matrix, owners: Indexes, parent: int) -> list[_Group]:
    """Return the communities of some results, best first, without the members that hardly fit.

    A member adds to the score the share of its ties that stay inside its community.
    """
    degrees = graph.sum(axis=1) + np.float32(1e-9)
    # Otherwise the results that resemble everything would pull their neighbours together.
    scales = 1 / np.sqrt(degrees)
    numbers = communities(
        graph * scales * scales[:, None], _RESOLUTION if parent < 0 else _SUB_RESOLUTION
    )
    inner = graph * (numbers == numbers[:, None])
    fitting = np.flatnonzero(inner.max(axis=1) >= _LEAST_COSINE)
    numbers, owners = numbers[fitting], owners[fitting]
    scores = np.bincount(numbers, (inner.sum(axis=1) / degrees)[fitting])
    best = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)].tolist()
    groups = [_Group(owners[numbers == n], round(float(scores[n]), 3), parent) for n in best]
    if parent < 0:
        return groups
    return [group for group in groups if len(groups) > 1 and len(group.owners) >= _SMALLEST_SUB]
