"""Sparse rows as three plain arrays.

SciPy's matrices cost more to make than a tweet costs to classify, and double the size of their
indexes past two billion entries.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Bounds = NDArray[np.int64]
Ints = NDArray[np.int32]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Mask = NDArray[np.bool_]


def bounds_of(lengths: NDArray[Any]) -> Bounds:
    """Return where each of some runs starts when they are laid end to end, and where all end."""
    return np.concatenate(([0], np.cumsum(lengths)), dtype=np.int64)


def spans(starts: NDArray[Any], lengths: NDArray[Any]) -> Bounds:
    """Return the indexes in the runs of these starts and lengths, one run after another."""
    bounds = bounds_of(lengths)
    indexes: Bounds = np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], lengths)
    return indexes


class Rows(NamedTuple):
    """Row `r` has the entries from `bounds[r]` to `bounds[r + 1]`, in the order of its text."""

    bounds: Bounds
    columns: Ints
    values: Floats

    @classmethod
    def stacked(cls, parts: Sequence["Rows"]) -> "Rows":
        """Return the rows of all the parts, in order."""
        if len(parts) == 1:
            return parts[0]
        return cls(
            bounds_of(np.concatenate([np.empty(0, np.int64), *(part.lengths for part in parts)])),
            np.concatenate([np.empty(0, np.int32), *(part.columns for part in parts)]),
            np.concatenate([np.empty(0, np.float32), *(part.values for part in parts)]),
        )

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.bounds) - 1

    @property
    def lengths(self) -> Bounds:
        """The number of entries in each row."""
        return self.bounds[1:] - self.bounds[:-1]

    @property
    def owners(self) -> Ints:
        """The row of each entry."""
        return np.arange(self.height, dtype=np.int32).repeat(self.lengths)

    def take(self, which: NDArray[Any], lengths: NDArray[Any] | None = None) -> "Rows":
        """Return some of the rows, cut to `lengths` if those are given."""
        lengths = self.lengths[which] if lengths is None else lengths
        entries = spans(self.bounds[which], lengths)
        return Rows(bounds_of(lengths), self.columns[entries], self.values[entries])

    def narrowed(self, columns: Ints, width: int) -> "Rows":
        """Return only some of the `width` columns, numbered in the order given."""
        if len(columns) == width:
            return self
        numbers = np.full(width, -1, np.int32)
        numbers[columns] = np.arange(len(columns))
        kept = np.flatnonzero((numbers >= 0)[self.columns])
        return Rows(kept.searchsorted(self.bounds), numbers[self.columns[kept]], self.values[kept])

    def matrix(self, width: int) -> Any:
        """Return the rows as a SciPy matrix, which shares their arrays."""
        from scipy.sparse import csr_matrix

        return csr_matrix((self.values, self.columns, self.bounds), shape=(self.height, width))
