"""What is done to each block of rows, wherever it runs."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO, Any, NamedTuple, Protocol

from jidhr.formats import Table
from jidhr.formats.choosing import optional_column, with_text_columns
from jidhr.formats.documents import WITHOUT_TEXT, count_faults, row_texts
from jidhr.formats.outputs import Layout, Piece, add_cells, extended_layout
from jidhr.formats.reading import Reading
from jidhr.formats.table import Block, Row


class Step(Protocol):
    """Works out new columns from texts. It may count by reason the rows that were `unusable`."""

    @property
    def columns(self) -> dict[str, type]:
        """The new columns' names and types."""

    def __call__(self, texts: list[str]) -> list[list[Any]]:
        """Return a list of values for each new column."""


@dataclass
class Task:
    """A block of rows of the input numbered `source`, and the columns that hold their text."""

    block: Block
    text_columns: list[str]
    source: int
    name: str
    allow_garbled: bool
    faults: Counter[str] = field(default_factory=Counter)

    def parse(self) -> tuple[list[Row], list[str]]:
        """Return the rows and their texts, and count the `faults` among them."""
        rows = self.block()
        texts = row_texts(rows, self.text_columns)
        self.faults = count_faults(texts, self.name, allow_garbled=self.allow_garbled)
        return rows, texts


class Done(NamedTuple):
    """A block of rows that is ready to write."""

    piece: Piece
    rows: int
    without_text: int


class Plan(Protocol):
    """Turns each task into a piece of the output on any core. One core then writes them."""

    def __call__(self, task: Task) -> Done:
        """Parse a block, and do the work."""

    def write(self, stream: IO[bytes], pieces: Iterable[Piece]) -> None:
        """Write the whole output."""


class Outcome(NamedTuple):
    """What comes back from the core that did a task."""

    done: Done
    source: int
    faults: Counter[str]


def carry_out(plan: Plan, task: Task) -> Outcome:
    """Do a task, wherever this runs."""
    return Outcome(plan(task), task.source, task.faults)


def prepare(table: Table, reading: Reading) -> tuple[Table, dict[str, list[str]]]:
    """Return a table with its rows still to be read, and the columns of its title and its text."""
    table, texts = with_text_columns(table, reading)
    titles = optional_column(table.columns, "title", reading.title, table.name) if texts else []
    chosen = {"title": [title for title in titles if title not in texts], "text": texts}
    return table, {kind: columns for kind, columns in chosen.items() if columns}


def tasks_of(table: Table, source: int, reading: Reading) -> Iterator[Task]:
    """Yield a task for each block of a table."""
    table, chosen = prepare(table, reading)
    columns = [column for names in chosen.values() for column in names]
    for block in table.blocks:
        yield Task(block, columns, source, table.name, reading.allow_garbled)


@dataclass(frozen=True)
class AddingColumns:
    """Adds the step's columns to each row, under the names `added`.

    Without a `layout`, the output is the values of the step's one column, a line each.
    """

    step: Step
    added: list[str]
    layout: Layout | None

    @classmethod
    def to(cls, tables: list[Table], *, step: Step, format: str | None) -> "AddingColumns":
        """Plan to write the tables' rows in `format`, or the values alone for None."""
        if format is None:
            return cls(step, [], None)
        return cls(step, *extended_layout(tables, step.columns, format))

    def __call__(self, task: Task) -> Done:
        rows, texts = task.parse()
        columns = self.step(texts)
        if hasattr(self.step, "unusable"):
            task.faults += self.step.unusable(texts, columns)
        if self.layout is None:
            piece = "\n".join([*columns[0], ""]).encode(errors="backslashreplace")
        else:
            add_cells(rows, self.added, columns)
            piece = self.layout.encode(rows)
        return Done(piece, len(rows), task.faults[WITHOUT_TEXT])

    def write(self, stream: IO[bytes], pieces: Iterable[Piece]) -> None:
        if self.layout:
            self.layout.write(stream, pieces)
        else:
            stream.writelines(pieces)
