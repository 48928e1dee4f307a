"""The columns that stemming and classifying add to a row."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from jidhr.classification import Model
    from jidhr.stemmers import Stemmer


@dataclass(frozen=True)
class Stemming:
    """Adds a text's terms, with spaces between them."""

    stemmer: "Stemmer"

    @property
    def columns(self) -> dict[str, type]:
        return {"terms": str}

    def __call__(self, texts: list[str]) -> list[list[Any]]:
        return [self.stemmer.lines(texts)]


@dataclass(frozen=True)
class Classifying:
    """Adds a text's likeliest labels. A text with no word that the model knows gets none.

    Several labels share the cell `predicted`, as their probabilities share `probability`.
    """

    model: "Model"
    top: int
    min_probability: float
    explain: bool

    def __post_init__(self) -> None:
        # The model checks the settings, before any file is read.
        self.model.ranked([], top=self.top, min_probability=self.min_probability)

    @property
    def columns(self) -> dict[str, type]:
        is_multilabel = self.model.is_multilabel
        columns: dict[str, type] = {
            "predicted": str,
            "probability": str if is_multilabel else float,
        }
        for rank in self._ranks:
            columns |= {f"predicted_{rank}": str, f"probability_{rank}": float}
        return columns | ({"explanation": str} if self.explain else {})

    def __call__(self, texts: list[str]) -> list[list[Any]]:
        ranking = self.model.ranked(texts, top=self.top, min_probability=self.min_probability)
        labels = np.array(self.model.labels, object)[ranking.indexes]
        probabilities = ranking.probabilities.round(4).astype(object)
        columns = []
        if self.model.is_multilabel:
            bounds = list(pairwise([0, *ranking.is_given.sum(axis=1).cumsum().tolist()]))
            for values in (labels, probabilities):
                given = list(map(str, values[ranking.is_given]))
                cells = zip(bounds, ranking.is_known.tolist(), strict=True)
                columns.append(
                    [self._separator.join(given[a:b]) if known else None for (a, b), known in cells]
                )
        labels[ranking.probabilities < self.min_probability] = None
        labels[~ranking.is_known] = probabilities[~ranking.is_known] = None
        for rank in self._ranks if columns else [1, *self._ranks]:
            columns += [labels[:, rank - 1].tolist(), probabilities[:, rank - 1].tolist()]
        if self.explain:
            pairs = zip(texts, ranking.indexes, ranking.is_given, strict=True)
            columns.append([self._explanation(text, best[given]) for text, best, given in pairs])
        return columns

    def unusable(self, texts: list[str], columns: list[list[Any]]) -> Counter[str]:
        """Count the texts that got no probability, other than the empty ones."""
        pairs = zip(texts, columns[1], strict=True)
        count = sum(1 for text, probability in pairs if probability is None and text.strip())
        return +Counter({"with no known word": count})

    def _explanation(self, text: str, given: Iterable[int]) -> str:
        """Return the words that speak for the likeliest label, or for each of several given."""
        model = self.model
        if model.is_multilabel:
            found = [model.explain(text, limit=5, label=model.labels[label]) for label in given]
        else:
            found = [model.explain(text)]
        return " | ".join(" ".join(word.text for word in words) for words in found)

    @property
    def _ranks(self) -> range:
        """The ranks that get columns with their number in the name."""
        first = 1 if self.model.is_multilabel and self.top > 1 else 2
        return range(first, min(self.top, len(self.model.labels)) + 1)

    @cached_property
    def _separator(self) -> str:
        from jidhr.classification.labels import separator_for

        return separator_for(self.model.labels)
