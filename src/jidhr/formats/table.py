"""What every format is read into: named columns, and rows in blocks."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any, TypeAlias, TypeVar

from jidhr.errors import LimitError

Row: TypeAlias = dict[str, Any]
# A block parses its rows when called. It pickles, so another core can do the parsing.
Block: TypeAlias = Callable[[], list[Row]]
Item = TypeVar("Item")

BLOCK_ROWS = 500
MAX_COLUMNS = 16_384


@dataclass(frozen=True)
class Table:
    """An open file's rows, which can be read once.

    `headings` holds the columns' names as they were typed, and `types` the Arrow types of a Parquet
    file's columns. A table `is_plain` if it was made of a plain text's lines.
    """

    name: str
    columns: list[str]
    blocks: Iterable[Block]
    types: dict[str, Any] = field(default_factory=dict)
    headings: dict[str, Any] = field(default_factory=dict)
    is_plain: bool = False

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
        raise LimitError(f"{name} has over {MAX_COLUMNS:,} columns, the limit.")
