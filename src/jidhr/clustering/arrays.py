"""The kinds of array that clustering works in, and how it counts pairs."""

import numpy as np
from numpy.typing import NDArray

Indexes = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Matrix = NDArray[np.float32]


def runs(values: Indexes) -> tuple[Indexes, Indexes]:
    """Return where each run of equal values starts, and its length."""
    is_new = np.ones(len(values) + 1, np.bool_)
    is_new[1:-1] = values[1:] != values[:-1]
    bounds = np.flatnonzero(is_new)
    return bounds[:-1], bounds[1:] - bounds[:-1]


def distinct_pairs(firsts: Indexes, seconds: Indexes) -> tuple[Indexes, Indexes, Indexes]:
    """Return the distinct pairs of two columns of counting numbers, sorted, and their counts."""
    keys = firsts << 32 | seconds
    keys.sort()
    starts, counts = runs(keys)
    return keys[starts] >> 32, keys[starts] & 0xFFFFFFFF, counts
