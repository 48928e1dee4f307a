"""Writes rows in the format that a file's name asks for."""

import codecs
import gzip
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import chain
from typing import IO, Any, TypeAlias

from jidhr.errors import InputError
from jidhr.formats.atomic import atomic_write
from jidhr.formats.delimited import encode_delimited
from jidhr.formats.excel import write_workbook
from jidhr.formats.json_rows import encode_json_lines
from jidhr.formats.parquet import write_parquet
from jidhr.formats.streams import Source, Sources, name_of, suffix_of
from jidhr.formats.table import Row, batches

FORMATS = ("csv", "tsv", "xlsx", "json", "jsonl", "parquet", "txt")

# A block of rows that is ready to write: the bytes of a text format, or else the rows themselves.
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
    """

    format: str
    columns: list[str]
    types: dict[str, Any] = field(default_factory=dict)
    headings: dict[str, Any] = field(default_factory=dict)

    def encode(self, rows: list[Row]) -> Piece:
        """Do as much of the writing as can be done for a block on its own."""
        if self.format in ("json", "jsonl"):
            return encode_json_lines(rows)
        if unknown := set().union(*rows).difference(self.columns):
            raise InputError(
                f"The column '{min(unknown)}' first appears after the header was written: "
                "write JSON Lines, in which rows may differ."
            )
        if self.format in ("xlsx", "parquet"):
            return rows
        separators = (",", "\r\n") if self.format == "csv" else ("\t", "\n")
        return encode_delimited(rows, self.columns, *separators)

    def write(self, stream: IO[bytes], pieces: Iterable[Piece]) -> None:
        """Write a whole file."""
        header = {column: self.headings.get(column, column) for column in self.columns}
        if self.format == "xlsx":
            write_workbook(stream, self.columns, chain([header], chain.from_iterable(pieces)))
        elif self.format == "parquet":
            write_parquet(stream, self.columns, chain.from_iterable(pieces), self.types)
        elif self.format == "json":
            stream.writelines(_json_list(pieces))
        elif self.format == "jsonl":
            stream.writelines(pieces)
        else:
            # Without the mark, Excel takes UTF-8 for the computer's old code page.
            mark = b"" if self.format == "txt" else codecs.BOM_UTF8
            stream.write(mark + self.encode([header]))
            stream.writelines(pieces)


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
