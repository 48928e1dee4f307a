"""The communities of a similarity graph, and how well each node fits its own."""

from math import sqrt

import numpy as np

from jidhr._native.kernel import lean_kernel
from jidhr.clustering.arrays import Floats, Indexes, Matrix

_LEAST_GAIN = 1e-9  # so that rounding cannot move a node to and fro for ever


def communities(graph: Matrix, nodes: Indexes, resolution: float) -> Indexes:
    """Number some nodes by their Louvain community. A higher resolution makes more of those."""
    size = len(nodes)
    groups, balanced = np.arange(size), np.empty((size, size), np.float32)
    _balance(graph, nodes, np.empty(size), balanced)
    _louvain(balanced, resolution, groups, np.zeros((3, size + 1)), np.full((2, size), -1))
    return groups


def fits(graph: Matrix, nodes: Indexes, groups: Indexes) -> tuple[Floats, Floats]:
    """Return the share of each node's ties that stay in its group, and the strongest of those."""
    shares, closest = np.zeros((2, len(nodes)))
    _fit(graph, nodes, groups, shares, closest)
    return shares, closest


@lean_kernel
def _balance(graph: Matrix, nodes: Indexes, degrees: Floats, balanced: Matrix) -> None:
    """Scale ties by their ends' degrees, or nodes that resemble all would pull others together."""
    for one in range(len(nodes)):
        degrees[one] = _LEAST_GAIN
        for other in nodes:
            degrees[one] += graph[nodes[one], other]
    for one in range(len(nodes)):
        for other in range(len(nodes)):
            balanced[one, other] = graph[nodes[one], nodes[other]] / sqrt(
                degrees[one] * degrees[other]
            )


@lean_kernel
def _fit(graph: Matrix, nodes: Indexes, groups: Indexes, shares: Floats, closest: Floats) -> None:
    for one in range(len(nodes)):
        degree = _LEAST_GAIN
        for other in range(len(nodes)):
            tie = graph[nodes[one], nodes[other]]
            degree += tie
            if groups[one] == groups[other] and tie > 0:
                shares[one] += tie
                if tie > closest[one]:
                    closest[one] = tie
        shares[one] /= degree


@lean_kernel
def _louvain(
    graph: Matrix, resolution: float, groups: Indexes, sums: Floats, lists: Indexes
) -> None:
    """Move single nodes, then whole communities, then nodes again, while modularity rises."""
    size = len(graph)
    degrees, totals, ties = sums[0], sums[1], sums[2]
    heads, nexts = lists[0], lists[1]
    whole = 0.0
    for node in range(size):
        for other in range(size):
            degrees[node] += graph[node, other]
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
            node = head
            while node >= 0:
                for other in range(size):
                    ties[np.uint64(groups[other])] += graph[node, other]
                node = nexts[node]
            cost = resolution * degree / whole
            best, most = home, ties[home] - cost * totals[home] + _LEAST_GAIN
            for group in range(size):
                gain, ties[group] = ties[group] - cost * totals[group], 0.0
                if gain > most:
                    best, most = group, gain
            totals[best] += degree
            node = head
            while node >= 0:
                groups[node], node = best, nexts[node]
            moved |= best != home
        if merging and not moved:
            break
        merging = not (merging or moved)
