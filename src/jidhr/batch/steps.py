"""The columns that stemming and classifying add to a row."""

from dataclasses import dataclass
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
    """Adds a text's likeliest labels. A text with no word that the model knows gets none."""

    model: "Model"
    top: int
    min_probability: float
    explain: bool

    def __post_init__(self) -> None:
        # The model checks the settings, before any file is read.
        self.model.ranked([], top=self.top, min_probability=self.min_probability)

    @property
    def columns(self) -> dict[str, type]:
        columns: dict[str, type] = {"predicted": str, "probability": float}
        for rank in range(2, min(self.top, len(self.model.labels)) + 1):
            columns |= {f"predicted_{rank}": str, f"probability_{rank}": float}
        return columns | ({"explanation": str} if self.explain else {})

    def __call__(self, texts: list[str]) -> list[list[Any]]:
        classes, shares, is_known = self.model.ranked(texts, top=self.top)
        labels = np.array(self.model.labels, object)[classes]
        probabilities = shares.round(4).astype(object)
        labels[shares < self.min_probability] = None
        labels[~is_known] = probabilities[~is_known] = None
        pairs = zip(labels.T.tolist(), probabilities.T.tolist(), strict=True)
        columns = [column for pair in pairs for column in pair]
        if self.explain:
            columns.append([" ".join(word.text for word in self.model.explain(t)) for t in texts])
        return columns
