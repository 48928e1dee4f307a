"""Any scikit-learn classifier as the learner."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit, softmax
from sklearn.base import clone
from sklearn.multiclass import OneVsRestClassifier
from sklearn.utils import get_tags

from jidhr.classification.targets import Targets
from jidhr.features.rows import Doubles, Ints, Rows

_MOST_EXPLAINED = 500


def _input(estimator: Any, rows: Rows, width: int) -> Any:
    matrix = rows.matrix(width).astype(float).sorted_indices()
    return matrix if get_tags(estimator).input_tags.sparse else matrix.toarray()


@dataclass(frozen=True, eq=False)
class OutsideLearner:
    """A fitted estimator, which sees `columns` of the `width` features."""

    estimator: Any
    columns: Ints
    width: int

    @classmethod
    def fit(
        cls, estimator: Any, rows: Rows, targets: Targets, columns: Ints, width: int
    ) -> "OutsideLearner":
        """Fit a copy of `estimator` on rows that are already narrowed to `columns`."""
        truths: Any = targets.rows.columns
        if targets.is_multilabel:
            estimator, truths = (
                OneVsRestClassifier(estimator),
                targets.matrix(np.arange(len(targets))),
            )
        fitted = clone(estimator).fit(_input(estimator, rows, len(columns)), truths)
        return cls(fitted, columns, width)

    def probabilities(self, rows: Rows) -> Doubles:
        """Return the estimator's probabilities, or else a softmax of its scores or its votes."""
        estimator = self.estimator
        matrix = _input(estimator, rows.narrowed(self.columns, self.width), len(self.columns))
        if hasattr(estimator, "predict_proba"):
            return np.asarray(estimator.predict_proba(matrix), float)
        if hasattr(estimator, "decision_function"):
            scores = estimator.decision_function(matrix)
            if getattr(estimator, "multilabel_", False):
                return np.asarray(expit(scores))
            scores = np.column_stack((-scores, scores)) if scores.ndim == 1 else scores
            return np.asarray(softmax(scores, axis=1))
        return np.asarray(estimator.predict(matrix)[:, None] == estimator.classes_, float)

    def credit(self, row: Rows, label: int) -> Doubles:
        """Return how far a label's probability falls without each of one row's largest entries."""
        seen = np.flatnonzero(np.isin(row.columns, self.columns))
        tried = seen[np.argsort(-row.values[seen], kind="stable")[:_MOST_EXPLAINED]]
        copies = row.take(np.zeros(len(tried) + 1, np.intp))
        copies.values[copies.bounds[1:-1] + tried] = 0
        probabilities = self.probabilities(copies)[:, label]
        credit = np.zeros(len(row.columns))
        credit[tried] = probabilities[0] - probabilities[1:]
        return credit
