"""The default algorithm: the communities of a similarity graph, each under a phrase of its own."""

from typing import NamedTuple

import numpy as np

from jidhr.clustering.arrays import Indexes, Mask, distinct_pairs
from jidhr.clustering.corpus.meaning import meanings
from jidhr.clustering.corpus.tokens import Corpus
from jidhr.clustering.graph.communities import communities, fits, strongest_ties
from jidhr.clustering.graph.similarity import query_neighbours, similarities
from jidhr.clustering.labels.choice import describe
from jidhr.clustering.labels.shortlist import Grouping
from jidhr.features.rows import Rows
from jidhr.records import Cluster

_RESOLUTION = 1.3
_SUB_RESOLUTION = 1.0
_MAIN_SENSE = -1
_NEARLY_ALL = 0.75
_SMALLEST_SENSE = 3
_SMALLEST_SUB = 3
_LEAST_COSINE = 0.035  # with the likest member; chance words give less
_LARGE = 12
_FIRMNESS, _TRIM = 2, 0


class _Group(NamedTuple):
    owners: Indexes
    shares: dict[int, float]  # of each member's ties, that stay inside
    is_firm: Mask
    parent: int


def graph_clusters(corpus: Corpus) -> list[Cluster]:
    """Return the clusters of a corpus, best first."""
    vectors = meanings(corpus)
    ties = similarities(corpus, vectors)
    graph = strongest_ties(ties)
    numbers = communities(graph, _RESOLUTION)
    numbers[_main_sense(corpus, numbers)] = _MAIN_SENSE
    groups = _groups(graph, np.arange(len(corpus)), numbers, -1)
    for parent, (owners, *_) in enumerate(groups.copy()):
        if len(owners) >= _LARGE:
            inner = strongest_ties(ties.take(owners, 0).take(owners, 1))
            parts = _groups(inner, owners, communities(inner, _SUB_RESOLUTION), parent)
            groups += [
                part for part in parts if len(parts) > 1 and len(part.owners) >= _SMALLEST_SUB
            ]
    levels, is_firm = np.full((2, len(corpus)), -1), np.zeros((2, len(corpus)), np.bool_)
    for number, group in enumerate(groups):
        level = int(group.parent >= 0)
        levels[level, group.owners], is_firm[level, group.owners] = number, group.is_firm
    parents = np.array([group.parent for group in groups], np.int64)

    top: list[Cluster] = []
    children = {-1: top}
    described = describe(corpus, vectors, Grouping(levels, parents), is_firm) if groups else {}
    for number, (phrases, owners) in described.items():
        group = groups[number]
        score = round(sum(map(group.shares.__getitem__, owners)), 3)
        cluster = Cluster(phrases[0], phrases, corpus.members(owners), score)
        # The parts of a group that no phrase fits stand on their own.
        children.get(group.parent, top).append(cluster)
        children[number] = cluster.children
    for clusters in children.values():
        clusters.sort(key=lambda cluster: -cluster.score)
    return top


def _main_sense(corpus: Corpus, numbers: Indexes) -> Mask:
    """Find the results of a sense that is most of the list, which modularity always breaks up.

    They have one word beside the query, or are in a community where nearly all do. It counts as a
    sense only if some of the other results share another such word.
    """
    neighbours, tokens = query_neighbours(corpus)
    is_ordinary = corpus.traits.roles[tokens] < 0  # The عبد of عبد العزيز picks out nobody.
    words, owners, _ = distinct_pairs(neighbours[is_ordinary], corpus.owners[tokens[is_ordinary]])
    has_word = np.zeros(len(corpus), np.bool_)
    has_word[owners[_commonest(words)]] = True
    if has_word.sum() < len(corpus) / 2:
        return np.zeros_like(has_word)
    sizes, having = np.bincount(numbers)[numbers], np.bincount(numbers, has_word)[numbers]
    in_sense: Mask = has_word | (having >= _NEARLY_ALL * sizes)
    in_sense &= _commonest(words[~in_sense[owners]]).sum() >= _SMALLEST_SENSE
    return in_sense


def _commonest(values: Indexes) -> Mask:
    """Find the longest run in sorted values."""
    counts = values.searchsorted(values, "right") - values.searchsorted(values)
    is_commonest: Mask = values == (values[counts.argmax()] if len(values) else -1)
    return is_commonest


def _groups(graph: Rows, owners: Indexes, numbers: Indexes, parent: int) -> list[_Group]:
    """Return communities, best first, without the members that hardly fit."""
    shares, closest, degrees = fits(graph, numbers)
    by_chance = np.bincount(numbers + 1, degrees)[numbers + 1] / degrees.sum()
    sizes = np.bincount(numbers + 1)[numbers + 1]
    is_firm = shares - by_chance >= (1 - by_chance) * (_TRIM + _FIRMNESS / sizes)
    members: dict[int, list[int]] = {}
    is_kept = (closest >= _LEAST_COSINE) | (numbers == _MAIN_SENSE)
    for at, number in zip(np.flatnonzero(is_kept).tolist(), numbers[is_kept].tolist(), strict=True):
        members.setdefault(number, []).append(at)
    groups = [
        _Group(
            owners[own],
            dict(zip(owners[own].tolist(), shares[own].tolist(), strict=True)),
            is_firm[own],
            parent,
        )
        for own in map(np.array, members.values())
    ]
    return sorted(groups, key=lambda group: -sum(group.shares.values()))
