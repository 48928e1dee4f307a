"""Precision, recall, F and calibration of predictions. All are shares from 0 to 1."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from jidhr.classification.targets import Label
from jidhr.features.rows import Doubles, Mask

_BINS = 10


@dataclass(frozen=True)
class Scores:
    """The scores of one label, or their average, on this many test texts."""

    precision: float
    recall: float
    f: float
    texts: int


@dataclass(frozen=True)
class Band:
    """The predictions in one tenth of the range of probability, and the share that is right."""

    probability: float
    accuracy: float
    texts: int


@dataclass(frozen=True)
class Metrics:
    """`confusion[i][j]` counts the texts of the `i`th of `labels` that were given the `j`th.

    With several labels a text there is no `confusion`, and `accuracy` is the share of the texts
    that got exactly their own. The `bands` then hold every label that a text might plausibly have.
    """

    accuracy: float
    macro: Scores  # every label weighs the same
    weighted: Scores  # every label weighs as many texts as it has
    micro: Scores  # all labels are counted together
    labels: dict[Label, Scores]
    confusion: list[list[int]]
    calibration_error: float
    bands: list[Band]
    is_multilabel: bool


def measure(
    labels: list[Label], truths: Mask, guesses: Mask, probabilities: Doubles, *, is_multilabel: bool
) -> Metrics:
    """Score matrices of texts by labels. A label that is never true or guessed is left out."""
    met = np.flatnonzero(truths.any(axis=0) | guesses.any(axis=0))
    counts = np.array([each.sum(axis=0)[met] for each in (truths & guesses, truths, guesses)])
    table, actual = _precision_recall_f(*counts), counts[1]
    confusion = np.zeros((0, 0) if is_multilabel else (len(met), len(met)), np.int64)
    if not is_multilabel:
        np.add.at(
            confusion, tuple(met.searchsorted(each.argmax(axis=1)) for each in (truths, guesses)), 1
        )
    # Most labels are plainly not a text's, and counting those would hide any error.
    judged = guesses | (probabilities >= 1 / _BINS) if is_multilabel else guesses
    bands = _bands(truths[judged], probabilities[judged])
    gaps = sum(abs(band.probability - band.accuracy) * band.texts for band in bands)
    return Metrics(
        accuracy=float((truths == guesses).all(axis=1).mean()),
        macro=_scores(table.sum(axis=0) / max(len(met), 1), len(truths)),
        weighted=_scores(actual @ table / max(actual.sum(), 1), len(truths)),
        micro=_scores(_precision_recall_f(*counts.sum(axis=1))[0], len(truths)),
        labels={labels[i]: _scores(table[row], actual[row]) for row, i in enumerate(met)},
        confusion=confusion.tolist(),
        calibration_error=float(gaps / max(judged.sum(), 1)),
        bands=bands,
        is_multilabel=is_multilabel,
    )


def _precision_recall_f(right: Any, actual: Any, given: Any) -> Doubles:
    wholes = np.column_stack((given, actual, (actual + given) / 2))
    shares: Doubles = np.reshape(right, (-1, 1)) / np.maximum(wholes, 0.5)
    return shares


def _scores(row: Doubles, texts: Any) -> Scores:
    precision, recall, f = row.tolist()
    return Scores(precision, recall, f, int(texts))


def _bands(is_right: Mask, probabilities: Doubles) -> list[Band]:
    bins = np.minimum((probabilities * _BINS).astype(int), _BINS - 1)
    return [
        Band(float(probabilities[inside].mean()), float(is_right[inside].mean()), int(inside.sum()))
        for inside in (bins == number for number in np.unique(bins))
    ]
