"""The words that speak for a label."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Evidence(NamedTuple):
    """A word where it first occurs, as written, and how strongly it speaks for the label."""

    text: str
    start: int
    end: int
    weight: float


class Credits(NamedTuple):
    """Where each distinct word of a text first starts and ends, and its weight for a label."""

    starts: NDArray[Any]
    ends: NDArray[Any]
    weights: NDArray[Any]

    def strongest(self, text: str, limit: int) -> list[Evidence]:
        """Return the words that speak most for the label, strongest first."""
        best = np.lexsort((self.starts, -self.weights))[: max(limit, 0)]
        best = best[self.weights[best] > 0]
        found = zip(*(column[best].tolist() for column in self), strict=True)
        return [Evidence(text[start:end], start, end, weight) for start, end, weight in found]
