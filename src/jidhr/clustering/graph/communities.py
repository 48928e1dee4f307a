"""The communities of a similarity graph, and how well each node fits its own."""

from math import sqrt

import numpy as np
from numpy import uint64 as unsigned

from jidhr._native.kernel import inner_kernel, lean_kernel
from jidhr.clustering.arrays import Floats, Indexes, Matrix
from jidhr.features.rows import Bounds, Ints, Rows

_LEAST_GAIN = 1e-9  # so that rounding cannot move a node to and fro for ever
_STRIDES = 64


def strongest_ties(similarities: Matrix) -> Rows:
    """Return a graph with the ties that are among the strongest of either of their ends."""
    size = len(similarities)
    least = np.full(size, _LEAST_GAIN, np.float32)
    if size >= 3 * _STRIDES:  # A smaller graph keeps all its ties.
        # About 45 ties are above the median of the strides' strongest, which is quick to find.
        strides = similarities[: size - size % _STRIDES].reshape(-1, _STRIDES, size)
        least = np.maximum(np.sort(strides.max(axis=0).T)[:, _STRIDES // 2], least)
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
    """Return the share of each node's ties that stay in its group, and the strongest of those.

    Third is how far that share is above chance: 0 if not at all, and 1 if all its ties stay.
    """
    shares, closest, surplus, totals = np.zeros((4, graph.height))
    _fit(*graph, groups, shares, closest, surplus, totals)
    return shares, closest, surplus


@lean_kernel
def _keep_ties(ties: Matrix, least: Matrix, bounds: Bounds, ends: Ints, weights: Matrix) -> None:
    size = 0
    for one in range(len(ties)):
        row, own = ties[one], least[one]
        for other in range(unsigned(len(ties))):
            if row[other] >= min(own, least[other]):
                ends[unsigned(size)], weights[unsigned(size)], size = other, row[other], size + 1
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
    surplus: Floats,
    totals: Floats,
) -> None:
    whole = _LEAST_GAIN
    for one in range(len(groups)):
        degree, inner, strongest = _LEAST_GAIN, 0.0, np.float32(0)
        for at in range(unsigned(bounds[one]), unsigned(bounds[one + 1])):
            inside = weights[at] * np.float32(groups[one] == groups[unsigned(ends[at])])
            degree, inner, strongest = degree + weights[at], inner + inside, max(strongest, inside)
        shares[one], closest[one], whole = inner / degree, strongest, whole + degree
        totals[groups[one]] += degree
    for one in range(len(groups)):
        by_chance = totals[groups[one]] / whole
        surplus[one] = (shares[one] - by_chance) / (1 - by_chance) if by_chance < 0.999 else 1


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
