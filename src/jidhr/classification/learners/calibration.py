"""Fits the default learner, and scales its scores so that its probabilities can be believed."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from jidhr.classification.folds import deal
from jidhr.classification.learners.linear import Linear
from jidhr.classification.learners.svm import fit_svm
from jidhr.features import kernels
from jidhr.features.rows import Bounds, Doubles, Floats, Ints, Mask, Rows, bounds_of

_FOLDS = 5
_ENOUGH_HELD_OUT, _MOST_HELD_OUT = 1500, 5000
_USUAL = np.log([5.0, 5.0])  # the sharpness and the doubt to assume when there is little to go on
_STEPS, _RELUCTANCE = np.linspace(-1, 1, 41), 10


def fit_linear(rows: Rows, targets: Ints, is_kept: Mask, mean_length: float) -> Linear:
    """Return a calibrated SVM on the kept features of texts with `mean_length` distinct tokens."""
    sharpness, doubt = _calibrate(*_held_out_scores(rows, targets, is_kept, mean_length))
    weights, bias = fit_svm(rows, targets, np.arange(rows.height), is_kept, mean_length)
    return Linear(weights, bias, sharpness, doubt)


def _held_out_scores(
    rows: Rows, targets: Ints, is_kept: Mask, mean_length: float
) -> tuple[Doubles, Bounds, Ints]:
    """Score texts with SVMs that never saw them. Return the scores, lengths and true labels."""
    chance = np.random.RandomState(0)
    probe = chance.random_sample((len(is_kept), 1)).astype(np.float32)
    keys = kernels.multiply(*rows, probe, np.zeros(1, np.float32)).ravel()  # equal for duplicates
    folds = deal(targets, keys, _FOLDS, seed=0)
    scores, lengths, truths = [], [], []
    for fold in range(_FOLDS):
        training = np.flatnonzero(folds != fold)
        held = np.flatnonzero((folds == fold) & np.isin(targets, targets[training]))
        held = chance.permutation(held)[:_MOST_HELD_OUT]
        weights, bias = fit_svm(rows, targets, training, is_kept, mean_length)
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


def _calibrate(scores: Doubles, lengths: Bounds, truths: Ints) -> tuple[Floats, float]:
    """Return the sharpness and doubt that best foretell whether a prediction is right."""
    bounds, guesses, labels = bounds_of(lengths), scores.argmax(axis=1), scores.shape[1]
    # As Platt does, allow for one mistake more than was seen, or easy data would give certainty.
    spare = 1 / (len(truths) + 2)
    rightness = np.where(guesses == truths, 1 - spare, spare)

    def surprise(logs: Doubles) -> NDArray[Any]:
        """Return the log loss of each label's predictions, at one sharpness and doubt."""
        sharpness, doubt = np.exp(logs)
        shares = scores.copy()
        kernels.soften(shares, bounds, np.full(labels, sharpness, np.float32), doubt)
        sure = np.minimum(shares.max(axis=1), 1 - 1e-12)
        losses = -rightness * np.log(sure) - (1 - rightness) * np.log1p(-sure)
        return np.bincount(guesses, losses, labels)

    shared = minimize(
        lambda logs: surprise(logs).sum() + np.square(logs - _USUAL).sum(),
        _USUAL,
        method="Nelder-Mead",
        options={"xatol": 0.01, "fatol": 0.05},
    ).x
    # Each label then departs from the shared sharpness as far as its own predictions justify.
    costs = [surprise(shared + np.array([step, 0])) + _RELUCTANCE * step**2 for step in _STEPS]
    sharpness = np.exp(shared[0] + _STEPS[np.argmin(costs, axis=0)])
    return sharpness.astype(np.float32), float(np.exp(shared[1]))
