"""What is done to each block of rows, wherever it runs."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from jidhr.errors import InputError
from jidhr.formats import Source, Table, open_table
from jidhr.formats.documents import row_texts, text_columns
from jidhr.formats.outputs import Layout, Piece
from jidhr.formats.table import Block


class Step(Protocol):
    """Works out new columns from texts."""

    @property
    def columns(self) -> dict[str, type]:
        """The new columns' names and types."""

    def __call__(self, texts: list[str]) -> list[list[Any]]:
        """Return a list of values for each new column."""


class Task(NamedTuple):
    """A block of rows, and the columns that hold their text."""

    block: Block
    text_columns: list[str]


class Done(NamedTuple):
    """A block of rows that is ready to write."""

    piece: Piece
    rows: int
    without_text: int


@dataclass(frozen=True)
class Reading:
    """How the inputs are read."""

    text: list[str]
    sheet: str | None
    encoding: str | None

    def open(self, source: Source) -> AbstractContextManager[Table]:
        return open_table(source, sheet=self.sheet, encoding=self.encoding, expected=self.text)

    def tasks(self, table: Table) -> Iterator[Task]:
        columns = text_columns(table, self.text)
        return (Task(block, columns) for block in table.blocks)


@dataclass(frozen=True)
class Plan:
    """Parses a block, adds the step's columns under the names `added`, and encodes it.

    Without a `layout`, the output is the values of the step's one column, a line each.
    """

    step: Step
    added: list[str]
    layout: Layout | None

    def __call__(self, task: Task) -> Done:
        rows = task.block()
        texts = row_texts(rows, task.text_columns)
        columns = self.step(texts)
        without_text = texts.count("") + sum(map(str.isspace, texts))
        if self.layout is None:
            return Done("\n".join([*columns[0], ""]).encode(), len(rows), without_text)
        for name, values in zip(self.added, columns, strict=True):
            for row, value in zip(rows, values, strict=True):
                if name in row:
                    raise InputError(f"Only some later rows have a column '{name}': rename it.")
                row[name] = value
        return Done(self.layout.encode(rows), len(rows), without_text)


def make_plan(step: Step, tables: list[Table], format: str | None) -> Plan:
    """Lay out the columns of all the tables, and then the step's."""
    types: dict[str, Any] = {}
    headings: dict[str, Any] = {}
    for table in tables:
        headings = table.headings | headings
        for column in table.columns:
            kind = table.types.get(column)
            types[column] = kind if types.get(column, kind) == kind else None
    taken, added = {column.casefold() for column in types}, list(step.columns)
    while taken.intersection(added):
        added = [f"jidhr_{name}" for name in added]
    types |= zip(added, step.columns.values(), strict=True)
    agreed = {column: kind for column, kind in types.items() if kind is not None}
    return Plan(step, added, Layout(format, list(types), agreed, headings) if format else None)
