"""Users' labels, checked and numbered."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jidhr.errors import InputError, LimitError
from jidhr.features.rows import Bounds, Doubles, Ints, Mask, Rows, bounds_of
from jidhr.records import LabelList
from jidhr.text import is_missing, listed

Label = str | int | float | bool

MOST_LABELS = 2000
_COLLECTIONS = list, tuple, set, frozenset, np.ndarray, LabelList


def is_blank(value: object) -> bool:
    """Return whether a label or a text is missing, or is only spaces."""
    if isinstance(value, str):
        return not isinstance(value, LabelList) and (not value or value.isspace())
    return is_missing(value)


def is_indicator_matrix(labels: object) -> bool:
    """Return whether labels are given as scikit-learn gives several: a column of 0 and 1 each."""
    return (
        isinstance(labels, np.ndarray)
        and labels.ndim == 2
        and labels.shape[1] > 1
        and bool(np.isin(labels, (0, 1)).all())
    )


@dataclass(frozen=True, eq=False)
class Targets:
    """The distinct labels, sorted, and a row for each text with the indexes of its own."""

    labels: list[Label]
    rows: Rows
    is_multilabel: bool

    def __len__(self) -> int:
        return self.rows.height

    @cached_property
    def members(self) -> list[Bounds]:
        """The texts of each label."""
        order = self.rows.columns.argsort(kind="stable")
        ends = np.bincount(self.rows.columns, minlength=len(self.labels)).cumsum()
        return np.split(self.rows.owners[order].astype(np.int64), ends[:-1])

    @property
    def shares(self) -> Doubles:
        """The share of the texts that has each label."""
        return np.bincount(self.rows.columns, minlength=len(self.labels)) / len(self)

    @cached_property
    def strata(self) -> Ints:
        """Each text's label or, of several, its rarest. One with none gets a number of its own."""
        if not self.is_multilabel:
            return self.rows.columns
        strata = np.full(len(self), len(self.labels), np.int32)
        for label in np.argsort(-self.shares, kind="stable"):
            strata[self.members[label]] = label
        return strata

    def matrix(self, which: Bounds) -> Mask:
        """Return which labels each of some texts has."""
        rows, matrix = self.rows.take(which), np.zeros((len(which), len(self.labels)), bool)
        matrix[rows.owners, rows.columns] = True
        return matrix

    def take(self, which: Bounds) -> "Targets":
        """Return the targets of some texts. Their labels are the indexes of those that occur."""
        rows = self.rows.take(which)
        found, columns = np.unique(rows.columns, return_inverse=True)
        rows = rows._replace(columns=columns.astype(np.int32))
        return Targets(found.tolist(), rows, self.is_multilabel)

    def of(self, text: int) -> Any:
        """Return a text's label, or the list of its labels."""
        start, end = self.rows.bounds[text : text + 2]
        names = [self.labels[label] for label in self.rows.columns[start:end]]
        return names if self.is_multilabel else names[0]


def number_labels(labels: Iterable[Any]) -> Targets:
    """Check labels for training: one for each text, a list for each, or an indicator matrix."""
    if is_indicator_matrix(labels):
        matrix = np.asarray(labels)
        columns = matrix.nonzero()[1].astype(np.int32)
        rows = Rows(bounds_of(matrix.sum(axis=1, dtype=int)), columns, np.ones(len(columns), "f"))
        return Targets(check_labels(range(matrix.shape[1])), rows, is_multilabel=True)
    given, lengths, is_multilabel = flattened(labels)
    numbers = {label: number for number, label in enumerate(check_labels(given))}
    columns = np.array([numbers[label] for label in given], np.int32)
    rows = Rows(bounds_of(lengths), columns, np.ones(len(columns), np.float32))
    return Targets(list(numbers), rows, is_multilabel)


def flattened(labels: Iterable[Any]) -> tuple[list[Label], Bounds, bool]:
    """Return all the labels in one list, how many each text has, and if they came as lists."""
    cells = listed(labels, "labels")
    if all(kind in (str, int) for kind in set(map(type, cells))) and not any(
        map(is_blank, set(cells))
    ):
        return cells, np.ones(len(cells), np.int64), False
    rows = [_own_labels(cell, row) for row, cell in enumerate(cells)]
    is_multilabel = any(isinstance(cell, _COLLECTIONS) for cell in cells)
    lengths = np.fromiter(map(len, rows), np.int64, len(rows))
    return [label for row in rows for label in row], lengths, is_multilabel


def _own_labels(cell: Any, row: int) -> list[Label]:
    several = getattr(cell, "names", cell) if isinstance(cell, _COLLECTIONS) else [cell]
    own = [label.item() if isinstance(label, np.generic) else label for label in several]
    for label in own:
        if is_blank(label):
            raise InputError(f"The label at index {row} is missing: drop that text, or label it.")
        if not isinstance(label, Label):
            raise InputError(f"A label must be one string or number, but got {label!r:.60}.")
    return list(dict.fromkeys(own))


def check_labels(given: Sequence[Label]) -> list[Label]:
    """Return the distinct labels, sorted, if a model can have them."""
    distinct = set(given)
    if len({isinstance(label, str) for label in distinct}) > 1:
        raise InputError("The labels mix strings and numbers: make them all one or the other.")
    if len(distinct) < 2:
        found = f"all are {given[0]!r:.60}" if given else "there are none"
        raise InputError(
            f"Training needs texts with at least two different labels, but {found}.",
            code="too_few_labels",
        )
    if len(distinct) > MOST_LABELS:
        raise LimitError(
            f"There are {len(distinct):,} different labels; the limit is {MOST_LABELS:,}. "
            "Is this the right column?",
            code="too_many_labels",
            count=len(distinct),
            limit=MOST_LABELS,
        )
    return sorted(distinct)


def label_array(labels: list[Label]) -> NDArray[Any]:
    """Return labels as an array in which strings stay Python's own."""
    return np.array(labels, object if isinstance(labels[0], str) else None)
