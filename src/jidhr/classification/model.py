"""A trained model: all that is needed to classify and explain, without scikit-learn."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO, Any, NamedTuple, Protocol

import numpy as np

from jidhr.classification.labels import Label
from jidhr.classification.learners.linear import Linear
from jidhr.classification.learners.tree import Tree
from jidhr.classification.storage.model_file import read_model, write_model
from jidhr.errors import InputError
from jidhr.features.counting import texts_of
from jidhr.features.rows import Bounds, Doubles, Mask, Rows, spans
from jidhr.features.table import FeatureTable
from jidhr.features.threads import threaded_map
from jidhr.text import batches, check_text


class Prediction(NamedTuple):
    """A text's label, which is None when in doubt, and its likeliest labels, best first."""

    label: Label | None
    probability: float
    top: list[tuple[Label, float]]


class Evidence(NamedTuple):
    """A word where it first occurs, as written, and how strongly it speaks for the label."""

    text: str
    start: int
    end: int
    weight: float


class Features(Protocol):
    """A fixed table of words, or a vocabulary that runs the user's own stemmer."""

    def for_texts(self, texts: list[str]) -> FeatureTable: ...


class Scorer(Protocol):
    """What a learner has learned."""

    def probabilities(self, rows: Rows) -> Doubles: ...

    def credit(self, row: Rows, label: int) -> Doubles: ...


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """Classifies texts. Get one from `Model.load`, or as the `model_` of a fitted `Classifier`."""

    labels: list[Label]
    features: Features
    scorer: Scorer
    typical_words: list[list[str]]  # for each label
    settings: dict[str, Any]  # the Classifier's

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Model":
        """Open a saved model. Nothing in the file is run."""
        return cls(*read_model(path))

    def save(self, target: str | os.PathLike[str] | IO[bytes]) -> None:
        """Write the model to one file, whole or not at all."""
        write_model(
            target, self.labels, self.features, self.scorer, self.typical_words, self.settings
        )

    def probabilities(self, texts: Iterable[str]) -> Doubles:
        """Return a row for each text, with its probability of each of `labels`."""
        if type(texts) is list and len(texts) == 1 and type(texts[0]) is str:
            return self._score([check_text(texts[0])])[
                1
            ]  # Batching would take a fifth of the time.
        parts = [probabilities for _, probabilities in self._scored(texts)]
        return np.concatenate([np.empty((0, len(self.labels))), *parts])

    def classify(
        self, texts: Iterable[str], *, top: int = 1, min_probability: float = 0.0
    ) -> list[Prediction]:
        """Label texts. One with no known word, or under `min_probability`, gets the label None."""
        indexes, shares, is_sure = self.ranked(texts, top=top, min_probability=min_probability)
        columns = np.array(self.labels, object)[indexes].tolist(), shares.tolist(), is_sure.tolist()
        return [
            Prediction(best[0] if sure else None, share[0], list(zip(best, share, strict=True)))
            for best, share, sure in zip(*columns, strict=True)
        ]

    def ranked(
        self, texts: Iterable[str], *, top: int = 1, min_probability: float = 0.0
    ) -> tuple[Bounds, Doubles, Mask]:
        """Return `classify` as arrays: indexes into `labels`, probabilities, and which are sure."""
        if top < 1:
            raise InputError(f"top must be at least 1, but got {top}.")
        if not 0 <= min_probability <= 1:
            raise InputError(f"min_probability must be from 0 to 1, but got {min_probability}.")
        shape = 0, min(top, len(self.labels))
        parts = [(np.empty(shape, np.int64), np.empty(shape), np.empty(0, bool))]
        for rows, probabilities in self._scored(texts):
            order = np.argsort(-probabilities, axis=1, kind="stable")[:, :top].copy()
            shares = np.take_along_axis(probabilities, order, axis=1)
            parts.append((order, shares, (rows.lengths > 0) & (shares[:, 0] >= min_probability)))
        order, shares, is_sure = map(np.concatenate, zip(*parts, strict=True))
        return order, shares, is_sure

    def explain(self, text: str, *, limit: int = 10) -> list[Evidence]:
        """Return the words of `text` that speak most for its predicted label, strongest first."""
        table = self.features.for_texts([check_text(text)])
        row, tokens = table.rows([text]), table.counter.scan([text])
        credit = self.scorer.credit(row, int(self.scorer.probabilities(row).argmax()))
        words, firsts, counts = np.unique(
            table.words.find(tokens.words), return_index=True, return_counts=True
        )
        words, firsts, counts = words[words >= 0], firsts[words >= 0], counts[words >= 0]

        # Words that share a feature share its credit, by how often each occurs.
        lengths = table.word_bounds[words + 1] - table.word_bounds[words]
        owners = np.arange(len(words)).repeat(lengths)
        features = table.word_features[spans(table.word_bounds[words], lengths)]
        order = row.columns.argsort()
        entries = order[row.columns.searchsorted(features, sorter=order)]
        shares = counts[owners] / np.bincount(entries, counts[owners])[entries]
        weights = np.bincount(owners, credit[entries] * shares, len(words))

        best = np.lexsort((firsts, -weights))[: max(limit, 0)]
        best = best[weights[best] > 0]
        starts, ends = tokens.starts[firsts[best]].tolist(), tokens.ends[firsts[best]].tolist()
        found = zip(starts, ends, weights[best].tolist(), strict=True)
        return [Evidence(text[start:end], start, end, weight) for start, end, weight in found]

    def top_words(self, limit: int = 10) -> dict[Label, list[str]]:
        """Return the words, at most 50, that best set each label's training texts apart."""
        pairs = zip(self.labels, self.typical_words, strict=True)
        return {label: words[:limit] for label, words in pairs}

    def rules(self) -> list[str]:
        """Return a C4.5 tree as rules, one for each leaf."""
        if not isinstance(self.scorer, Tree):
            raise InputError("Only a model that was trained with the learner c45 has rules.")
        return list(self.scorer.rules(self.labels))

    def _scored(self, texts: Iterable[str]) -> Iterator[tuple[Rows, Doubles]]:
        parts = batches(texts_of(texts))
        if isinstance(self.features, FeatureTable) and isinstance(self.scorer, (Linear, Tree)):
            return threaded_map(self._score, parts)
        return map(self._score, parts)  # The user's own code may not be safe in threads.

    def _score(self, batch: list[str]) -> tuple[Rows, Doubles]:
        rows = self.features.for_texts(batch).rows(batch)
        return rows, probabilities_of(rows, self.scorer)


def probabilities_of(rows: Rows, scorer: Scorer) -> Doubles:
    """Return a scorer's probabilities. For a text with no known word it only breaks the tie."""
    probabilities = scorer.probabilities(rows)
    if (rows.height > 1 or not len(rows.columns)) and not (lengths := rows.lengths).all():
        even = 1 / probabilities.shape[1]
        probabilities[lengths == 0] = even + (probabilities[lengths == 0] - even) * 1e-6
    return probabilities
