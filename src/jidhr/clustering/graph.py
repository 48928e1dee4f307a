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

_RESOLUTIONS = 1.25, 1.0  # for clusters, and for their sub-clusters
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
            groups += _divide(graph, owners, number)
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
    """Return the communities of some results, best first, without the members that hardly fit."""
    numbers, shares, closest = communities(graph, owners, _RESOLUTIONS[parent >= 0])
    members: dict[int, list[int]] = {}
    scores: dict[int, float] = {}
    for owner, number, share, cosine in zip(
        owners.tolist(), numbers.tolist(), shares.tolist(), closest.tolist(), strict=True
    ):
        if cosine >= _LEAST_COSINE:
            members.setdefault(number, []).append(owner)
            scores[number] = scores.get(number, 0) + share
    groups = [
        _Group(np.array(members[number]), round(scores[number], 3), parent)
        for number in sorted(scores, key=scores.__getitem__, reverse=True)
    ]
    if parent < 0:
        return groups
    return [group for group in groups if len(groups) > 1 and len(group.owners) >= _SMALLEST_SUB]
