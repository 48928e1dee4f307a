"""What each result is about, as a vector."""

from typing import Any

import numpy as np
from numpy import uint64 as unsigned
from numpy.typing import NDArray

from jidhr._native.kernel import lean_kernel
from jidhr.clustering.arrays import Indexes, Matrix
from jidhr.clustering.corpus.tokens import Corpus
from jidhr.vectors import centred, subject_codes, unit_length, word_vectors

_TITLE, _VERB = 2.0, 0.5  # of what another word counts


def meanings(corpus: Corpus) -> Matrix:
    """Return each result's vector, less the list's mean. The query is in all, and is left out."""
    vectors, traits = word_vectors(), corpus.traits
    tokens = np.flatnonzero(corpus.is_content & ~corpus.is_query & (traits.vectors >= 0))
    rows = traits.vectors[tokens]
    weights = vectors.weights[rows]
    weights[corpus.is_title[tokens]] *= _TITLE
    weights[traits.is_verb[tokens]] *= _VERB
    sums = added_up(subject_codes(), rows, corpus.owners[tokens], len(corpus), weights)
    return centred(unit_length(sums))


def added_up(
    table: NDArray[Any],
    rows: NDArray[Any],
    owners: Indexes,
    size: int,
    weights: Matrix | None = None,
) -> Matrix:
    """Return, for each of `size` owners, the weighted sum of its rows of a table."""
    sums = np.zeros((size, table.shape[1]), np.float32)
    weights = np.ones(len(rows), np.float32) if weights is None else weights
    _add_rows(table, rows.astype(np.int64), owners.astype(np.int64), weights, sums)
    return sums


@lean_kernel
def _add_rows(
    table: NDArray[Any], rows: Indexes, owners: Indexes, weights: Matrix, sums: Matrix
) -> None:
    for at in range(len(rows)):
        total, row, weight = sums[owners[at]], table[rows[at]], weights[at]
        for dimension in range(unsigned(len(row))):
            total[dimension] += weight * np.float32(row[dimension])
