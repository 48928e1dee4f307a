"""Users' labels, checked and numbered."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jidhr.errors import InputError, LimitError
from jidhr.features.rows import Ints
from jidhr.records import Document
from jidhr.text import is_missing, listed

Label = str | int | float | bool

MOST_LABELS = 2000


def is_blank(value: object) -> bool:
    """Return whether a label or a text is missing, or is only spaces."""
    return not value or value.isspace() if isinstance(value, str) else is_missing(value)


def number_labels(labels: Iterable[Any]) -> tuple[list[Label], Ints]:
    """Return the distinct labels, sorted, and the index of each given label among them."""
    given = [x.item() if isinstance(x, np.generic) else x for x in listed(labels, "labels")]
    for row, label in enumerate(given):
        if is_blank(label):
            raise InputError(f"The label at index {row} is missing: drop that text, or label it.")
        if not isinstance(label, Label):
            raise InputError(f"A label must be one string or number, but got {label!r:.60}.")
    distinct = set(given)
    if len({isinstance(label, str) for label in distinct}) > 1:
        raise InputError("The labels mix strings and numbers: make them all one or the other.")
    if len(distinct) < 2:
        found = f"all are {given[0]!r:.60}" if given else "there are none"
        raise InputError(f"Training needs texts with at least two different labels, but {found}.")
    if len(distinct) > MOST_LABELS:
        raise LimitError(
            f"There are {len(distinct):,} different labels; the limit is {MOST_LABELS:,}. "
            "Is this the right column?"
        )
    numbers = {label: number for number, label in enumerate(sorted(distinct))}
    return list(numbers), np.array([numbers[label] for label in given], np.int32)


def label_array(labels: list[Label]) -> NDArray[Any]:
    """Return labels as an array in which strings stay Python's own."""
    return np.array(labels, object if isinstance(labels[0], str) else None)


@dataclass
class RowCounts:
    """How many documents were used, and how many were passed over."""

    used: int = 0
    without_text: int = 0
    without_label: int = 0

    def __add__(self, other: "RowCounts") -> "RowCounts":
        return RowCounts(*(count + vars(other)[name] for name, count in vars(self).items()))

    def warnings(self) -> list[str]:
        """Return a sentence for each kind of row that was passed over."""
        skipped = {"text": self.without_text, "a label": self.without_label}
        return [
            f"Skipped {count:,} {'row' if count == 1 else 'rows'} without {what}."
            for what, count in skipped.items()
            if count
        ]


class Labelled:
    """Yields the texts of documents once, keeping their labels and counting those passed over."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._documents = documents
        self.labels: list[Label] = []
        self.counts = RowCounts()

    def __iter__(self) -> Iterator[str]:
        shared: dict[Label, Label] = {}  # one object for each label, not one for each row
        for document in self._documents:
            if not isinstance(document, Document):
                raise InputError(f"Expected a Document, but got {type(document).__name__}.")
            if is_blank(document.text):
                self.counts.without_text += 1
            elif document.label is None or is_blank(document.label):
                self.counts.without_label += 1
            else:
                self.counts.used += 1
                self.labels.append(shared.setdefault(document.label, document.label))
                yield document.text
        if self.counts.warnings() and not self.labels:
            raise InputError("No row has both a text and a label.")
