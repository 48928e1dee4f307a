"""Keeps account of what was read from each file, and of what could not be used."""

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

_NAMED_FILES = 3


@dataclass
class Receipt:
    """What was read from one file or folder.

    `header` is a row's number, 0 if the table has none, and None in a format without header rows.
    `columns` gives the names chosen for the text, the label and so on. `unused` counts rows by
    reason, and `other_sheets` gives the number of rows in each sheet that was not read.
    """

    name: str
    unit: str = "row"
    sheets: list[str] = field(default_factory=list)
    sheet_unit: str = "sheet"
    header: int | None = None
    columns: dict[str, list[str]] = field(default_factory=dict)
    other_sheets: dict[str, int] = field(default_factory=dict)
    rows: int = 0
    unused: Counter[str] = field(default_factory=Counter)

    @property
    def sheet(self) -> str | None:
        """The first sheet that was read."""
        return next(iter(self.sheets), None)

    def choices(self) -> str:
        """Say which sheet, header and columns were chosen."""
        parts = []
        if self.sheets:
            parts.append(f"{self.sheet_unit}{'s' * (len(self.sheets) > 1)} {_quoted(self.sheets)}")
        if self.header is not None:
            parts.append(f"header in row {self.header}" if self.header else "no header")
        parts += [f"{kind} {_quoted(names)}" for kind, names in self.columns.items()]
        return ", ".join(parts)

    def left_out(self) -> str:
        """Name the sheets that were not read."""
        sheets = (f"'{name}' ({_count(rows, 'row')})" for name, rows in self.other_sheets.items())
        return f"{self.sheet_unit} {', '.join(sheets)} of {self.name}"


def _quoted(names: list[str]) -> str:
    return " + ".join(f"'{name}'" for name in names)


def _count(number: int, unit: str) -> str:
    return f"{number:,} {unit}{'s' * (number != 1)}"


class Receipts(list[Receipt]):
    """A receipt for each file, the counts that callers added, and notes about the output."""

    def __init__(self) -> None:
        super().__init__()
        self.unused: Counter[str] = Counter()
        self.notes: list[str] = []

    def summary(self) -> str:
        """Say in one line what was read."""
        alike: dict[tuple[str, str], list[Receipt]] = {}
        for receipt in self:
            alike.setdefault((receipt.unit, receipt.choices()), []).append(receipt)
        parts = []
        for (unit, choices), group in alike.items():
            names = ", ".join(receipt.name for receipt in group[:_NAMED_FILES])
            if len(group) > _NAMED_FILES:
                names += f" and {len(group) - _NAMED_FILES:,} more"
            count = _count(sum(receipt.rows for receipt in group), unit)
            parts.append(f"{count} from {names}" + (f" ({choices})" if choices else ""))
        sentences = [f"Read {'; '.join(parts)}."] if parts else []
        if unused := sum((receipt.unused for receipt in self), self.unused):
            counts = ", ".join(f"{count:,} {reason}" for reason, count in unused.items())
            sentences.append(f"Of these: {counts}.")
        if left_out := [receipt.left_out() for receipt in self if receipt.other_sheets]:
            sentences.append(f"Not read: {'; '.join(left_out)}.")
        return " ".join(sentences)


_current: ContextVar[Receipts | None] = ContextVar("receipts", default=None)


@contextmanager
def receipts() -> Iterator[Receipts]:
    """Collect a `Receipt` for each file that this thread reads in the block.

    Outside such a block, a sheet that is left out and a note about the output are logged as
    warnings.
    """
    token = _current.set(collected := Receipts())
    try:
        yield collected
    finally:
        _current.reset(token)


def keep(receipt: Receipt, *, is_repeat: bool = True) -> Receipt:
    """Collect a receipt, in which the caller goes on to count the rows.

    A job may go through a file twice. If this `is_repeat`, it replaces the file's earlier receipt.
    """
    if (collected := _current.get()) is not None:
        if is_repeat:
            collected[:] = [other for other in collected if other.name != receipt.name]
        collected.append(receipt)
    elif receipt.other_sheets:
        note(f"Not read: {receipt.left_out()}.")
    return receipt


def take_receipts() -> list[str]:
    """Return the summary and the notes so far, and start afresh."""
    if (collected := _current.get()) is None:
        return []
    lines = list(filter(None, [collected.summary(), *collected.notes]))
    collected.clear()
    collected.unused, collected.notes = Counter(), []
    return lines


def count_unused(reason: str, rows: int = 1) -> None:
    """Count rows that a job could not use. `reason` follows the count: "3 without a label"."""
    if (collected := _current.get()) is not None:
        collected.unused[reason] += rows


def note(message: str) -> None:
    """Tell the user something about a file, after the line that says what was read."""
    if (collected := _current.get()) is None:
        logging.getLogger("jidhr").warning("%s", message)
    elif message not in collected.notes:
        collected.notes.append(message)
