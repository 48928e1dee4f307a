"""Writes rows in the format that a file's name asks for."""

import codecs
import gzip
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import chain
from typing import IO, Any, TypeAlias

from jidhr.errors import InputError
from jidhr.formats.atomic import atomic_write
from jidhr.formats.delimited_output import encode_delimited
from jidhr.formats.excel_output import extend_workbook, write_workbook
from jidhr.formats.json_rows import encode_json_lines
from jidhr.formats.parquet import write_parquet
from jidhr.formats.streams import Source, Sources, name_of, suffix_of
from jidhr.formats.table import Row, Table, Workbook, batches
from jidhr.receipts import note

FORMATS = ("csv", "tsv", "xlsx", "xlsm", "json", "jsonl", "parquet", "txt")

# A block of rows that a layout has made ready to write.
Piece: TypeAlias = Any


def format_of(target: Source, format: str | None = None) -> str:
    """Return `format`, or else the one that a file's name asks for."""
    name = name_of(target)
    format = format or suffix_of(name).removeprefix(".").replace("ndjson", "jsonl")
    if format not in FORMATS:
        endings = ", ".join(f".{format}" for format in FORMATS)
        raise InputError(f"Cannot write {name} in that format: choose one of {endings}.")
    return format


@dataclass(frozen=True)
class Layout:
    """The format and columns of an output. Any core can `encode`, and one then does `write`.

    The format txt is a tab-separated table for reading and for pipes: it has no byte-order mark.
    With a `workbook`, the output is that workbook with `columns` added.
    """

    format: str
    columns: list[str]
    types: dict[str, Any] = field(default_factory=dict)
    headings: dict[str, Any] = field(default_factory=dict)
    workbook: Workbook | None = None

    def __post_init__(self) -> None:
        if self.format == "xlsm" and not self.workbook:
            raise InputError("Only one Excel workbook can be written back as .xlsm: write .xlsx.")

    def encode(self, rows: list[Row]) -> Piece:
        """Do as much of the writing as can be done for a block on its own."""
        if self.format in ("json", "jsonl"):
            return encode_json_lines(rows)
        if self.workbook:
            return [[row[column] for column in self.columns] for row in rows]
        filled = set().union(*rows)
        if unknown := filled.difference(self.columns):
            raise InputError(
                f"The column '{min(unknown)}' first appears after the header was written: "
                "write JSON Lines, in which rows may differ.",
                code="late_column",
                column=min(unknown),
            )
        if self.format in ("xlsx", "parquet"):
            return rows
        separators = (",", "\r\n") if self.format == "csv" else ("\t", "\n")
        return encode_delimited(rows, self.columns, filled, *separators)

    def write(self, stream: IO[bytes], pieces: Iterable[Piece]) -> None:
        """Write a whole file."""
        header = {column: self.headings.get(column, column) for column in self.columns}
        if self.workbook:
            extend_workbook(stream, self.workbook, self.columns, chain.from_iterable(pieces))
        elif self.format == "xlsx":
            write_workbook(stream, self.columns, chain([header], chain.from_iterable(pieces)))
        elif self.format == "parquet":
            write_parquet(stream, self.columns, chain.from_iterable(pieces), self.types)
        elif self.format == "json":
            stream.writelines(_json_list(pieces))
        elif self.format == "jsonl":
            stream.writelines(pieces)
        else:
            # Without the mark, Excel takes UTF-8 for the computer's old code page.
            stream.write(b"" if self.format == "txt" else codecs.BOM_UTF8)
            _write_delimited(stream, chain([self.encode([header])], pieces))


def _write_delimited(stream: IO[bytes], pieces: Iterable[tuple[bytes, int]]) -> None:
    guards = 0
    for data, count in pieces:
        stream.write(data)
        guards += count
    if guards:
        note(
            f"Put an apostrophe before {guards:,} cell{'s' * (guards > 1)} that a spreadsheet "
            "would run as a formula. jidhr removes it on reading; .xlsx and .jsonl need none."
        )


def _kept_workbook(tables: list[Table], format: str) -> Workbook | None:
    """Return the workbook to add columns to, or say why a new one is written."""
    workbooks = [(table.name, table.workbook) for table in tables if table.workbook]
    if not workbooks or format not in ("xlsx", "xlsm"):
        return None
    name, workbook = workbooks[0]
    if len(tables) > 1:
        remedy = "give one workbook at a time"
    elif workbook.suffix in (".xls", ".ods"):
        remedy = "save it as .xlsx first"
    elif workbook.suffix == ".xlsm" and format == "xlsx":
        remedy = "write .xlsm"
    else:
        return workbook._replace(suffix=f".{format}")
    note(f"The output has the values of {name}. To keep its formats and other sheets, {remedy}.")
    return None


def extended_layout(
    tables: list[Table], new: Mapping[str, Any], format: str
) -> tuple[list[str], Layout]:
    """Lay out the columns of all the tables, and then the `new` ones, given with their types.

    Return the new columns' names too, which get a prefix if a table has one of them.
    """
    types: dict[str, Any] = {}
    headings: dict[str, Any] = {}
    for table in tables:
        headings = table.headings | headings
        for column in table.columns:
            kind = table.types.get(column)
            types[column] = kind if types.get(column, kind) == kind else None
    taken, added = {column.casefold() for column in types}, list(new)
    while taken.intersection(map(str.casefold, added)):
        added = [f"jidhr_{name}" for name in added]
    if workbook := _kept_workbook(tables, format):
        return added, Layout(format, added, workbook=workbook)
    types |= zip(added, new.values(), strict=True)
    agreed = {column: kind for column, kind in types.items() if kind is not None}
    return added, Layout(format, list(types), agreed, headings)


def add_cells(rows: list[Row], names: list[str], columns: Iterable[Iterable[Any]]) -> None:
    """Put each column's values into the rows."""
    for name, values in zip(names, columns, strict=True):
        for row, value in zip(rows, values, strict=True):
            if name in row:
                raise InputError(f"Only some later rows have a column '{name}': rename it.")
            row[name] = value


def _json_list(pieces: Iterable[bytes]) -> Iterator[bytes]:
    yield b"["
    for number, piece in enumerate(filter(None, pieces)):
        yield (b",\n" if number else b"\n") + piece[:-1].replace(b"\n", b",\n")
    yield b"\n]\n"


@contextmanager
def open_output(target: Source, *, inputs: Sources = ()) -> Iterator[IO[bytes]]:
    """Open a path as `atomic_write` does, or take an open file. A name in .gz is gzipped."""
    is_path = isinstance(target, str | os.PathLike)
    opened: Any = atomic_write(target, inputs=inputs) if is_path else nullcontext(target)  # type: ignore[arg-type]
    with opened as stream:
        if name_of(target).lower().endswith(".gz"):
            # The fastest level, and no name or time, so that equal rows give equal files.
            with gzip.GzipFile("", "wb", 1, stream, mtime=0) as packed:
                yield packed  # type: ignore[misc]
        else:
            yield stream


def write_table(
    target: Source, columns: Iterable[str], rows: Iterable[Row], *, inputs: Sources = ()
) -> None:
    """Write rows, which are dicts, to a path or to an open binary file that has a name."""
    layout = Layout(format_of(target), list(columns))
    with open_output(target, inputs=inputs) as stream:
        layout.write(stream, map(layout.encode, batches(rows)))
