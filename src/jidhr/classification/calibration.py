"""Fits the default learner, and scales its scores so that its probabilities can be believed."""

import numpy as np
from scipy.optimize import minimize

from jidhr.classification import kernels
from jidhr.classification.folds import deal
from jidhr.classification.linear import Linear
from jidhr.classification.rows import Bounds, Doubles, Ints, Rows, bounds_of
from jidhr.classification.svm import fit_svm

_FOLDS = 5
_ENOUGH_HELD_OUT, _MOST_HELD_OUT = 900, 5000
_USUAL = np.log([5.0, 5.0])  # the sharpness and the doubt to assume when there is little to go on


def fit_linear(rows: Rows, targets: Ints, width: int, typical_length: float) -> Linear:
    """Return a calibrated SVM. `typical_length` is the number of distinct words in a text."""
    cost = float(np.clip(typical_length / 100, 0.1, 2))
    sharpness, doubt = _calibrate(*_held_out_scores(rows, targets, width, cost))
    weights, bias = fit_svm(rows, targets, np.arange(rows.height), width, cost)
    weights *= sharpness
    return Linear(weights, bias * np.float32(sharpness), doubt)


def _held_out_scores(
    rows: Rows, targets: Ints, width: int, cost: float
) -> tuple[Doubles, Bounds, Ints]:
    """Score texts with SVMs that never saw them. Return the scores, lengths and true labels."""
    chance = np.random.RandomState(0)
    probe = chance.random_sample((width, 1)).astype(np.float32)
    keys = kernels.multiply(*rows, probe, np.zeros(1, np.float32)).ravel()  # equal for duplicates
    folds = deal(targets, keys, _FOLDS, seed=0)
    scores, lengths, truths = [], [], []
    for fold in range(_FOLDS):
        training = np.flatnonzero(folds != fold)
        held = np.flatnonzero((folds == fold) & np.isin(targets, targets[training]))
        held = chance.permutation(held)[:_MOST_HELD_OUT]
        weights, bias = fit_svm(rows, targets, training, width, cost)
        whole, some = rows.take(held), np.arange(0, len(held), 4)
        for part in (whole, _openings(whole.take(some), chance)):
            scores.append(kernels.multiply(*part, weights, bias))
            lengths.append(part.lengths)
        truths += [targets[held], targets[held[some]]]
        if np.count_nonzero(folds <= fold) >= _ENOUGH_HELD_OUT:
            break
    return np.concatenate(scores), np.concatenate(lengths), np.concatenate(truths)


def _openings(rows: Rows, chance: np.random.RandomState) -> Rows:
    """Return rows as if their texts were cut short, to learn how little a few words prove."""
    lengths = np.minimum(rows.lengths, rows.lengths ** chance.random_sample(rows.height) + 2)
    cut = rows.take(np.arange(rows.height), lengths.astype(np.int64))
    before, after = (np.bincount(x.owners, x.values**2, rows.height) for x in (rows, cut))
    cut.values[:] *= np.sqrt(before[cut.owners] / after[cut.owners])
    return cut


def _calibrate(scores: Doubles, lengths: Bounds, truths: Ints) -> tuple[float, float]:
    """Return the sharpness and the doubt under which the true labels are likeliest."""
    bounds, rows = bounds_of(lengths), np.arange(len(truths))

    def loss(logs: Doubles) -> float:
        sharpness, doubt = np.exp(logs)
        probabilities = scores * sharpness
        kernels.soften(probabilities, bounds, doubt)
        surprise = -np.log(probabilities[rows, truths] + 1e-9).sum()
        return float(surprise + 2 * np.square(logs - _USUAL).sum())

    best = minimize(loss, _USUAL, method="Nelder-Mead", options={"xatol": 0.01, "fatol": 0.05})
    sharpness, doubt = np.exp(best.x).tolist()
    return sharpness, doubt
