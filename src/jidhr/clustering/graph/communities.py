"""The communities of a similarity graph, and how well each node fits its own."""

from math import sqrt

import numpy as np
from numpy import uint64 as unsigned

from jidhr._native.kernel import inner_kernel, lean_kernel
from jidhr.clustering.arrays import Floats, Indexes, Matrix
from jidhr.features.rows import Bounds, Ints, Rows

_LEAST_GAIN = 1e-9  # so that rounding cannot move a node to and fro for ever
_NEIGHBOURS = 100


def strongest_ties(similarities: Matrix) -> Rows:
    """Return a graph with the ties that are among the strongest of either of their ends."""
    size = len(similarities)
    least = np.full(size, _LEAST_GAIN, np.float32)
    for first in range(0, size if size > _NEIGHBOURS else 0, 64):
        block = np.partition(similarities[first : first + 64], size - _NEIGHBOURS, axis=1)
        least[first : first + 64] = np.maximum(block[:, size - _NEIGHBOURS], _LEAST_GAIN)
    # Equal ties may exceed any smaller room, and memory that is never touched costs nothing.
    room = size * size + 1
    graph = Rows(np.zeros(size + 1, np.int64), np.empty(room, np.int32), np.empty(room, np.float32))
    _keep_ties(similarities, least, *graph)
    return Rows(graph.bounds, graph.columns[: graph.bounds[-1]], graph.values[: graph.bounds[-1]])


def communities(graph: Rows, resolution: float) -> Indexes:
    """Number the nodes by their Louvain community. A higher resolution makes more of those."""
    size = graph.height
    groups, balanced = np.arange(size), np.empty_like(graph.values)
    _balance(*graph, np.empty(size), balanced)
    sums, lists = np.zeros((3, size + 1)), np.full((3, size + 2), -1)
    _louvain(graph.bounds, graph.columns, balanced, resolution, groups, sums, lists)
    return groups


def fits(graph: Rows, groups: Indexes) -> tuple[Floats, Floats, Floats]:
    """Return the share of each node's ties that stay in its group, their strongest, its degree."""
    shares, closest, degrees = np.zeros((3, graph.height))
    _fit(*graph, groups, shares, closest, degrees)
    return shares, closest, degrees


@lean_kernel
def _keep_ties(ties: Matrix, least: Matrix, bounds: Bounds, ends: Ints, weights: Matrix) -> None:
    size = 0
    for one in range(len(ties)):
        for other in range(unsigned(len(ties))):
            ends[unsigned(size)], weights[unsigned(size)] = other, ties[one, other]
            size += ties[one, other] >= min(least[one], least[other])
        bounds[one + 1] = size


@lean_kernel
def _balance(
    bounds: Bounds, ends: Ints, weights: Matrix, degrees: Floats, balanced: Matrix
) -> None:
    """Scale ties by their ends' degrees, or nodes that resemble all would pull others together."""
    for one in range(len(degrees)):
        degree = _LEAST_GAIN
        for at in range(bounds[one], bounds[one + 1]):
            degree += weights[at]
        degrees[one] = 1 / sqrt(degree)
    for one in range(len(degrees)):
        for at in range(bounds[one], bounds[one + 1]):
            balanced[at] = weights[at] * (degrees[one] * degrees[unsigned(ends[at])])


@lean_kernel
def _fit(
    bounds: Bounds,
    ends: Ints,
    weights: Matrix,
    groups: Indexes,
    shares: Floats,
    closest: Floats,
    degrees: Floats,
) -> None:
    for one in range(len(groups)):
        degree = _LEAST_GAIN
        for at in range(unsigned(bounds[one]), unsigned(bounds[one + 1])):
            inside = weights[at] * (groups[one] == groups[unsigned(ends[at])])
            degree += weights[at]
            shares[one] += inside
            closest[one] = max(closest[one], inside)
        shares[one], degrees[one] = shares[one] / degree, degree


@lean_kernel
def _louvain(
    bounds: Bounds,
    ends: Ints,
    weights: Matrix,
    resolution: float,
    groups: Indexes,
    sums: Floats,
    lists: Indexes,
) -> None:
    """Move single nodes, then whole communities, then nodes again, while modularity rises."""
    size = len(groups)
    degrees, totals, ties = sums[0], sums[1], sums[2]
    heads, nexts, met = lists[0], lists[1], lists[2]
    whole = 0.0
    for node in range(size):
        for at in range(bounds[node], bounds[node + 1]):
            degrees[node] += weights[at]
        totals[node] = degrees[node]
        whole += degrees[node]
    merging = False
    while whole > 0:
        # A unit is what moves as one: a chain of nodes, from its head along `nexts`.
        for node in range(size):
            unit = groups[node] if merging else node
            nexts[node], heads[unit] = heads[unit], node
        moved = False
        for unit in range(size):
            node = head = heads[unit]
            if head < 0:
                continue
            heads[unit] = -1
            home, degree = groups[node], 0.0
            while node >= 0:
                degree, groups[node], node = degree + degrees[node], size, nexts[node]
            totals[home] -= degree
            node, count = head, 0
            while node >= 0:
                for at in range(unsigned(bounds[node]), unsigned(bounds[node + 1])):
                    group = met[unsigned(count)] = groups[unsigned(ends[at])]
                    count += ties[unsigned(group)] == 0
                    ties[unsigned(group)] += weights[at]
                node = nexts[node]
            best = _best_group(home, resolution * degree / whole, met[:count], ties, totals)
            totals[best] += degree
            node = head
            while node >= 0:
                groups[node], node = best, nexts[node]
            moved |= best != home
        if merging and not moved:
            break
        merging = not (merging or moved)


@inner_kernel
def _best_group(home: int, cost: float, met: Indexes, ties: Floats, totals: Floats) -> int:
    """Return the group that a unit gains most by joining, and clear `ties`."""
    best, most = home, ties[home] - cost * totals[home] + _LEAST_GAIN
    for group in met:
        gain, ties[group] = ties[group] - cost * totals[group], 0.0
        if gain > most and group < len(totals) - 1:  # The last is the unit itself.
            best, most = group, gain
    return best
