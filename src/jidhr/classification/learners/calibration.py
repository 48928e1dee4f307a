"""Shifts and scales held-out scores, so that probabilities and predicted shares can be believed."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from jidhr.classification.learners.linear import SIGMOID_POWER, Calibration
from jidhr.features.rows import Bounds, Doubles, Floats, Mask

_COUNTING_SHARPNESS, _SHARE_RELUCTANCE, _SIGMOID_RELUCTANCE = 8, 10.0, 10.0
_LOWEST_THRESHOLD = 1 / 3  # of the usual one
_USUAL = np.log([5.0, 5.0])  # the sharpness and the doubt to assume when there is little to go on
_STEPS, _RELUCTANCE = np.linspace(-1, 1, 21), 10
_NEWTON_STEPS = 12


def calibrate(scores: Floats, sizes: Bounds, truths: Mask, is_whole: Mask) -> Calibration:
    """Return the calibration of scores for one label a text."""
    bias = _match_shares(scores[is_whole], truths[is_whole])
    return Calibration(bias, *_fit_sharpness(scores + bias, sizes, truths))


def _match_shares(scores: Floats, truths: Mask) -> Floats:
    """Return the biases with which each label is predicted about as often as it occurs.

    An SVM gives a rare label too seldom, and weighting the labels equally gives it too often. This
    is Newton's method on the log loss of a softmax so sharp that it nearly counts the winners.
    """
    sharp, counts = (
        np.ascontiguousarray(scores.T * np.float32(_COUNTING_SHARPNESS)),
        truths.sum(axis=0),
    )
    # Biases may follow the labels' rarity freely, but a few texts cannot move one label's alone.
    rarity = np.log(counts + 1) - np.log(counts + 1).mean()
    ridge = np.linalg.inv(np.eye(len(counts)) / _SHARE_RELUCTANCE + np.outer(rarity, rarity))
    bias = np.zeros(len(counts), np.float32)
    for _ in range(_NEWTON_STEPS):
        shares = sharp + bias[:, None]
        shares = np.exp(shares - shares.max(axis=0))
        shares /= shares.sum(axis=0)
        given = shares.sum(axis=1)
        curvature = np.diag(given) + ridge - shares @ shares.T
        step = np.linalg.solve(curvature, counts - given - ridge @ bias)
        bias += step / max(np.abs(step).max(), 1)
        if np.abs(step).max() < 0.02:
            break
    return bias / np.float32(_COUNTING_SHARPNESS)


def _fit_sharpness(scores: Floats, sizes: Bounds, truths: Mask) -> tuple[Floats, float]:
    """Return the sharpness and doubt that best foretell whether a prediction is right."""
    guesses, labels = scores.argmax(axis=1), scores.shape[1]
    gaps = np.ascontiguousarray(scores.T - scores.max(axis=1))
    # As Platt does, allow for one mistake more than was seen, or easy data would give certainty.
    spare = 1 / (len(truths) + 2)
    rightness = np.where(truths[np.arange(len(truths)), guesses], 1 - spare, spare)

    def surprise(logs: Doubles) -> Doubles:
        """Return the log loss of each label's predictions, at one sharpness and doubt."""
        sharpness, doubt = np.exp(logs)
        totals = np.exp(gaps * (sharpness * sizes / (sizes + doubt)).astype(np.float32)).sum(axis=0)
        sure = np.minimum(1 / totals.astype(float), 1 - 1e-7)
        losses = -rightness * np.log(sure) - (1 - rightness) * np.log1p(-sure)
        return np.bincount(guesses, losses, labels).astype(float)

    shared = minimize(
        lambda logs: surprise(logs).sum() + np.square(logs - _USUAL).sum(),
        _USUAL,
        method="Nelder-Mead",
        options={"xatol": 0.03, "fatol": 0.1},
    ).x
    # Each label then departs from the shared sharpness as far as its own predictions justify.
    costs = [surprise(shared + np.array([step, 0])) + _RELUCTANCE * step**2 for step in _STEPS]
    sharpness = np.exp(shared[0] + _STEPS[np.argmin(costs, axis=0)])
    return sharpness.astype(np.float32), float(np.exp(shared[1]))


def calibrate_each(scores: Floats, truths: Mask, shares: Doubles) -> Calibration:
    """Return the calibration of scores for several labels a text: a sigmoid for each.

    All labels first share one, in which the slope and the offset may follow a label's rarity. Each
    then departs from that as far as its own texts justify.
    """
    rarity = np.log(np.clip(shares, 1e-6, 1))
    rarity = np.broadcast_to(rarity - rarity.mean(), scores.shape)
    inputs = np.stack((scores, np.ones_like(scores), scores * rarity, rarity), axis=-1)
    usual = np.array([[2.0, 1.7, 0, 0]])
    slope, offset, by_slope, by_offset = _logistic(
        inputs.reshape(1, -1, 4), truths.reshape(1, -1), usual, np.full(4, 0.5)
    )[0]
    usual = np.column_stack((slope + by_slope * rarity[0], offset + by_offset * rarity[0]))
    own = inputs[..., :2].transpose(1, 0, 2)
    slopes, offsets = _logistic(own, truths.T, usual, np.full(2, _SIGMOID_RELUCTANCE)).T
    slopes = np.maximum(slopes, 0.1)
    return Calibration((offsets / slopes).astype(np.float32), slopes.astype(np.float32), 0.0)


def _logistic(inputs: NDArray[Any], truths: Mask, usual: Doubles, reluctance: Doubles) -> Doubles:
    """Fit several sigmoids at once by Fisher scoring, each held near its `usual`."""
    weights, across = usual.copy(), inputs.transpose(0, 2, 1)
    for _ in range(_NEWTON_STEPS):
        sigmoids = expit(inputs @ weights[..., None]).clip(max=1 - 1e-9)
        shares, rises = sigmoids**SIGMOID_POWER, SIGMOID_POWER * (1 - sigmoids)
        gains = rises / (1 - shares)
        slope = across @ (gains * (shares - truths[..., None]))
        slope += (reluctance * (weights - usual))[..., None]
        curvature = across @ (inputs * (gains * rises * shares)) + np.diag(reluctance)
        step = np.linalg.solve(curvature, slope)[..., 0]
        weights -= step / np.maximum(np.abs(step).max(axis=1, keepdims=True), 1)
        if np.abs(step).max() < 0.01:
            break
    return weights


def choose_thresholds(probabilities: Doubles, shares: Doubles) -> Doubles:
    """Return the probability from which to give each label.

    Micro F is highest at a threshold of half that highest F. A rare label would seldom reach it,
    so a label's threshold is lowered until it is given as often as it occurs.
    """
    ordered = -np.sort(-probabilities, axis=0)
    if not len(ordered):
        return np.full(len(shares), 0.5)
    pooled = -np.sort(-ordered, axis=None)
    half_f = (pooled.cumsum() / (np.arange(1, len(pooled) + 1) + pooled.sum())).max()
    last = np.clip(np.rint(shares * len(ordered)).astype(int) - 1, 0, len(ordered) - 1)
    matching: Doubles = ordered[last, np.arange(len(shares))]
    return matching.clip(float(half_f * _LOWEST_THRESHOLD), float(half_f))
