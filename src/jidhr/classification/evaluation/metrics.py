"""Precision, recall, F and calibration of predictions. All are shares from 0 to 1."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from jidhr.classification.labels import Label
from jidhr.features.rows import Doubles, Ints, Mask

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
    """`confusion[i][j]` counts the texts of the `i`th of `labels` that were given the `j`th."""

    accuracy: float
    macro: Scores  # every label weighs the same
    weighted: Scores  # every text weighs the same
    labels: dict[Label, Scores]
    confusion: list[list[int]]
    calibration_error: float
    bands: list[Band]


def measure(labels: list[Label], truths: Ints, guesses: Ints, probabilities: Doubles) -> Metrics:
    """Score guesses, as indexes into `labels`. A label that is in neither array is left out."""
    confusion = np.zeros((len(labels), len(labels)), np.int64)
    np.add.at(confusion, (truths, guesses), 1)
    met = np.union1d(truths, guesses)
    confusion = confusion[np.ix_(met, met)]
    right, actual, given = confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)
    table = np.column_stack(
        (right / np.maximum(given, 1), right / np.maximum(actual, 1), 2 * right / (actual + given))
    )
    bands = _bands(truths == guesses, probabilities)
    gaps = sum(abs(band.probability - band.accuracy) * band.texts for band in bands)
    return Metrics(
        accuracy=float(right.sum() / len(truths)),
        macro=_scores(table.mean(axis=0), len(truths)),
        weighted=_scores(actual @ table / len(truths), len(truths)),
        labels={labels[i]: _scores(table[row], actual[row]) for row, i in enumerate(met)},
        confusion=confusion.tolist(),
        calibration_error=gaps / len(truths),
        bands=bands,
    )


def _scores(row: Doubles, texts: Any) -> Scores:
    precision, recall, f = row.tolist()
    return Scores(precision, recall, f, int(texts))


def _bands(is_right: Mask, probabilities: Doubles) -> list[Band]:
    bins = np.minimum((probabilities * _BINS).astype(int), _BINS - 1)
    return [
        Band(float(probabilities[inside].mean()), float(is_right[inside].mean()), int(inside.sum()))
        for inside in (bins == number for number in np.unique(bins))
    ]
