"""χ² on document counts, as Bahassine, Madani and Kissi use it. scikit-learn's `chi2` differs."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy import uint64 as unsigned

from jidhr._native.kernel import lean_kernel
from jidhr.errors import InputError
from jidhr.features.rows import Bounds, Doubles, Ints, Rows


@lean_kernel
def _tally(bounds: Bounds, columns: Ints, which: Bounds, counts: Doubles) -> None:
    for row in which:
        for at in range(unsigned(bounds[row]), unsigned(bounds[row + 1])):
            counts[unsigned(columns[at])] += 1


def document_counts(rows: Rows, which: Bounds, width: int) -> Doubles:
    """Return how many of some rows have each feature."""
    counts = np.zeros(width)
    _tally(rows.bounds, rows.columns, which, counts)
    return counts


def signed_chi_squares(rows: Rows, groups: Iterable[Bounds], width: int) -> Iterator[Doubles]:
    """Yield each label's `N(AD−CB)² / ((A+C)(B+D)(A+B)(C+D))`, negative for terms it avoids.

    `groups` has the rows of each label.
    """
    total = rows.height
    having = document_counts(rows, np.arange(total), width)
    spread = np.maximum(having * (total - having), 1)
    for members in groups:
        # AD − CB, once B, C and D are written in terms of A and the totals.
        excess = document_counts(rows, members, width) * total - having * len(members)
        yield (
            excess
            * np.abs(excess)
            / spread
            * (total / max(len(members) * (total - len(members)), 1))
        )


def rank_features(rows: Rows, groups: Iterable[Bounds], width: int) -> Ints:
    """Return the features by their highest χ² for any label, best first."""
    highest = np.zeros(width)
    for scores in signed_chi_squares(rows, groups, width):
        np.maximum(highest, np.abs(scores), out=highest)
    return np.argsort(-highest, kind="stable").astype(np.int32)


def check_select(select: object) -> None:
    """Refuse a number of features to keep that is not None or a positive whole number."""
    is_count = isinstance(select, int | np.integer) and not isinstance(select, bool) and select > 0
    if select is not None and not is_count:
        raise InputError(f"select must be a number of features, at least 1, but got {select!r}.")
