"""From labelled texts to a model, in stages that several models can share."""

from functools import cached_property
from typing import Any

import numpy as np

from jidhr.classification.learners.c45 import fit_c45
from jidhr.classification.learners.held_out import fit_linear
from jidhr.classification.learners.linear import Linear
from jidhr.classification.learners.outside import OutsideLearner
from jidhr.classification.model import Model
from jidhr.classification.predictors.blend import BlendPredictor
from jidhr.classification.predictors.terms import Features, Scorer, TermPredictor
from jidhr.classification.targets import Targets
from jidhr.errors import InputError
from jidhr.features.blend.reading import MarkedTexts
from jidhr.features.blend.training import Blend
from jidhr.features.counting import WordCounts
from jidhr.features.design import Design
from jidhr.features.recipe import BLEND, Recipe, StemmerSetting
from jidhr.features.rows import Doubles, Ints, Rows
from jidhr.features.selection import rank_features, signed_chi_squares
from jidhr.features.terms import commonest
from jidhr.features.vocabulary import learn_vocabulary
from jidhr.text import Words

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


def is_default(stemmer: StemmerSetting, select: int | None, learner: Any) -> bool:
    """Return whether some settings ask for the default's features, and not for TF-IDF."""
    return stemmer == BLEND and select is None and learner == "svm"


def blend_of(texts: MarkedTexts, targets: Targets) -> Blend:
    """Return the default's features of labelled texts. This empties `texts`."""
    _check_counts(texts.height, targets)
    return Blend(texts, most=_MOST_WEIGHTS // len(targets.labels))


def default_model(texts: MarkedTexts, targets: Targets) -> Model:
    """Fit the default. This empties `texts`."""
    blend = blend_of(texts, targets)
    typical = _typical_words(*blend.stem_counts(), targets)
    weights, calibration, negation, thresholds = fit_linear(blend.design, targets)
    predictor = BlendPredictor(*blend.table(weights, negation), calibration)
    return _model(targets, predictor, typical, thresholds)


class TrainingSet:
    """Labelled texts as rows of TF-IDF. Making one empties `counts`."""

    def __init__(self, recipe: Recipe, counts: WordCounts, targets: Targets) -> None:
        _check_counts(counts.height, targets)
        self.targets = targets
        self._word_uses = sum(
            np.bincount(chunk.columns, minlength=len(counts.table)) for chunk in counts.chunks
        )
        self.vocabulary, self._table, self.rows = learn_vocabulary(
            recipe, counts, most=_MOST_WEIGHTS // len(targets.labels)
        )

    def columns(self, select: int | None) -> Ints:
        """Return the `select` features with the highest χ², or all of them, in ascending order."""
        if select is None:
            return np.arange(self.vocabulary.width, dtype=np.int32)
        return np.sort(self._ranking[:select])

    def model(self, select: int | None, learner: Any) -> Model:
        """Return what a learner makes of the `select` best features."""
        scorer, thresholds = self.scorer(select, learner)
        predictor = TermPredictor(self._features, scorer)
        return _model(self.targets, predictor, self._typical_words, thresholds)

    def scorer(self, select: int | None, learner: Any) -> tuple[Scorer, Doubles | None]:
        """Fit a learner. Return a scorer of rows of all the features, and any thresholds."""
        columns, width, targets = self.columns(select), self.vocabulary.width, self.targets
        if learner == "svm":
            fitted = fit_linear(Design.of(self.rows, columns, width), targets)
            weights = np.ascontiguousarray(fitted.weights[:, : len(targets.labels)])
            return Linear(weights, fitted.calibration), fitted.thresholds
        rows = self.rows.narrowed(columns, width)
        if learner != "c45":
            thresholds = np.full(len(targets.labels), 0.5) if targets.is_multilabel else None
            return OutsideLearner.fit(learner, rows, targets, columns, width), thresholds
        if targets.is_multilabel:
            raise InputError(
                "A C4.5 tree gives one label a text: for several, use the learner svm."
            )
        return fit_c45(rows, targets.rows.columns, columns, self.vocabulary.names()), None

    @cached_property
    def _features(self) -> Features:
        """How a model finds features: in a fixed table, unless the stemmer is the user's own."""
        if self.vocabulary.recipe.is_users_code:
            return self.vocabulary
        return self.vocabulary.frozen(self._table)

    @cached_property
    def _ranking(self) -> Ints:
        return rank_features(self.rows, self.targets.members, self.vocabulary.width)

    @cached_property
    def _typical_words(self) -> list[list[str]]:
        table, shown = self._table, len(self.vocabulary.terms[0])
        owners = np.arange(len(table.words)).repeat(np.diff(table.word_bounds))
        written = commonest(table.word_features, owners, self._word_uses, len(table.idf))[:shown]
        rows = self.rows.narrowed(np.arange(shown, dtype=np.int32), len(table.idf))
        return _typical_words(rows, table.words.words[written], self.targets)


def _check_counts(texts: int, targets: Targets) -> None:
    if texts != len(targets):
        raise InputError(f"There are {texts:,} texts but {len(targets):,} labels.")


def _model(
    targets: Targets,
    predictor: BlendPredictor | TermPredictor,
    typical_words: list[list[str]],
    thresholds: Doubles | None,
) -> Model:
    needs_label = bool(targets.rows.lengths.all())
    return Model(
        targets.labels, predictor, typical_words, {}, targets.shares, thresholds, needs_label
    )


def _typical_words(rows: Rows, written: Words, targets: Targets) -> list[list[str]]:
    """Return each label's terms of highest χ², as they are `written`."""
    typical = []
    for scores in signed_chi_squares(rows, targets.members, len(written)):
        found = np.flatnonzero(scores > 0)
        typical.append(
            written[found[np.argsort(-scores[found], kind="stable")[:_TYPICAL_WORDS]]].tolist()
        )
    return typical
