"""The dot products of every two sparse rows, without SciPy's cost for each call."""

import numpy as np
from numpy import uint64 as unsigned

from jidhr._native.kernel import lean_kernel
from jidhr.clustering.arrays import Matrix
from jidhr.features.rows import Bounds, Floats, Ints, Rows


def dot_products(rows: Rows, width: int, start: Matrix | None = None) -> Matrix:
    """Return the dot products of rows, added in place to any `start`, with a diagonal of zeros."""
    products = np.zeros((rows.height, rows.height), np.float32) if start is None else start
    columns = transposed(rows, width)
    # With each row in the order of its columns, rounding leaves the sums exactly symmetric.
    _add_products(*transposed(columns, rows.height), *columns, products)
    return products


def transposed(rows: Rows, width: int) -> Rows:
    """Return the columns of some rows, each in the order of the rows."""
    bounds = np.zeros(width + 2, np.int64)
    owners, values = np.empty_like(rows.columns), np.empty_like(rows.values)
    _transpose(*rows, bounds, owners, values)
    return Rows(bounds[:-1], owners, values)


@lean_kernel
def _transpose(
    bounds: Bounds, columns: Ints, values: Floats, ends: Bounds, owners: Ints, moved: Floats
) -> None:
    for column in columns:
        ends[unsigned(column + 2)] += 1
    for column in range(2, len(ends)):
        ends[column] += ends[column - 1]
    for row in range(len(bounds) - 1):
        for at in range(unsigned(bounds[row]), unsigned(bounds[row + 1])):
            after = unsigned(columns[at] + 1)
            owners[unsigned(ends[after])], moved[unsigned(ends[after])] = row, values[at]
            ends[after] += 1


@lean_kernel
def _add_products(
    bounds: Bounds,
    columns: Ints,
    values: Floats,
    column_bounds: Bounds,
    owners: Ints,
    weights: Floats,
    products: Matrix,
) -> None:
    for row in range(len(products)):
        sums = products[row]
        for at in range(unsigned(bounds[row]), unsigned(bounds[row + 1])):
            value, column = values[at], columns[at]
            first, last = column_bounds[unsigned(column)], column_bounds[unsigned(column + 1)]
            for other in range(unsigned(first), unsigned(last)):
                sums[unsigned(owners[other])] += value * weights[other]
        sums[row] = 0
