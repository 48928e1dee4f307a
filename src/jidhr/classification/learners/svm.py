"""A linear SVM with squared hinge loss, one label against the rest, eight labels at a time.

It is solved by dual coordinate descent (Hsieh et al., 2008). liblinear would read all the rows once
for each label, and need a copy of them for each label's scaling of the features.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import uint64 as unsigned

from jidhr._native.kernel import inner_kernel, lean_kernel, prefetch
from jidhr._native.lanes import LANES, Lanes, load, spread, store
from jidhr.classification.targets import Targets
from jidhr.features.design import Design
from jidhr.features.rows import Bounds, Floats, Mask, Rows
from jidhr.features.threads import threaded_map

_COST, _COST_POWER, _TEXTS_FOR_HALF_THE_COST = 0.3, 0.25, 100
_NAIVE_BAYES_POWER, _BIAS_SCALE = 0.75, 0.5
_TOLERANCE = 0.045  # of the gradients' root mean square
_MOST_PASSES = 40
_SAFE_MARGIN = 0.4
_NEGLIGIBLE = 1e-3  # as a gradient's square


class _State(NamedTuple):
    """A row for each text, and a column for each of the labels in hand."""

    signs: Floats
    ridges: Floats
    duals: Floats
    curvatures: Floats


@inner_kernel
def _score(rows: Rows, place: int, dense: Floats, weights: Floats) -> Lanes:
    """The dense features' weights follow the sparse ones', and the bias comes last."""
    first, end = len(weights) - len(dense) - 1, rows.bounds[place + 1]
    total, other = load(weights, len(weights) - 1), spread(0)  # Two sums need not wait in line.
    for at in range(rows.bounds[place], end - 1, 2):
        total += load(weights, rows.columns[unsigned(at)]) * spread(rows.values[unsigned(at)])
        other += load(weights, rows.columns[unsigned(at + 1)]) * spread(
            rows.values[unsigned(at + 1)]
        )
    if (end - rows.bounds[place]) & 1:
        total += load(weights, rows.columns[end - 1]) * spread(rows.values[end - 1])
    for column in range(0, len(dense), 2):
        total += load(weights, first + column) * spread(dense[unsigned(column)])
        other += load(weights, first + column + 1) * spread(dense[unsigned(column + 1)])
    return total + other


@inner_kernel
def _square(rows: Rows, place: int, dense: Floats, scales: Floats) -> Lanes:
    """Return a row's squared length under each label's scales."""
    square, plain = load(scales, len(scales) - 1), np.float32(0)
    for at in range(unsigned(rows.bounds[place]), unsigned(rows.bounds[place + 1])):
        square += load(scales, rows.columns[at]) * spread(rows.values[at] * rows.values[at])
    for value in dense:
        plain += value * value
    return square + spread(plain)


@inner_kernel
def _move(
    rows: Rows, place: int, dense: Floats, step: Lanes, scales: Floats, weights: Floats
) -> None:
    for at in range(unsigned(rows.bounds[place]), unsigned(rows.bounds[place + 1])):
        feature = rows.columns[at]
        change = step * spread(rows.values[at]) * load(scales, feature)
        store(weights, feature, load(weights, feature) + change)
    last = len(weights) - 1
    for column in range(len(dense)):
        feature = last - len(dense) + column
        store(weights, feature, load(weights, feature) + step * spread(dense[column]))
    store(weights, last, load(weights, last) + step * load(scales, last))


@lean_kernel
def _resume(
    rows: Rows,
    places: Bounds,
    texts: Bounds,
    dense: Floats,
    state: _State,
    scales: Floats,
    weights: Floats,
) -> None:
    """Add to the weights what some texts' duals stand for."""
    for number, text in enumerate(texts):
        step = load(state.duals, text) * load(state.signs, text)
        _move(rows, places[number], dense[text], step, scales, weights)


@lean_kernel
def _descend(
    rows: Rows,
    places: Bounds,
    texts: Bounds,
    dense: Floats,
    state: _State,
    scales: Floats,
    weights: Floats,
    lanes: Floats,
    is_active: Mask,
) -> tuple[float, int]:
    """Improve each text's duals in turn, and note which texts are not well clear of the margin.

    Return the sum of squares of the gradients that matter, and their number. `scales` are squared.
    """
    (signs, ridges, duals, curvatures), squares, count = state, 0.0, 0
    for number, text in enumerate(texts):
        coming = min(number + 1, len(texts) - 1)
        for at in range(rows.bounds[places[coming]], rows.bounds[places[coming] + 1], 16):
            prefetch(rows.columns, at)
            prefetch(rows.values, at)
        place = places[number]
        margins = load(signs, text) * _score(rows, place, dense[text], weights)
        store(lanes, 0, margins + load(ridges, text) * load(duals, text) + spread(-1))
        moving, near, square = 0, 0, np.float32(0)
        for lane in range(LANES):
            is_moving = (duals[text, lane] > 0) | (lanes[lane] < 0)
            moving, near = moving + is_moving, near + (lanes[lane] < _SAFE_MARGIN)
            square += is_moving * lanes[lane] * lanes[lane]
        squares, count = squares + float(square), count + moving
        is_active[text] = moving + near > 0
        if square > _NEGLIGIBLE:
            if curvatures[text, 0] == 0:
                store(
                    curvatures, text, _square(rows, place, dense[text], scales) + load(ridges, text)
                )
            for lane in range(LANES):
                dual = max(duals[text, lane] - lanes[lane] / curvatures[text, lane], np.float32(0))
                lanes[lane], duals[text, lane] = (
                    (dual - duals[text, lane]) * signs[text, lane],
                    dual,
                )
            _move(rows, place, dense[text], load(lanes, 0), scales, weights)
    return squares, count


@lean_kernel
def _scatter(rows: Rows, which: Bounds, source: Floats, target: Floats) -> None:
    """Add each of some rows' lanes to those of every column that it has."""
    for row in which:
        lanes = load(source, row)
        for at in range(unsigned(rows.bounds[row]), unsigned(rows.bounds[row + 1])):
            store(target, rows.columns[at], load(target, rows.columns[at]) + lanes)


def solve(
    design: Design, which: Bounds, signs: Floats, costs: Floats, scales: Floats, duals: Floats
) -> Floats:
    """Return the weights and then the bias of eight labels, learned from the rows `which`.

    It starts from `duals`, which are zeros or those of a similar problem, and leaves its own there.
    """
    chance, weights = np.random.RandomState(0), np.zeros_like(scales)
    state = _State(signs, np.float32(0.5) / costs, duals, np.zeros_like(duals))
    work: tuple[Any, ...] = design.dense, state, scales, weights
    for block in design.blocks(which[duals[which] @ np.ones(LANES, np.float32) > 0]):
        _resume(*block, *work)
    active, is_active, lanes = which, np.empty(len(signs), bool), np.empty(LANES, np.float32)
    work += lanes, is_active
    for _ in range(_MOST_PASSES):
        blocks = design.blocks(chance.permutation(active))
        squares, count = np.sum([_descend(*block, *work) for block in blocks], 0)
        if squares <= count * _TOLERANCE**2:
            break
        active = active[is_active[active]]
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
    outside = everywhere - inside + 1
    inside += 1
    ones = np.ones(len(inside), np.float32)
    ratios: Floats = np.divide(inside * ((ones @ outside) / (ones @ inside)), outside, out=outside)
    return np.abs(np.log(ratios, out=ratios), out=ratios)


def no_duals(texts: int, labels: int) -> Floats:
    """Return the state in which `fit_svm` begins. Each fit that is given it speeds the next."""
    return np.zeros((-(-labels // LANES), texts, LANES), np.float32)


def fit_svm(
    design: Design, targets: Targets, which: Bounds, duals: Floats
) -> tuple[Floats, Floats]:
    """Return weights, a row a feature, and biases, learned from the rows `which`.

    The weights' columns are padded to a multiple of eight. Sparse features are scaled for each
    label by a power of their naive Bayes weight, after Wang and Manning (2012).
    """
    members, height, width = targets.members, len(targets), design.width + design.dense.shape[1] + 1
    everywhere = _feature_counts(design, which, np.ones((height, LANES), np.float32))
    # Telling many rivals apart takes a closer fit, and a rare label's own texts cost more to miss.
    cost = _COST * (1 if targets.is_multilabel else len(members)) ** _COST_POWER
    cost *= height / (height + _TEXTS_FOR_HALF_THE_COST)  # A few texts are best just averaged.

    def fit_group(first: int) -> Floats:
        is_member = np.zeros((height, LANES), np.float32)
        for lane in range(LANES):  # Spare lanes repeat the last label, and so add no work.
            is_member[members[min(first + lane, len(members) - 1)], lane] = 1
        scales = np.ones((width, LANES), np.float32)
        ratios = _naive_bayes_weights(_feature_counts(design, which, is_member), everywhere)
        scales[: design.width], scales[-1] = ratios**_NAIVE_BAYES_POWER, _BIAS_SCALE
        sizes = is_member[which].sum(axis=0)
        odds = np.maximum(len(which) - sizes, 1) / np.maximum(sizes, 1)
        costs = cost * (1 + is_member * (odds**_COST_POWER - 1))
        return solve(design, which, 2 * is_member - 1, costs, scales, duals[first // LANES])

    firsts = range(0, len(members), LANES)
    weights = np.empty((width, len(firsts) * LANES), np.float32)
    for first, group in zip(firsts, threaded_map(fit_group, firsts, fewest=2), strict=True):
        weights[:, first : first + LANES] = group
    return weights[:-1], weights[-1, : len(members)].copy()
