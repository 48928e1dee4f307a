"""From labelled texts to a model, in stages that several models can share."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from jidhr.classification.labels import number_labels
from jidhr.classification.learners.c45 import fit_c45
from jidhr.classification.learners.calibration import fit_linear
from jidhr.classification.learners.outside import OutsideLearner
from jidhr.classification.model import Features, Model, Scorer
from jidhr.errors import InputError
from jidhr.features.counting import WordCounts
from jidhr.features.recipe import Recipe
from jidhr.features.rows import Ints
from jidhr.features.selection import rank_features, signed_chi_squares
from jidhr.features.vocabulary import learn_vocabulary

LEARNERS = ("svm", "c45")
_MOST_WEIGHTS = 1 << 26  # features times labels, which keeps a model's weights within 256 MB
_TYPICAL_WORDS = 50


def check_learner(learner: Any) -> None:
    """Refuse a learner that is neither one of ours nor an estimator."""
    is_estimator = hasattr(learner, "fit") and not isinstance(learner, type)
    if not is_estimator and learner not in LEARNERS:
        raise InputError(
            f"There is no learner {learner!r}. Choose svm, c45 or a scikit-learn classifier."
        )


class TrainingSet:
    """Labelled texts as rows of features. Making one empties `counts`."""

    def __init__(self, recipe: Recipe, counts: WordCounts, labels: Iterable[Any]) -> None:
        self.labels, self.targets = number_labels(labels)
        if counts.height != len(self.targets):
            raise InputError(f"There are {counts.height:,} texts but {len(self.targets):,} labels.")
        self._mean_length = counts.mean_length
        self._word_uses = sum(
            np.bincount(chunk.columns, minlength=len(counts.table)) for chunk in counts.chunks
        )
        self.vocabulary, self._table, self.rows = learn_vocabulary(
            recipe, counts, most=_MOST_WEIGHTS // len(self.labels)
        )

    def columns(self, select: int | None) -> Ints:
        """Return the `select` features with the highest χ², or all of them, in ascending order."""
        if select is None:
            return np.arange(self.vocabulary.width, dtype=np.int32)
        return np.sort(self._ranking[:select])

    def model(self, select: int | None, learner: Any, settings: dict[str, Any]) -> Model:
        """Return what a learner makes of the `select` best features."""
        scorer = self.scorer(select, learner)
        return Model(self.labels, self.features, scorer, self._typical_words(), settings)

    @cached_property
    def features(self) -> Features:
        """How a model finds features: in a fixed table, unless the stemmer is the user's own."""
        if self.vocabulary.recipe.is_users_code:
            return self.vocabulary
        return self.vocabulary.frozen(self._table)

    def scorer(self, select: int | None, learner: Any) -> Scorer:
        """Fit a learner. Its scorer takes rows of all the features."""
        columns, width = self.columns(select), self.vocabulary.width
        if learner == "svm":
            is_kept = np.bincount(columns, minlength=width) > 0
            return fit_linear(self.rows, self.targets, is_kept, self._mean_length)
        rows = self.rows.narrowed(columns, width)
        if learner == "c45":
            return fit_c45(rows, self.targets, columns, self.vocabulary.names())
        return OutsideLearner.fit(learner, rows, self.targets, columns, width)

    @cached_property
    def _ranking(self) -> Ints:
        return rank_features(self.rows, self.targets, self.vocabulary.width)

    def _typical_words(self) -> list[list[str]]:
        """Return each label's terms of highest χ², each as the commonest word that gives it."""
        table, width = self._table, self.vocabulary.width
        owners = np.arange(len(table.words)).repeat(np.diff(table.word_bounds))
        best = np.zeros(width, np.int64)  # a word's uses, then its id, in one number
        np.maximum.at(best, table.word_features, np.take(self._word_uses, owners) << 32 | owners)
        is_shown = table.blocks == 0
        typical = []
        for scores in signed_chi_squares(self.rows, self.targets, width):
            found = np.flatnonzero(is_shown & (scores > 0))
            found = found[np.argsort(-scores[found], kind="stable")[:_TYPICAL_WORDS]]
            typical.append(table.words.words[best[found] & 0xFFFFFFFF].tolist())
        return typical
