"""The kinds of array that clustering works in, and how it counts pairs."""

import numpy as np
from numpy.typing import NDArray

Indexes = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Matrix = NDArray[np.float32]


def distinct_pairs(firsts: Indexes, seconds: Indexes) -> tuple[Indexes, Indexes, Indexes]:
    """Return the distinct pairs of two columns of counting numbers, sorted, and their counts."""
    keys = firsts << 32 | seconds
    keys.sort()
    is_new = np.ones(len(keys) + 1, np.bool_)
    is_new[1:-1] = keys[1:] != keys[:-1]
    (bounds,) = is_new.nonzero()
    keys = keys[bounds[:-1]]
    return keys >> 32, keys & 0xFFFFFFFF, bounds[1:] - bounds[:-1]
