"""A design matrix kept as a product, since spelling it out can take ten times the memory."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy import uint64 as unsigned

from jidhr._native.kernel import kernel
from jidhr._native.lanes import LANES, load, spread, store
from jidhr.features.kernels import scratch, spell_out
from jidhr.features.rows import Bounds, Floats, Ints, Rows

_MOST_KEPT_ENTRIES, _BLOCK_ENTRIES = 1 << 26, 1 << 18


@kernel
def combine(bounds: Bounds, columns: Ints, values: Floats, matrix: Floats) -> Floats:
    """Multiply sparse rows by a matrix whose width is a multiple of LANES."""
    product, groups = (
        np.empty((len(bounds) - 1, matrix.shape[1]), np.float32),
        matrix.shape[1] // LANES,
    )
    for row in range(len(product)):
        for group in range(groups):
            total = spread(0)
            for at in range(unsigned(bounds[row]), unsigned(bounds[row + 1])):
                total += load(matrix, columns[at] * groups + group) * spread(values[at])
            store(product, row * groups + group, total)
    return product


@kernel
def _count_links(rows: Rows, bounds: Bounds) -> Bounds:
    counts = np.zeros(len(rows.bounds) - 1, np.int64)
    for row in range(len(counts)):
        for unit in rows.columns[rows.bounds[row] : rows.bounds[row + 1]]:
            counts[row] += bounds[unsigned(unit + 1)] - bounds[unsigned(unit)]
    return counts


def padded(matrix: Floats) -> Floats:
    """Return a matrix with columns of zeros added, up to a multiple of LANES."""
    spare = -matrix.shape[1] % LANES
    return np.pad(matrix, ((0, 0), (0, spare))) if spare else np.ascontiguousarray(matrix)


@dataclass(frozen=True, eq=False)
class Design:
    """Texts are weighted sums of units, such as words, and units have features.

    Unit `u` has the sparse features `links[u]`, of `width` in all, and then the dense ones
    `vectors[vector_of[u]]`. Units in `negated` count in `rows` too, times `negation`.
    """

    rows: Rows
    sizes: Bounds  # how much each text has to go on
    links: Rows
    width: int
    vector_of: Ints
    vectors: Floats = field(default_factory=lambda: np.zeros((1, 0), np.float32))
    negated: Rows | None = None
    negated_at: Bounds | None = None  # the places of its entries in `rows`
    negation: float = 1.0

    @classmethod
    def of(cls, rows: Rows, columns: Ints, width: int) -> "Design":
        """Return plain rows of features, of which only `columns` count."""
        is_kept = np.bincount(columns, minlength=width) > 0
        bounds = np.append(0, is_kept.cumsum())
        links = Rows(bounds, columns, np.ones(len(columns), np.float32))
        return cls(rows, rows.lengths, links, width, np.zeros(width, np.int32))

    @cached_property
    def dense(self) -> Floats:
        """Each text's dense features."""
        return self._dense(self.rows)

    def blocks(self, which: Bounds) -> Iterator[tuple[Rows, Bounds, Bounds]]:
        """Yield the sparse features of some texts in turn: rows, the texts' places there, and them.

        A small design is spelled out once, and a large one a block at a time whenever it is asked.
        """
        if self._whole is not None:
            yield self._whole, which, which
            return
        for part in np.array_split(which, 1 + self._rooms[which].sum() // _BLOCK_ENTRIES):
            yield self._spelled_out(part), np.arange(len(part)), part

    def scores(self, weights: Floats, *parts: Rows) -> list[Floats]:
        """Return the scores of some rows of units, given the weights of all the features."""
        units = combine(*self.links, weights)
        units += (self.vectors @ weights[self.width :])[self.vector_of]
        return [combine(*part, units) for part in parts]

    def with_negation(self, negation: float) -> "Design":
        """Return this design with another `negation`. It spoils this one."""
        if self.negated is None or negation == self.negation:
            return self
        vars(self).pop("_whole", None)
        changed = replace(self, negation=negation)
        step = np.float32(negation - self.negation)
        vars(changed)["dense"] = self.dense + step * self._dense(self.negated)
        self.rows.values[self.negated_at] = np.float32(negation) * self.negated.values
        return changed

    @cached_property
    def _rooms(self) -> Bounds:
        """The most features that each text could have."""
        return _count_links(self.rows, self.links.bounds)

    @cached_property
    def _whole(self) -> Rows | None:
        is_small = self._rooms.sum() <= _MOST_KEPT_ENTRIES
        return self._spelled_out(np.arange(self.rows.height)) if is_small else None

    def _spelled_out(self, which: Bounds) -> Rows:
        room = self._rooms[which].sum()
        return Rows(*spell_out(self.rows, which, self.links, room, scratch(self.width)))

    def _dense(self, rows: Rows) -> Floats:
        if not self.vectors.size:
            return np.zeros((rows.height, 0), np.float32)
        return combine(rows.bounds, self.vector_of[rows.columns], rows.values, self.vectors)
