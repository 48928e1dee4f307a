"""The default algorithm: the communities of a similarity graph, each under a phrase of its own."""

from typing import NamedTuple

import numpy as np

from jidhr.clustering.arrays import Indexes, Mask, Matrix, distinct_pairs
from jidhr.clustering.corpus.tokens import Corpus
from jidhr.clustering.graph.communities import communities, fits
from jidhr.clustering.graph.similarity import query_neighbours, similarities
from jidhr.clustering.labels.choice import describe
from jidhr.clustering.labels.phrases import find_phrases
from jidhr.records import Cluster

_RESOLUTION = 1.25
_SUB_RESOLUTION = 1.0
_MAIN_SENSE = -1
_NEARLY_ALL = 0.75
_SMALLEST_SENSE = 3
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
    everyone = np.arange(len(corpus))
    numbers = communities(graph, everyone, _RESOLUTION)
    numbers[_main_sense(corpus, numbers)] = _MAIN_SENSE
    groups = _groups(graph, everyone, numbers, -1)
    for parent, (owners, _, _) in enumerate(groups.copy()):
        if len(owners) >= _LARGE:
            parts = _groups(graph, owners, communities(graph, owners, _SUB_RESOLUTION), parent)
            groups += [
                part for part in parts if len(parts) > 1 and len(part.owners) >= _SMALLEST_SUB
            ]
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


def _groups(graph: Matrix, owners: Indexes, numbers: Indexes, parent: int) -> list[_Group]:
    """Return communities, best first, without the members that hardly fit."""
    shares, closest = fits(graph, owners, numbers)
    members: dict[int, list[int]] = {}
    scores: dict[int, float] = {}
    for owner, number, share, cosine in zip(
        owners.tolist(), numbers.tolist(), shares.tolist(), closest.tolist(), strict=True
    ):
        if cosine >= _LEAST_COSINE or number == _MAIN_SENSE:
            members.setdefault(number, []).append(owner)
            scores[number] = scores.get(number, 0) + share
    return [
        _Group(np.array(members[number]), round(scores[number], 3), parent)
        for number in sorted(scores, key=scores.__getitem__, reverse=True)
    ]
