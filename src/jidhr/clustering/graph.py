"""The default algorithm: the communities of a similarity graph, each under a phrase of its own."""

import numpy as np

from jidhr.clustering.arrays import Indexes, Matrix
from jidhr.clustering.communities import communities
from jidhr.clustering.corpus import Corpus
from jidhr.clustering.features import similarities
from jidhr.clustering.labels import Labeller
from jidhr.clustering.phrases import find_phrases
from jidhr.clustering.vocabulary import rarities
from jidhr.records import Cluster

_RESOLUTION = 1.2
_LARGE = 12


def graph_clusters(corpus: Corpus) -> list[Cluster]:
    """Return the clusters of a corpus, best first."""
    rarity = rarities(corpus.vocabulary.term_words)
    graph = similarities(corpus, rarity)
    groups, parents = _tree_of_groups(graph)
    levels = np.full((2, len(corpus)), -1)
    for number, (owners, parent) in enumerate(zip(groups, parents, strict=True)):
        levels[int(parent >= 0), owners] = number
    labeller = Labeller(corpus, find_phrases(corpus, rarity), levels, np.array(parents, np.int64))

    top: list[Cluster] = []
    families = {-1: top}
    for number, (owners, parent) in enumerate(zip(groups, parents, strict=True)):
        if parent in families and (phrases := labeller.describe(number)):
            cluster = Cluster(
                phrases[0], phrases, corpus.members(owners.tolist()), float(len(owners))
            )
            families[parent].append(cluster)
            families[number] = cluster.children
    for cluster in top:
        if len(cluster.children) == 1:
            cluster.children.clear()
    return top


def _tree_of_groups(graph: Matrix) -> tuple[list[Indexes], list[int]]:
    """Return the groups, then the sub-groups of the large ones, and each one's parent or -1."""
    groups = _groups(graph)
    parents = [-1] * len(groups)
    for parent, owners in enumerate(groups.copy()):
        if len(owners) >= _LARGE:
            parts = _groups(graph[owners][:, owners].copy())
            groups += [owners[part] for part in parts]
            parents += [parent] * len(parts)
    return groups, parents


def _groups(graph: Matrix) -> list[Indexes]:
    """Return the communities of two or more results, largest first."""
    numbers = communities(graph, _RESOLUTION)
    found = [np.flatnonzero(numbers == n) for n in np.flatnonzero(np.bincount(numbers) > 1)]
    return sorted(found, key=len, reverse=True)
