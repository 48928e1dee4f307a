"""One commit of an index, ready to be searched."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from jidhr.sources.index.columns import Column
from jidhr.sources.index.kernels.layout import Array
from jidhr.sources.index.segments import Segments
from jidhr.sources.index.store import Store
from jidhr.sources.index.terms import Terms


class Part(NamedTuple):
    """A segment, whose documents are those in `span` of the snapshot's."""

    store: Store
    terms: Terms
    span: slice


class Snapshot:
    """The documents of all segments, numbered in one row, with the deleted ones left in place."""

    def __init__(self, segments: Segments) -> None:
        self.segments = segments
        self._firsts = np.cumsum([0, *(each.documents for each in segments)]).tolist()
        self.size, self.count = self._firsts[-1], sum(map(len, segments))
        self.parts: list[Part] = []
        self.is_live = np.ones(self.size, bool)
        self.word_counts = np.zeros(self.size, int)
        for segment, first in zip(segments, self._firsts, strict=False):
            assert segment.terms
            span = slice(first, first + segment.documents)
            self.parts.append(Part(segment.store, segment.terms, span))
            self.is_live[span][list(segment.deleted)] = False
            self.word_counts[span] = np.diff(segment.terms.bounds[::2])
        words = max(self.word_counts[self.is_live].sum(), 1)
        self.lengths = self.word_counts * (self.count / words)  # as shares of the mean
        self._columns: dict[str, Column] = {}

    @cached_property
    def column_names(self) -> list[str]:
        """The columns that any document has, the text's aside."""
        return column_names(self.segments)

    def column(self, name: str) -> Column:
        """Return a column, which is read on its first use."""
        if name not in self._columns:
            cells = chain.from_iterable(part.store.cells(name) for part in self.parts)
            self._columns[name] = Column(name, cells, self.is_live)
        return self._columns[name]

    def by_part(self, documents: Sequence[int]) -> Iterator[tuple[int, list[int], list[int]]]:
        """Yield each part that has some of `documents`, those, and its own numbers for them."""
        groups: dict[int, list[int]] = {}
        for document in documents:
            groups.setdefault(bisect_right(self._firsts, document) - 1, []).append(document)
        for part, some in groups.items():
            yield part, some, [document - self._firsts[part] for document in some]

    def none(self) -> Array:
        """Return a mask of no documents."""
        return np.zeros(self.size, bool)


def column_names(segments: Segments) -> list[str]:
    """Return the columns of some segments, in the order in which they came."""
    return list(dict.fromkeys(name for each in segments for name in each.store.columns))
