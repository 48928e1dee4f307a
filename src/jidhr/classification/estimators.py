"""`Vectorizer` and `Classifier`, which follow scikit-learn's conventions."""

import os
from collections.abc import Iterable
from typing import IO, Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.exceptions import NotFittedError

from jidhr.classification.labels import Label, Labelled, label_array
from jidhr.classification.model import Evidence, Model, Prediction
from jidhr.classification.training import TrainingSet, check_learner
from jidhr.errors import InputError, JidhrError
from jidhr.features.recipe import BLEND, Recipe, StemmerSetting
from jidhr.features.rows import Doubles, Rows
from jidhr.features.selection import check_select
from jidhr.features.vocabulary import learn_vocabulary
from jidhr.records import Document
from jidhr.stemmers import Stemmer
from jidhr.text import StopWordSetting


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

    `stemmer` is a method's name, a `Stemmer`, a function of a word, or "blend" for the features of
    the default `Classifier`. `select` keeps that many terms, by χ² against the labels.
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
            training = TrainingSet(recipe, counts, y)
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

    The default blends words, stems and roots. Any other `stemmer` gives plain TF-IDF of its terms.
    `select` keeps that many features, by χ². `learner` is "svm", "c45" or any estimator.
    """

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
        """Learn from texts and their labels `y`. The texts are read first, once, and not kept."""
        check_select(self.select)
        check_learner(self.learner)
        recipe = Recipe(self.stemmer, self.stop_words)
        training = TrainingSet(recipe, recipe.counter.count(X), y)
        return self._adopt(training.model(self.select, self.learner, self._settings()))

    def fit_documents(self, documents: Iterable[Document]) -> Self:
        """Learn from a stream of documents. `counts_` says how many were used and passed over."""
        labelled = Labelled(documents)
        self.fit(iter(labelled), labelled.labels)
        self.counts_ = labelled.counts
        return self

    def predict(self, X: Iterable[str]) -> NDArray[Any]:
        """Return each text's likeliest label."""
        best = self._model.probabilities(X).argmax(axis=1)
        return self.classes_[best]  # type: ignore[no-any-return]

    def predict_proba(self, X: Iterable[str]) -> Doubles:
        """Return a row for each text, with its probability of each of `classes_`."""
        return self._model.probabilities(X)

    def classify(
        self, texts: Iterable[str], *, top: int = 1, min_probability: float = 0.0
    ) -> list[Prediction]:
        """Label texts. One with no known word, or under `min_probability`, gets the label None."""
        return self._model.classify(texts, top=top, min_probability=min_probability)

    def explain(self, text: str, *, limit: int = 10) -> list[Evidence]:
        """Return the words of `text` that speak most for its predicted label, strongest first."""
        return self._model.explain(text, limit=limit)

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
        known = cls().get_params().keys() & model.settings.keys()
        return cls(**{name: model.settings[name] for name in known})._adopt(model)

    @property
    def _model(self) -> Model:
        model: Model = self._fitted("model_")
        return model

    def _adopt(self, model: Model) -> Self:
        self.model_, self.classes_ = model, label_array(model.labels)
        return self

    def _settings(self) -> dict[str, Any]:
        """Return the parameters as JSON can hold them."""
        stop_words = self.stop_words
        return {
            "stemmer": self.stemmer.method if isinstance(self.stemmer, Stemmer) else self.stemmer,
            "stop_words": sorted(stop_words) if isinstance(stop_words, Iterable) else stop_words,
            "select": None if self.select is None else int(self.select),
            "learner": self.learner,
        }
