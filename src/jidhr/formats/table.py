"""What every format is read into: named columns, and rows in blocks."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple, TypeAlias, TypeVar

from jidhr.errors import InputError, LimitError
from jidhr.receipts import Receipt, keep

Row: TypeAlias = dict[str, Any]
# A block parses its rows when called. It pickles, so another core can do the parsing.
Block: TypeAlias = Callable[[], list[Row]]
Item = TypeVar("Item")

BLOCK_ROWS = 500
MAX_COLUMNS = 16_384
# A wide table has fewer rows in a block, so that a block's cells take little memory.
BLOCK_CELLS = 2**21


class Placement(NamedTuple):
    """Where a table's rows lie in a sheet. Rows count from 1, and columns from 0."""

    sheet: str
    header: int
    rows: list[int]
    free_column: int


class Workbook(NamedTuple):
    """An Excel file, and where in it each row of a table was found."""

    data: bytes
    suffix: str
    placements: list[Placement]


@dataclass(frozen=True)
class Table:
    """An open file's rows, which can be read once.

    `headings` holds the columns' names as they were typed, and `types` the Arrow types of a Parquet
    file's columns. `unit` is what a row was made of: a row, a line or a file. `header` is the
    header's row, or 0 for none. Of `all_sheets`, `sheets` were read, and `other_sheets` have rows
    that were not. `doubt` says why the choice of sheet or header is only a guess.
    """

    name: str
    columns: list[str]
    blocks: Iterable[Block]
    types: dict[str, Any] = field(default_factory=dict)
    headings: dict[str, Any] = field(default_factory=dict)
    unit: str = "row"
    header: int | None = None
    all_sheets: list[str] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    other_sheets: dict[str, int] = field(default_factory=dict)
    doubt: InputError | None = None
    workbook: Workbook | None = None

    @property
    def is_plain(self) -> bool:
        """Whether it was made of a plain text's lines."""
        return self.unit == "line"

    def receipt(self, chosen: dict[str, list[str]], *, is_repeat: bool = True) -> Receipt:
        """Start the account of this table, whose `chosen` columns are given by kind."""
        receipt = Receipt(
            self.name,
            self.unit,
            self.sheets,
            "sheet" if self.workbook else "list",
            self.header,
            chosen if self.unit == "row" else {},
            self.other_sheets,
        )
        return keep(receipt, is_repeat=is_repeat)

    def rows(self) -> Iterator[Row]:
        """Yield each row as a dict. A row of JSON may lack some columns, or have more."""
        for block in self.blocks:
            yield from block()


def batches(items: Iterable[Item], size: int = BLOCK_ROWS) -> Iterator[list[Item]]:
    """Yield lists of `size` items."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def parsed_blocks(rows: Iterable[Row]) -> Iterator[Block]:
    """Group rows that need no more parsing."""
    return (partial(list, batch) for batch in batches(rows))


def check_width(width: int, name: str) -> None:
    """Refuse a table that is wider than a spreadsheet."""
    if width > MAX_COLUMNS:
        raise LimitError(
            f"{name} has over {MAX_COLUMNS:,} columns, the limit.",
            code="too_many_columns",
            name=name,
            limit=MAX_COLUMNS,
        )


def peek_rows(table: Table) -> tuple[list[Row], Table]:
    """Return a table's first rows, and the table with them still in it."""
    blocks = iter(table.blocks)
    first = next(filter(None, (block() for block in blocks)), [])
    return first, replace(table, blocks=chain([partial(list, first)], blocks))
