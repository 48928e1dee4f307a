"""Finds the best path through the lattice, a line of text at a time, by Viterbi's algorithm."""

from typing import Any

import numpy as np

from jidhr._native.kernel import as_int, inner_kernel, kernel, prefetch
from jidhr.morphology.kernels.records import Table
from jidhr.morphology.tagging.lattice import EDGE, MOST_NODES
from jidhr.morphology.tagging.model import (
    ADJACENT,
    DISTANT,
    IN_DIALECT,
    STEPS,
    adjacent_key,
    dialect_key,
    distant_key,
    is_in_dialect,
    weight_of,
)

_LEAST = -(1 << 62)
_BEAM = 4 * STEPS  # A path that falls this far behind the best is given up.


@inner_kernel
def _adjacent_score(nodes: Table, left: int, right: int, weights: Table) -> int:
    score = 0
    for number in range(len(ADJACENT)):
        score += weight_of(adjacent_key(nodes[left].views, nodes[right].views, number), weights)
    return score


@inner_kernel
def _distant_score(nodes: Table, node: int, line: Table, at: int, weights: Table) -> int:
    score = 0
    for number in range(len(DISTANT)):
        place = at + DISTANT[number, 0]
        far = line[place].first if 0 <= place < len(line) else EDGE
        score += weight_of(distant_key(nodes[far].views, nodes[node].views, number), weights)
    return score


@inner_kernel
def _dialect_score(node: Any, weights: Table) -> int:
    score = 0
    for number in range(len(IN_DIALECT)):
        score += weight_of(dialect_key(node.views, number), weights)
    return score


@inner_kernel
def _decode_line(
    line: Table, nodes: Table, weights: Table, totals: Table, backs: Table, chosen: Table
) -> None:
    """Fill `chosen` with a node for each SPAN of a line. `totals` and `backs` are to work in."""
    before, before_stop = as_int(EDGE), as_int(EDGE + 1)
    totals[1, 0] = least = dialect_words = 0
    for span in line:
        dialect_words += nodes[span.first].is_dialect
    for at in range(len(line) + 1):
        first, stop = as_int(EDGE), as_int(EDGE + 1)
        if at < len(line):
            first, stop = as_int(line[at].first), as_int(line[at].stop)
        top = _LEAST
        for node in range(first, stop):
            best, back = _LEAST, 0
            for left in range(before, before_stop):
                total = totals[~at & 1, left - before]
                if total < least:
                    continue
                if stop - first > 1 or before_stop - before > 1:
                    total += _adjacent_score(nodes, left, node, weights)
                if total > best:
                    best, back = total, left - before
            if stop - first > 1:
                best += nodes[node].score + _distant_score(nodes, node, line, at, weights)
                if is_in_dialect(dialect_words - nodes[first].is_dialect, len(line)):
                    best += _dialect_score(nodes[node], weights)
            totals[at & 1, node - first], backs[at, node - first] = best, back
            top = max(top, best)
        before, before_stop, least = first, stop, top - _BEAM
    place = 0
    for at in range(len(line) - 1, -1, -1):
        place = backs[at + 1, place]
        chosen[at] = line[at].first + place


@kernel
def decode(ids: Table, opens_line: Table, spans: Table, nodes: Table, weights: Table) -> Table:
    """Return the node that is chosen for each token, given its word's id."""
    own, chosen = np.empty(len(ids), spans.dtype), np.empty(len(ids), np.int32)
    for token in range(len(ids)):
        own[token] = spans[ids[token]]
    for span in own:
        for node in range(span.first, span.stop):
            prefetch(nodes, node)
    totals = np.empty((2, MOST_NODES), np.int64)
    backs, first = np.empty((len(ids) + 1, MOST_NODES), np.uint8), 0
    for stop in range(1, len(ids) + 1):
        if stop == len(ids) or opens_line[stop]:
            _decode_line(own[first:stop], nodes, weights, totals, backs, chosen[first:stop])
            first = stop
    return chosen
