"""A linear SVM with squared hinge loss, one label against the rest.

It is solved by dual coordinate descent (Hsieh et al., 2008), in place on the rows: liblinear would
copy them at twice their size, and again for each label's scaling of the features.
"""

import numpy as np
from numpy import uint64 as unsigned

from jidhr._native.kernel import lean_kernel
from jidhr.features.recipe import SHORT_TEXT
from jidhr.features.rows import Bounds, Doubles, Floats, Ints, Mask, Rows
from jidhr.features.selection import document_counts
from jidhr.features.threads import threaded_map

_TOLERANCE = 0.05
_MOST_PASSES = 60
_SAFE_MARGIN = 0.3
_SMOOTHING = 1.0
_HEAD_START = 1.3


@lean_kernel
def _descend(
    bounds: Bounds,
    columns: Ints,
    values: Floats,
    order: Bounds,
    signs: Doubles,
    ridges: Doubles,
    scales: Floats,
    duals: Doubles,
    gradients: Doubles,
    curvatures: Doubles,
    weights: Floats,
) -> None:
    """Improve the dual of each row in turn. `scales` are squared; the last weight is the bias."""
    for row in order:
        start, end = unsigned(bounds[row]), unsigned(bounds[row + 1])
        score = weights[-1]
        for at in range(start, end):
            score += weights[unsigned(columns[at])] * values[at]
        gradients[row] = signs[row] * score - 1 + ridges[row] * duals[row]
        if duals[row] > 0 or gradients[row] < 0:
            if curvatures[row] == 0:
                curvature = scales[-1]
                for at in range(start, end):
                    curvature += scales[unsigned(columns[at])] * values[at] * values[at]
                curvatures[row] = curvature + ridges[row]
            dual = max(duals[row] - gradients[row] / curvatures[row], 0.0)
            step = np.float32((dual - duals[row]) * signs[row])
            duals[row] = dual
            for at in range(start, end):
                column = unsigned(columns[at])
                weights[column] += step * scales[column] * values[at]
            weights[-1] += step * scales[-1]


def _solve(rows: Rows, which: Bounds, signs: Doubles, costs: Doubles, scales: Floats) -> Floats:
    chance = np.random.RandomState(0)
    weights = np.zeros(len(scales), np.float32)
    (duals, gradients, curvatures), ridges = np.zeros((3, rows.height)), 0.5 / costs
    active = which
    for _ in range(_MOST_PASSES):
        order = chance.permutation(active)
        _descend(*rows, order, signs, ridges, scales, duals, gradients, curvatures, weights)
        slopes, is_support = gradients[active], duals[active] > 0
        if np.abs(slopes[is_support]).max(initial=0) > _TOLERANCE:
            active = active[is_support | (slopes < _SAFE_MARGIN)]  # The rest are well clear.
        elif len(active) < len(which):
            active = which
        else:
            break
    return weights


def _log_count_ratios(inside: Doubles, outside: Doubles) -> Doubles:
    """Return naive Bayes' weight for each feature, from its counts in a label and outside it."""
    inside, outside = inside + _SMOOTHING, outside + _SMOOTHING
    ratios: Doubles = np.log(inside / outside * (outside.sum() / inside.sum()))
    return ratios


def fit_svm(
    rows: Rows, targets: Ints, which: Bounds, is_kept: Mask, mean_length: float
) -> tuple[Floats, Floats]:
    """Return weights, a row a feature, and biases, learned from the rows `which`.

    Every label weighs the same, however few its texts. Features are scaled for each label by a
    power of their naive Bayes weight, after Wang and Manning (2012). Short texts are noisier, so
    they get more of that scaling and a lower cost of errors.
    """
    cost, power = np.clip(mean_length / 130, 0.15, 2), 1 if mean_length < SHORT_TEXT else 0.5
    sizes = np.bincount(targets[which], minlength=targets.max() + 1)
    balance = len(which) / len(sizes) / np.maximum(sizes, 1)
    width = len(is_kept)
    having = document_counts(rows, which, width)

    def fit_label(label: int) -> Floats:
        is_member = targets == label
        inside = document_counts(rows, which[is_member[which]], width)
        scales = np.append(
            np.abs(_log_count_ratios(inside, having - inside)) ** power * is_kept, 0.5
        )
        signs, costs = np.where(is_member, 1.0, -1.0), cost * balance[targets]
        return _solve(rows, which, signs, costs, scales.astype(np.float32))

    weights = np.empty((width + 1, len(sizes)), np.float32)
    for label, column in enumerate(threaded_map(fit_label, range(len(sizes)), fewest=2)):
        weights[:, label] = column
    # An SVM fits a rare label's few texts closely, and then scores its new texts too low.
    weights[-1] += _HEAD_START * np.maximum(sizes, 1) ** -0.25
    return weights[:-1], weights[-1]
