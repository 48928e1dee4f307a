"""The default algorithm: the communities of a similarity graph, each under a phrase of its own."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jidhr.clustering.arrays import Indexes, Mask, distinct_pairs
from jidhr.clustering.corpus.meaning import meanings
from jidhr.clustering.corpus.tokens import Corpus
from jidhr.clustering.graph.communities import communities, fits, strongest_ties
from jidhr.clustering.graph.similarity import query_neighbours, similarities
from jidhr.clustering.labels.choice import Leeway, describe
from jidhr.clustering.labels.shortlist import Grouping
from jidhr.features.rows import Rows
from jidhr.records import Cluster

_RESOLUTION = 1.3
_SUB_RESOLUTION = 1.0
_NEARLY_ALL = 0.75
_SMALLEST_SENSE = 3
_SMALLEST_SUB = 3
_LEAST_COSINE = 0.035  # with the likest member; chance words give less
_LARGE = 12
_FIRMNESS = 2.3  # A firm member's share of ties above chance, times its group's size.
_CLOSE = 0.1  # a tie between two results that tell the same story


class _Group(NamedTuple):
    shares: dict[int, float]  # for each member, of its ties that stay inside
    firm: int  # a bit for each member that stays even without the label's words
    parent: int


def graph_clusters(corpus: Corpus) -> list[Cluster]:
    """Return the clusters of a corpus, best first."""
    vectors = meanings(corpus)
    ties = similarities(corpus, vectors)
    graph = strongest_ties(ties)
    numbers = communities(graph, _RESOLUTION)
    in_main_sense = _main_sense(corpus, numbers)
    if in_main_sense.any():
        numbers = np.unique(np.where(in_main_sense, -1, numbers), return_inverse=True)[1]
    groups = _groups(graph, range(len(corpus)), numbers, -1, in_main_sense)
    for parent, group in enumerate(groups.copy()):
        if len(owners := list(group.shares)) >= _LARGE:
            inner = strongest_ties(ties.take(owners, 0).take(owners, 1))
            parts = _groups(inner, owners, communities(inner, _SUB_RESOLUTION), parent)
            groups += [
                part for part in parts if len(parts) > 1 and len(part.shares) >= _SMALLEST_SUB
            ]
    if not groups:
        return []
    levels = np.full((2, len(corpus)), -1)
    for number, group in enumerate(groups):
        levels[int(group.parent >= 0), list(group.shares)] = number
    grouping = Grouping(levels, np.array([group.parent for group in groups]))
    leeway = Leeway(
        [group.firm for group in groups],
        lambda owners: ties[owners].max(axis=0, initial=0) >= _CLOSE,
    )

    top: list[Cluster] = []
    children = {-1: top}
    for number, (phrases, owners) in describe(corpus, vectors, grouping, leeway).items():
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
    if np.bincount(neighbours, minlength=1).max() < len(corpus) / 2:  # as in most lists
        return np.zeros(len(corpus), np.bool_)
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


def _groups(
    graph: Rows, owners: Sequence[int], numbers: Indexes, parent: int, stays: Mask | bool = False
) -> list[_Group]:
    """Return communities, best first, without the members that hardly fit, unless they stay."""
    shares, closest, surplus = fits(graph, numbers)
    is_kept = stays | (closest >= _LEAST_COSINE)
    is_firm = stays | (surplus * np.bincount(numbers)[numbers] >= _FIRMNESS)
    members: defaultdict[int, dict[int, float]] = defaultdict(dict)
    firm: defaultdict[int, int] = defaultdict(int)
    columns = (column.tolist() for column in (numbers, shares, is_kept, is_firm))
    for owner, number, share, keeps, holds in zip(owners, *columns, strict=True):
        if keeps:
            members[number][owner] = share
            firm[number] |= holds << owner
    groups = [_Group(own, firm[number], parent) for number, own in members.items()]
    return sorted(groups, key=lambda group: -sum(group.shares.values()))
