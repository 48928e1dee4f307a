"""Fits the default learner, and settles on held-out texts what training texts cannot show."""

from typing import NamedTuple

import numpy as np

from jidhr.classification.learners.calibration import calibrate, calibrate_each, choose_thresholds
from jidhr.classification.learners.folds import deal
from jidhr.classification.learners.linear import Calibration
from jidhr.classification.learners.svm import fit_svm, no_duals
from jidhr.classification.targets import Targets
from jidhr.features.design import Design
from jidhr.features.rows import Bounds, Doubles, Floats, Mask, Rows

FOLDS = 5
_ENOUGH_HELD_OUT, _MOST_HELD_OUT = 1200, 5000
_NEGATIONS, _NEGATION_RELUCTANCE = np.linspace(-1, 1, 21, dtype=np.float32), 4


class HeldOut(NamedTuple):
    """The scores of some texts, by SVMs that never saw them."""

    texts: Bounds
    sizes: Bounds
    scores: Floats
    negated: Floats  # what the negated words would add, at their full weight
    is_whole: Mask  # or else the text was cut short


class Fitted(NamedTuple):
    """An SVM's weights, and what held-out texts said of it."""

    weights: Floats
    calibration: Calibration
    negation: float
    thresholds: Doubles | None  # for several labels: the probability from which each is given


def fit_linear(design: Design, targets: Targets) -> Fitted:
    """Return a calibrated SVM. This spoils `design`."""
    duals = no_duals(len(targets), len(targets.labels))
    held = hold_out_scores(design, targets, duals, _ENOUGH_HELD_OUT, _MOST_HELD_OUT)
    negation, calibration, scores = settle(held, design, targets)
    thresholds = None
    if targets.is_multilabel:
        probabilities = calibration.probabilities(scores, held.sizes)[held.is_whole]
        thresholds = choose_thresholds(probabilities, targets.shares)
    everything = np.arange(len(targets))
    weights, bias = fit_svm(design.with_negation(negation), targets, everything, duals)
    calibration = Calibration(calibration.bias + bias, calibration.sharpness, calibration.doubt)
    return Fitted(weights, calibration, negation, thresholds)


def settle(held: HeldOut, design: Design, targets: Targets) -> tuple[float, Calibration, Floats]:
    """Return what a negated word should count, a calibration, and the scores that it is for."""
    truths = targets.matrix(held.texts)
    negation = _choose_negation(held, truths, design.negation)
    scores = held.scores + np.float32(negation - design.negation) * held.negated
    if targets.is_multilabel:
        calibration = calibrate_each(scores[held.is_whole], truths[held.is_whole], targets.shares)
    else:
        calibration = calibrate(scores, held.sizes, truths, held.is_whole)
    return negation, calibration, scores


def hold_out_scores(
    design: Design, targets: Targets, duals: Floats, enough: int, most: int
) -> HeldOut:
    """Score fold after fold, at `most` texts of each, until `enough` have been held out."""
    chance, labels = np.random.RandomState(0), len(targets.labels)
    folds, parts = deal(targets.strata, _duplicate_keys(design), FOLDS, seed=0), []
    for fold in range(FOLDS):
        training = np.flatnonzero(folds != fold)
        is_learnable = np.isin(targets.strata, targets.strata[training]) | targets.is_multilabel
        held = chance.permutation(np.flatnonzero((folds == fold) & is_learnable))[:most]
        weights, bias = fit_svm(design, targets, training, duals)
        whole, some = design.rows.take(held), held[::4]
        negated = (
            design.negated.take(held)
            if design.negated
            else whole.take(np.arange(len(held)), 0 * held)
        )
        cut = _openings(design.rows.take(some), chance)
        scores = [part[:, :labels] for part in design.scores(weights, whole, cut, negated)]
        sizes = design.sizes[some] * cut.lengths // np.maximum(design.rows.lengths[some], 1)
        parts += [
            (held, design.sizes[held], scores[0] + bias, scores[2], np.ones(len(held), bool)),
            (some, sizes, scores[1] + bias, 0 * scores[1], np.zeros(len(some), bool)),
        ]
        if np.count_nonzero(folds <= fold) >= enough:
            break
    return HeldOut(*map(np.concatenate, zip(*parts, strict=True)))


def _duplicate_keys(design: Design) -> Floats:
    """Return numbers that are equal only for texts with the same features."""
    probe = np.random.RandomState(0).random_sample(design.links.height)
    keys: Floats = design.rows.matrix(len(probe)) @ probe.astype(np.float32)
    return keys


def _openings(rows: Rows, chance: np.random.RandomState) -> Rows:
    """Return rows as if their texts were cut short, to learn how little a few words prove."""
    lengths = np.minimum(rows.lengths, rows.lengths ** chance.random_sample(rows.height) + 2)
    cut = rows.take(np.arange(rows.height), lengths.astype(np.int64))
    before, after = (np.bincount(x.owners, x.values**2, rows.height) for x in (rows, cut))
    cut.values[:] *= np.sqrt(before[cut.owners] / np.maximum(after[cut.owners], 1e-12))
    return cut


def _choose_negation(held: HeldOut, truths: Mask, usual: float) -> float:
    """Return the weight of negated words with the least loss: 1 for subjects, less for opinions."""
    rows = np.flatnonzero(held.negated.any(axis=1))
    if not len(rows):
        return usual
    signs = np.where(truths[rows], np.float32(1), np.float32(-1))
    shortfalls, slopes = 1 - signs * held.scores[rows], signs * held.negated[rows]
    steps = _NEGATIONS - np.float32(usual)
    losses = [np.square(np.maximum(shortfalls - step * slopes, 0)).sum() for step in steps]
    return round(float(_NEGATIONS[np.argmin(losses + _NEGATION_RELUCTANCE * steps**2)]), 1)
