"""Opens any supported input as a table."""

import io
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import chain
from typing import Unpack

from jidhr.errors import InputError
from jidhr.formats.delimited import has_header, read_delimited
from jidhr.formats.excel import read_workbook
from jidhr.formats.excel_parts import MAX_WORKBOOK_BYTES
from jidhr.formats.json_rows import looks_like_json, read_json
from jidhr.formats.parquet import read_parquet
from jidhr.formats.plain import read_folder, read_plain
from jidhr.formats.reading import Reading, ReadingOptions
from jidhr.formats.streams import (
    Source,
    has_utf8_mark,
    join_bytes,
    name_of,
    open_bytes,
    path_of,
    raw_chunks,
    suffix_of,
    utf8_chunks,
    without_fence,
)
from jidhr.formats.table import Table

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".ods")
_UNSUPPORTED = (".doc", ".docx", ".pdf", ".rtf", ".zip", ".7z", ".rar", ".bz2", ".xz", ".zst")


def read_text_table(
    chunks: Iterator[bytes],
    name: str,
    reading: Reading,
    *,
    has_mark: bool = False,
    by_query: bool = False,
) -> Table:
    """Read a text format, which the file's name tells or else its first chunk."""
    head, suffix = next(chunks, b""), suffix_of(name)
    head = without_fence(head) if suffix != ".md" else head
    if suffix not in (".csv", ".tsv", ".tab"):
        if suffix in (".json", ".jsonl", ".ndjson") or looks_like_json(head):
            if not head.strip():
                return Table(name, [], [])
            return read_json(head, chunks, name, reading, by_query=by_query)
        if not has_header(head, reading):
            return read_plain(chain([head], chunks), name)
    return read_delimited(head, chunks, name, reading, has_mark=has_mark)


def read_binary_table(stream: io.BufferedReader, name: str, reading: Reading) -> Table | None:
    """Read a workbook or a Parquet file. Return None if the stream is neither."""
    start, suffix = stream.peek(8), suffix_of(name)
    if suffix in _UNSUPPORTED:
        message = f"{name} is a {suffix} file: unpack it, or save it as text or a table."
        raise InputError(message, code="unsupported_format", name=name, suffix=suffix)
    if not start:
        return Table(name, [], [])
    if start.startswith(_WORKBOOK_MARKS) or suffix in _WORKBOOK_SUFFIXES:
        data = join_bytes(raw_chunks(stream), name, MAX_WORKBOOK_BYTES)
        return read_workbook(data, name, reading)
    if start.startswith(b"PAR1\x15") or suffix == ".parquet":
        if stream.seekable():
            return read_parquet(stream, name)
        data = join_bytes(raw_chunks(stream), name, MAX_WORKBOOK_BYTES)
        return read_parquet(io.BytesIO(data), name)
    return None


@contextmanager
def open_guessing(source: Source, reading: Reading) -> Iterator[Table]:
    """Open a source, with the likeliest sheet and header even where they are in doubt."""
    name, path = name_of(source), path_of(source)
    if path and path.is_dir():
        yield read_folder(path, reading)
        return
    with open_bytes(source) as stream:
        has_mark = has_utf8_mark(stream)
        yield read_binary_table(stream, name, reading) or read_text_table(
            utf8_chunks(stream, name, reading.encoding), name, reading, has_mark=has_mark
        )


@contextmanager
def open_certain(source: Source, reading: Reading) -> Iterator[Table]:
    """Open a source, unless its sheet or header is in doubt."""
    with open_guessing(source, reading) as table:
        if table.doubt:
            raise table.doubt
        yield table


def open_table(source: Source, **options: Unpack[ReadingOptions]) -> AbstractContextManager[Table]:
    """Open a folder, a file, an open binary file, or "-" for standard input, as rows.

    The options are those of `read`. Columns that they name help to find the header. A file with
    nothing in it has no columns.
    """
    return open_certain(source, Reading(**options))
