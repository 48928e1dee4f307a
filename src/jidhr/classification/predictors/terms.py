"""Predictions from TF-IDF of a text's terms, by any learner."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from jidhr.classification.learners.linear import Linear
from jidhr.classification.learners.tree import Tree
from jidhr.classification.predictors.evidence import Credits
from jidhr.features.rows import Bounds, Doubles, Rows, spans
from jidhr.features.table import FeatureTable


class Features(Protocol):
    """A fixed table of words, or a vocabulary that runs the user's own stemmer."""

    def for_texts(self, texts: list[str]) -> FeatureTable: ...


class Scorer(Protocol):
    """What a learner has learned."""

    def probabilities(self, rows: Rows) -> Doubles: ...

    def credit(self, row: Rows, label: int) -> Doubles: ...


@dataclass(frozen=True, eq=False)
class TermPredictor:
    """Finds a text's features, and has a scorer judge them."""

    features: Features
    scorer: Scorer

    @property
    def is_threadsafe(self) -> bool:
        """Whether none of this is the user's own code."""
        return isinstance(self.features, FeatureTable) and isinstance(self.scorer, Linear | Tree)

    def predict(self, texts: list[str]) -> tuple[Doubles, Bounds]:
        """Return the texts' probabilities, and each one's likeliest label, or one past the last."""
        rows = self.features.for_texts(texts).rows(texts)
        probabilities = self.scorer.probabilities(rows)
        best = probabilities.argmax(axis=1)
        best[rows.lengths == 0] = probabilities.shape[1]
        return probabilities, best

    def credits(self, text: str, label: int) -> Credits:
        """Return how far each word speaks for a label."""
        table = self.features.for_texts([text])
        row, tokens = table.rows([text]), table.counter.scan([text])
        credit = self.scorer.credit(row, label)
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
        return Credits(tokens.starts[firsts], tokens.ends[firsts], weights)
