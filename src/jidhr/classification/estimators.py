"""`Vectorizer` and `Classifier`, which follow scikit-learn's conventions."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import pairwise
from typing import IO, Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.exceptions import NotFittedError

from jidhr.classification.labels import Labelled, read_cells
from jidhr.classification.model import Model, Prediction
from jidhr.classification.predictors.evidence import Evidence
from jidhr.classification.targets import (
    Label,
    flattened,
    is_indicator_matrix,
    label_array,
    number_labels,
)
from jidhr.classification.training import TrainingSet, check_learner, default_model, is_default
from jidhr.errors import InputError, JidhrError, StorageError
from jidhr.features.blend.reading import read_texts
from jidhr.features.recipe import BLEND, Recipe, StemmerSetting
from jidhr.features.rows import Doubles, Rows
from jidhr.features.selection import check_select
from jidhr.features.vocabulary import learn_vocabulary
from jidhr.records import Document
from jidhr.stemmers import Stemmer
from jidhr.text import StopWordSetting

_STEMMER_SETTINGS = "method", "stop_words", "roots", "k", "words"


class UnfittedError(JidhrError, NotFittedError):  # type: ignore[misc]
    """An estimator was used before it was fitted."""


class _TextEstimator(BaseEstimator):  # type: ignore[misc]
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _fitted(self, name: str) -> Any:
        if name not in vars(self):
            raise UnfittedError(f"This {type(self).__name__} is not fitted yet: call fit first.")
        return vars(self)[name]


class Vectorizer(TransformerMixin, _TextEstimator):  # type: ignore[misc]
    """Turns texts into a sparse matrix of TF-IDF weights, each row of unit length.

    `stemmer` is a method's name, a `Stemmer`, a function of a word, or "blend" for stems, words and
    roots together. `select` keeps that many terms, by χ² against the labels.
    """

    def __init__(
        self,
        stemmer: StemmerSetting = "stem",
        *,
        stop_words: StopWordSetting | None = None,
        select: int | None = None,
    ) -> None:
        self.stemmer = stemmer
        self.stop_words = stop_words
        self.select = select

    def fit(self, X: Iterable[str], y: Iterable[Any] | None = None) -> Self:
        """Learn the terms and their weights. Only `select` needs the labels `y`."""
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: Iterable[str], y: Iterable[Any] | None = None) -> Any:
        """Fit, and return the matrix of the same texts, which are read once."""
        check_select(self.select)
        recipe = Recipe(self.stemmer, self.stop_words)
        counts = recipe.counter.count(X)
        if self.select is None:
            self.vocabulary_, _, rows = learn_vocabulary(recipe, counts)
            self.columns_ = np.arange(self.vocabulary_.width, dtype=np.int32)
        elif y is None:
            raise InputError("select needs the texts' labels: call fit(texts, labels).")
        else:
            training = TrainingSet(recipe, counts, number_labels(y))
            self.vocabulary_, rows = training.vocabulary, training.rows
            self.columns_ = training.columns(self.select)
        return self._matrix(rows)

    def transform(self, X: Iterable[str]) -> Any:
        """Return a row for each text. Words that were not seen in `fit` are stemmed too."""
        vocabulary = self._fitted("vocabulary_")
        counts = vocabulary.recipe.counter.count(X)
        table = vocabulary.table(counts.table)
        return self._matrix(Rows.stacked([table.weigh(*chunk) for chunk in counts.chunks]))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """Return the term of each column."""
        names: NDArray[np.object_] = np.array(self._fitted("vocabulary_").names(), object)
        return names[self.columns_]

    def _matrix(self, rows: Rows) -> Any:
        return rows.narrowed(self.columns_, self.vocabulary_.width).matrix(len(self.columns_))


class Classifier(ClassifierMixin, _TextEstimator):  # type: ignore[misc]
    """Sorts texts into the categories of the examples that it was fitted on.

    The default needs no settings. Any of `stemmer`, `select` and `learner` turns it into TF-IDF of
    the stemmer's terms, of which `select` are kept by χ². `learner` is "svm", "c45" or any
    estimator. A text may have one label, or a list of them.
    """

    _answers: NDArray[Any] | None = (
        None  # `classes_` and then the commonest, if that is all it takes
    )

    def __init__(
        self,
        stemmer: StemmerSetting = BLEND,
        *,
        stop_words: StopWordSetting | None = None,
        select: int | None = None,
        learner: Any = "svm",
    ) -> None:
        self.stemmer = stemmer
        self.stop_words = stop_words
        self.select = select
        self.learner = learner

    def fit(self, X: Iterable[str], y: Iterable[Any]) -> Self:
        """Learn from the texts `X`, which are read once and not kept, and their labels `y`.

        For several labels a text, `y` has a list for each, or is a matrix of 0 and 1.
        """
        return self._fit(X, lambda: y)

    def fit_documents(self, documents: Iterable[Document], *, separator: str | None = None) -> Self:
        """Learn from a stream of documents, with their titles. `counts_` says how many were used.

        `separator` stands between a document's labels, and "" keeps each whole. By default the
        labels show whether their commas part them.
        """
        labelled = Labelled(documents)
        self._fit(iter(labelled), lambda: read_cells(labelled.cells, separator))
        self.counts_ = labelled.counts
        return self._adopt(replace(self.model_, uses_title=labelled.has_titles))

    def predict(self, X: Iterable[str]) -> Any:
        """Return each text's likeliest label, or the commonest if it has no known word.

        After training on lists of labels this gives a list for each text, likeliest first, and
        after training on a matrix it gives a matrix.
        """
        if self._answers is not None:
            return self._answers[self.model_.predict(X)[1]]
        model = self._model
        probabilities = model.probabilities(X)
        if not model.is_multilabel:
            return self.classes_[probabilities.argmax(axis=1)]
        is_given = model.given(probabilities)
        if model.settings.get("gives_matrix"):
            return is_given.astype(int)
        texts, labels = is_given.nonzero()
        names = self.classes_[labels[np.lexsort((-probabilities[is_given], texts))]].tolist()
        return [names[a:b] for a, b in pairwise([0, *is_given.sum(axis=1).cumsum().tolist()])]

    def score(self, X: Iterable[str], y: Any, sample_weight: Any = None) -> float:
        """Return the share of the texts that get exactly their label, or their set of labels."""
        if not self._model.is_multilabel or is_indicator_matrix(y):
            return float(super().score(X, y, sample_weight))
        given, lengths, _ = flattened(y)
        truths = (set(given[a:b]) for a, b in pairwise([0, *lengths.cumsum()]))
        is_right = [
            set(guess) == truth for guess, truth in zip(self.predict(X), truths, strict=True)
        ]
        return float(np.average(is_right, weights=sample_weight))

    def predict_proba(self, X: Iterable[str]) -> Doubles:
        """Return a row for each text, with its probability of each of `classes_`."""
        return self._model.probabilities(X)

    def classify(
        self, texts: Iterable[str], *, top: int = 1, min_probability: float = 0.0
    ) -> list[Prediction]:
        """Label texts. One with no known word gets none, and none is under `min_probability`."""
        return self._model.classify(texts, top=top, min_probability=min_probability)

    def explain(self, text: str, *, limit: int = 10, label: Label | None = None) -> list[Evidence]:
        """Return the words that speak most for `label` or else the likeliest, strongest first."""
        return self._model.explain(text, limit=limit, label=label)

    def top_words(self, limit: int = 10) -> dict[Label, list[str]]:
        """Return the words, at most 50, that best set each label's training texts apart."""
        return self._model.top_words(limit)

    def rules(self) -> list[str]:
        """Return a C4.5 tree as rules, one for each leaf."""
        return self._model.rules()

    def save(self, target: str | os.PathLike[str] | IO[bytes]) -> None:
        """Write the model to one file, whole or not at all."""
        self._model.save(target)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Open a saved model. Nothing in the file is run."""
        model = Model.load(path)
        settings = {
            name: model.settings[name] for name in cls().get_params().keys() & model.settings
        }
        if isinstance(settings.get("stemmer"), dict):
            try:
                settings["stemmer"] = Stemmer(**settings["stemmer"])
            except (TypeError, InputError) as error:
                raise StorageError(f"{path} is damaged: its stemmer cannot be made.") from error
        return cls(**settings)._adopt(model)

    @property
    def _model(self) -> Model:
        model: Model = self._fitted("model_")
        return model

    def _fit(self, texts: Iterable[str], labels: Callable[[], Iterable[Any]]) -> Self:
        """Fit on texts, and on labels that may be known only once the texts have been read."""
        check_select(self.select)
        check_learner(self.learner)
        if is_default(self.stemmer, self.select, self.learner):
            model = default_model(read_texts(texts, self.stop_words), number_labels(y := labels()))
        else:
            recipe = Recipe(self.stemmer, self.stop_words)
            training = TrainingSet(
                recipe, recipe.counter.count(texts), number_labels(y := labels())
            )
            model = training.model(self.select, self.learner)
        settings = self._settings() | {"gives_matrix": is_indicator_matrix(y)}
        return self._adopt(replace(model, settings=settings))

    def _adopt(self, model: Model) -> Self:
        self.model_, self.classes_, self._answers = model, label_array(model.labels), None
        if model.shares is not None and not model.is_multilabel:
            self._answers = label_array([*model.labels, model.labels[model.shares.argmax()]])
        return self

    def _settings(self) -> dict[str, Any]:
        """Return the parameters as JSON can hold them."""
        stemmer: Any = self.stemmer
        if isinstance(stemmer, Stemmer):
            stemmer = {name: getattr(stemmer, name) for name in _STEMMER_SETTINGS}
        stop_words = self.stop_words
        return {
            "stemmer": stemmer,
            "stop_words": sorted(stop_words) if isinstance(stop_words, Iterable) else stop_words,
            "select": None if self.select is None else int(self.select),
            "learner": self.learner,
        }
