"""Eight floats that a kernel adds and multiplies at once, as one machine instruction.

numba vectorises only long loops, and a classifier's innermost one is over a few labels.
"""

import numpy as np
from numpy.typing import NDArray

LANES = 8

Lanes = NDArray[np.float32]  # In a kernel they have + and *, with each other only.


def spread(value: float | np.floating) -> Lanes:
    """Return one number in every lane."""
    return np.full(LANES, value, np.float32)


def load(array: NDArray[np.float32], group: int) -> Lanes:
    """Return a contiguous array's `group`th eight floats."""
    lanes: Lanes = array.reshape(-1, LANES)[group].copy()
    return lanes


def store(array: NDArray[np.float32], group: int, lanes: Lanes) -> None:
    """Overwrite a contiguous array's `group`th eight floats."""
    array.reshape(-1, LANES)[group] = lanes
