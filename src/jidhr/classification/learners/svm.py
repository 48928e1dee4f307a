"""A linear SVM with squared hinge loss, one label against the rest, eight labels at a time.

It is solved by dual coordinate descent (Hsieh et al., 2008) on a design as it stands: liblinear
would need each text's features spelled out, and a copy of them for each label's scaling.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64 as unsigned

from jidhr._native.kernel import inner_kernel, lean_kernel
from jidhr._native.lanes import LANES, Lanes, load, spread, store
from jidhr.features.design import Design
from jidhr.features.rows import Bounds, Floats, Mask, Rows
from jidhr.features.threads import threaded_map

T = {"cost": 0.6, "nb": 0.75, "al": 1.0, "bp": 0.0, "tol": 0.03, "bias": 0.7, "bal": 0.0, "kp": 0.0}
_MOST_PASSES = 40
_SAFE_MARGIN = 0.3


class _State(NamedTuple):
    """A row for each text, and a column for each of the labels in hand."""

    signs: Floats
    ridges: Floats
    duals: Floats
    gradients: Floats
    curvatures: Floats


@inner_kernel
def _score(rows: Rows, links: Rows, dense: Floats, row: int, weights: Floats) -> Lanes:
    """The dense features' weights follow the sparse ones', and the bias comes last."""
    first = len(weights) - dense.shape[1] - 1
    total, other = load(weights, len(weights) - 1), spread(0)
    for at in range(unsigned(rows.bounds[row]), unsigned(rows.bounds[row + 1])):
        unit, own = unsigned(rows.columns[at]), spread(0)
        for link in range(unsigned(links.bounds[unit]), unsigned(links.bounds[unit + unsigned(1)])):
            own += load(weights, links.columns[link]) * spread(links.values[link])
        total += own * spread(rows.values[at])
    for column in range(0, dense.shape[1], 2):  # Two sums need not wait for each other.
        total += load(weights, first + column) * spread(dense[row, column])
        other += load(weights, first + column + 1) * spread(dense[row, column + 1])
    return total + other


@inner_kernel
def _square(
    rows: Rows, links: Rows, dense: Floats, row: int, scales: Floats, totals: Floats
) -> Lanes:
    """Return a row's squared length under each label's scales. `totals` is zeros, and stays so."""
    start, end = unsigned(rows.bounds[row]), unsigned(rows.bounds[row + 1])
    for at in range(start, end):
        unit = unsigned(rows.columns[at])
        for link in range(unsigned(links.bounds[unit]), unsigned(links.bounds[unit + unsigned(1)])):
            totals[unsigned(links.columns[link])] += rows.values[at] * links.values[link]
    square = load(scales, len(scales) - 1)
    for at in range(start, end):
        unit, own = unsigned(rows.columns[at]), spread(0)
        for link in range(unsigned(links.bounds[unit]), unsigned(links.bounds[unit + unsigned(1)])):
            feature = unsigned(links.columns[link])
            own += load(scales, feature) * spread(totals[feature] * totals[feature])
            totals[feature] = 0
        square += own
    plain = np.float32(0)
    for column in range(dense.shape[1]):
        plain += dense[row, column] * dense[row, column]
    return square + spread(plain)


@inner_kernel
def _move(
    rows: Rows, links: Rows, dense: Floats, row: int, step: Lanes, scales: Floats, weights: Floats
) -> None:
    for at in range(unsigned(rows.bounds[row]), unsigned(rows.bounds[row + 1])):
        unit, own = unsigned(rows.columns[at]), step * spread(rows.values[at])
        for link in range(unsigned(links.bounds[unit]), unsigned(links.bounds[unit + unsigned(1)])):
            feature = links.columns[link]
            change = own * spread(links.values[link]) * load(scales, feature)
            store(weights, feature, load(weights, feature) + change)
    last = len(weights) - 1
    for column in range(dense.shape[1]):
        feature = last - dense.shape[1] + column
        store(weights, feature, load(weights, feature) + step * spread(dense[row, column]))
    store(weights, last, load(weights, last) + step * load(scales, last))


@lean_kernel
def _descend(
    rows: Rows,
    links: Rows,
    dense: Floats,
    order: Bounds,
    state: _State,
    scales: Floats,
    weights: Floats,
    totals: Floats,
    steps: Floats,
    is_active: Mask,
) -> float:
    """Improve each row's duals in turn, and note which rows are not well clear of the margin.

    Return the root mean square of the gradients that were acted on. `scales` are squared.
    """
    signs, ridges, duals, gradients, curvatures = state
    squares, count = 0.0, 0
    for row in order:
        scores = _score(rows, links, dense, row, weights)
        store(
            gradients,
            row,
            load(signs, row) * scores + load(ridges, row) * load(duals, row) + spread(-1),
        )
        moves, near, square = 0, 0, np.float32(0)
        for lane in range(LANES):
            is_moving = (duals[row, lane] > 0) | (gradients[row, lane] < 0)
            moves, near = moves + is_moving, near + (gradients[row, lane] < _SAFE_MARGIN)
            square += is_moving * gradients[row, lane] * gradients[row, lane]
        squares, count, is_active[row] = squares + square, count + moves, moves + near > 0
        if square > _NEGLIGIBLE:
            if curvatures[row, 0] == 0:
                store(
                    curvatures,
                    row,
                    _square(rows, links, dense, row, scales, totals) + load(ridges, row),
                )
            for lane in range(LANES):
                dual = duals[row, lane] - gradients[row, lane] / curvatures[row, lane]
                dual = max(dual, np.float32(0))
                steps[lane], duals[row, lane] = (dual - duals[row, lane]) * signs[row, lane], dual
            _move(rows, links, dense, row, load(steps, 0), scales, weights)
    return float(np.sqrt(squares / max(count, 1)))


_NEGLIGIBLE = 4e-4


@lean_kernel
def _scatter(rows: Rows, which: Bounds, source: Floats, target: Floats) -> None:
    """Add each of some rows' lanes to those of every column that it has."""
    for row in which:
        lanes = load(source, row)
        for at in range(unsigned(rows.bounds[row]), unsigned(rows.bounds[row + 1])):
            store(target, rows.columns[at], load(target, rows.columns[at]) + lanes)


def solve(design: Design, which: Bounds, signs: Floats, costs: Floats, scales: Floats) -> Floats:
    """Return the weights and then the bias of eight labels, learned from the rows `which`."""
    chance, height = np.random.RandomState(0), len(signs)
    weights, totals = np.zeros_like(scales), np.zeros(design.width, np.float32)
    state = _State(signs, np.float32(0.5) / costs, *np.zeros((3, height, LANES), np.float32))
    active, is_active = which, np.empty(height, bool)
    work = state, scales, weights, totals, np.empty(LANES, np.float32), is_active
    for _ in range(_MOST_PASSES):
        slope = _descend(design.rows, design.links, design.dense, chance.permutation(active), *work)
        T["p"] = T.get("p", 0) + len(active)
        if slope > T["tol"]:
            active = active[is_active[active]]
        elif len(active) < len(which):
            active = which
        else:
            break
    return weights


def _feature_counts(design: Design, which: Bounds, is_member: Floats) -> Floats:
    """Count each sparse feature in the texts of each of eight labels."""
    units = np.zeros((design.links.height, LANES), np.float32)
    features = np.zeros((design.width, LANES), np.float32)
    _scatter(design.rows, which, is_member, units)
    _scatter(design.links, np.arange(len(units)), units, features)
    return features


def _naive_bayes_weights(inside: Floats, everywhere: Floats) -> Floats:
    """Return the size of each feature's log ratio between a label's texts and the others."""
    outside = everywhere - inside + np.float32(T["al"])
    inside += np.float32(T["al"])
    ones = np.ones(len(inside), np.float32)
    ratios: Floats = np.divide(inside * ((ones @ outside) / (ones @ inside)), outside, out=outside)
    return np.abs(np.log(ratios, out=ratios), out=ratios)


def fit_svm(design: Design, members: list[Bounds], which: Bounds) -> tuple[Floats, Floats]:
    """Return weights, a row a feature, and biases, learned from the rows `which`.

    `members` has each label's rows. The weights' columns are padded to a multiple of eight.
    Sparse features are scaled for each label by a power of their naive Bayes weight, after Wang and
    Manning (2012).
    """
    height, width = design.dense.shape[0], design.width + design.dense.shape[1] + 1
    everywhere = _feature_counts(design, which, np.ones((height, LANES), np.float32))

    def fit_group(first: int) -> Floats:
        is_member = np.zeros((height, LANES), np.float32)
        for lane in range(LANES):  # Spare lanes repeat the last label, and so add no work.
            is_member[members[min(first + lane, len(members) - 1)], lane] = 1
        scales = np.ones((width, LANES), np.float32)
        ratios = _naive_bayes_weights(_feature_counts(design, which, is_member), everywhere)
        scales[: design.width], scales[-1] = ratios ** np.float32(T["nb"]), T["bias"] ** 2
        sizes = np.maximum(is_member[which].sum(axis=0), 1)
        costs = np.float32(T["cost"] * (len(members) / 6) ** T["kp"]) * (
            1 + is_member * ((np.maximum(len(which) - sizes, 1) / sizes) ** np.float32(T["bp"]) - 1)
        )
        return solve(design, which, 2 * is_member - 1, costs, scales)

    firsts = range(0, len(members), LANES)
    weights = np.empty((width, len(firsts) * LANES), np.float32)
    for first, group in zip(firsts, threaded_map(fit_group, firsts, fewest=2), strict=True):
        weights[:, first : first + LANES] = group
    return weights[:-1], weights[-1, : len(members)].copy()
