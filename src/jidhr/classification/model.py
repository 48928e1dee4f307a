"""A trained model: all that is needed to classify and explain, without scikit-learn."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO, Any, NamedTuple

import numpy as np

from jidhr.classification.learners.tree import Tree
from jidhr.classification.predictors.blend import BlendPredictor
from jidhr.classification.predictors.evidence import Evidence
from jidhr.classification.predictors.terms import TermPredictor
from jidhr.classification.storage.model_file import read_model, write_model
from jidhr.classification.targets import Label
from jidhr.errors import InputError
from jidhr.features.counting import texts_of
from jidhr.features.rows import Bounds, Doubles, Mask
from jidhr.features.threads import threaded_map
from jidhr.text import batches, check_text

_SHORT_TEXT = 10_000  # characters


class Prediction(NamedTuple):
    """What a model makes of a text.

    `labels` are those that it gives, likeliest first, and `label` is the first or None. `top` has
    the likeliest labels with their probabilities, given or not, and `probability` is the highest.
    """

    label: Label | None
    probability: float
    top: list[tuple[Label, float]]
    labels: list[Label]


class Ranking(NamedTuple):
    """Predictions as arrays, with a row for each text and its likeliest labels first."""

    indexes: Bounds  # into the model's labels
    probabilities: Doubles
    is_given: Mask
    is_known: Mask  # whether the text has a word that the model knows


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """Classifies texts. Get one from `Model.load`, or as the `model_` of a fitted `Classifier`.

    If `uses_title`, it was trained on texts with their title on a line before them.
    """

    labels: list[Label]
    predictor: BlendPredictor | TermPredictor
    typical_words: list[list[str]] = field(default_factory=list)  # for each label
    settings: dict[str, Any] = field(default_factory=dict)  # the Classifier's
    shares: Doubles | None = None  # of the training texts that have each label; format 1 has none
    thresholds: Doubles | None = None  # with several labels, the probability that each one needs
    needs_label: bool = True  # whether every training text had one
    uses_title: bool = False

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Model":
        """Open a saved model. Nothing in the file is run."""
        return cls(**read_model(path))

    def save(self, target: str | os.PathLike[str] | IO[bytes]) -> None:
        """Write the model to one file, whole or not at all."""
        write_model(target, self)

    @property
    def is_multilabel(self) -> bool:
        """Whether a text may have several labels."""
        return self.thresholds is not None

    def predict(self, texts: Iterable[str]) -> tuple[Doubles, Bounds]:
        """Return the predictor's probabilities, and each text's likeliest label as an index.

        A text with no known word has the index one past the last, and no meaningful probabilities.
        """
        # Batching one short text would take as long as classifying it.
        is_one = type(texts) is list and len(texts) == 1 and type(texts[0]) is str
        if is_one and len(texts[0]) < _SHORT_TEXT:  # type: ignore[index]
            return self.predictor.predict(texts)  # type: ignore[arg-type]
        nothing = np.empty((0, len(self.labels))), np.empty(0, np.int64)
        probabilities, best = zip(nothing, *self._batches(texts), strict=True)
        return np.concatenate(probabilities), np.concatenate(best)

    def probabilities(self, texts: Iterable[str]) -> Doubles:
        """Return a row for each text, with its probability of each of `labels`.

        A text with no known word gets the labels' shares of the training texts.
        """
        return self.completed(*self.predict(texts))

    def given(self, probabilities: Doubles) -> Mask:
        """Return which labels the model gives to texts with these probabilities."""
        is_given = probabilities >= (np.inf if self.thresholds is None else self.thresholds)
        if self.needs_label:
            bare = np.flatnonzero(~is_given.any(axis=1))
            is_given[bare, probabilities[bare].argmax(axis=1)] = True
        return is_given

    def classify(
        self, texts: Iterable[str], *, top: int = 1, min_probability: float = 0.0
    ) -> list[Prediction]:
        """Label texts. One with no known word gets none, and none is under `min_probability`."""
        indexes, shares, is_given, _ = self.ranked(texts, top=top, min_probability=min_probability)
        names, found = np.array(self.labels, object)[indexes].tolist(), []
        for best, share, given in zip(names, shares.tolist(), is_given.tolist(), strict=True):
            pairs = list(zip(best, share, strict=True))
            if self.thresholds is None:
                labels = best[: given[0]]
            else:
                labels = [label for label, is_in in zip(best, given, strict=True) if is_in]
                pairs = [pair for at, pair in enumerate(pairs) if at < top or given[at]]
            found.append(Prediction(labels[0] if labels else None, share[0], pairs, labels))
        return found

    def ranked(
        self, texts: Iterable[str], *, top: int = 1, min_probability: float = 0.0
    ) -> Ranking:
        """Return `classify` as arrays of the `top` labels, or of all if a text may have several."""
        if top < 1:
            raise InputError(f"top must be at least 1, but got {top}.")
        if not 0 <= min_probability <= 1:
            raise InputError(f"min_probability must be from 0 to 1, but got {min_probability}.")
        width = len(self.labels) if self.is_multilabel else min(top, len(self.labels))
        parts = [self._rank(*part, width, min_probability) for part in self._batches(texts)]
        if len(parts) == 1:
            return parts[0]
        nothing = self._rank(*self.predict([]), width, min_probability)
        return Ranking(*map(np.concatenate, zip(nothing, *parts, strict=True)))

    def explain(self, text: str, *, limit: int = 10, label: Label | None = None) -> list[Evidence]:
        """Return the words that speak most for `label` or else the likeliest, strongest first."""
        if label is not None and label not in self.labels:
            raise InputError(f"The model has no label {label!r:.60}.")
        (best,) = self.predictor.predict([check_text(text)])[1].tolist()
        if best == len(self.labels):
            return []
        index = best if label is None else self.labels.index(label)
        return self.predictor.credits(text, index).strongest(text, limit)

    def top_words(self, limit: int = 10) -> dict[Label, list[str]]:
        """Return the words, at most 50, that best set each label's training texts apart."""
        pairs = zip(self.labels, self.typical_words, strict=True)
        return {label: words[:limit] for label, words in pairs}

    def rules(self) -> list[str]:
        """Return a C4.5 tree as rules, one for each leaf."""
        tree = getattr(self.predictor, "scorer", None)
        if not isinstance(tree, Tree):
            raise InputError("Only a model that was trained with the learner c45 has rules.")
        return list(tree.rules(self.labels))

    def _batches(self, texts: Iterable[str]) -> Iterator[tuple[Doubles, Bounds]]:
        mapper = threaded_map if self.predictor.is_threadsafe else map
        return mapper(self.predictor.predict, batches(texts_of(texts)))

    def completed(self, probabilities: Doubles, best: Bounds) -> Doubles:
        """Fill in, and return, the probabilities that `predict` gave for unknown texts."""
        (unknown,) = (best == len(self.labels)).nonzero()
        if len(unknown) and self.shares is not None:
            probabilities[unknown] = self.shares
        elif len(unknown):  # A model of format 1 only breaks the tie.
            even = 1 / len(self.labels)
            probabilities[unknown] = even + (probabilities[unknown] - even) * 1e-6
        return probabilities

    def _rank(self, probabilities: Doubles, best: Bounds, width: int, least: float) -> Ranking:
        probabilities, is_known = self.completed(probabilities, best), best < len(self.labels)
        if width == 1:
            order = probabilities.argmax(axis=1)[:, None]
        else:
            order = np.argsort(-probabilities, axis=1, kind="stable")[:, :width].copy()
        places = np.arange(len(order))[:, None], order
        shares = probabilities[places]
        is_given = (
            self.given(probabilities)[places] if self.is_multilabel else np.arange(width) == 0
        )
        return Ranking(order, shares, is_given & is_known[:, None] & (shares >= least), is_known)
