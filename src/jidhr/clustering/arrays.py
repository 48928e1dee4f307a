"""The kinds of array that clustering works in, and how it counts pairs."""

import numpy as np
from numpy.typing import NDArray

from jidhr._native.kernel import lean_kernel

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


def dot_products(features: Indexes, owners: Indexes, weights: Floats, size: int) -> Matrix:
    """Return the dot products of `size` sparse vectors, with zeros on the diagonal.

    The vectors' entries are sorted by feature and then by owner.
    """
    products = np.zeros((size, size), np.float32)
    _add_products(features, owners, weights, products)
    return products + products.T


@lean_kernel
def _add_products(features: Indexes, owners: Indexes, weights: Floats, products: Matrix) -> None:
    first = 0
    for entry in range(len(features)):
        if features[entry] != features[first]:
            first = entry
        owner, weight = np.uint64(owners[entry]), weights[entry]
        for other in range(np.uint64(first), np.uint64(entry)):
            products[owner, np.uint64(owners[other])] += weight * weights[other]
