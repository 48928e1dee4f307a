"""Opens any supported input as a table."""

import io
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import chain

from jidhr.errors import InputError
from jidhr.formats.delimited import has_header, read_delimited
from jidhr.formats.excel import MAX_WORKBOOK_BYTES, read_workbook
from jidhr.formats.json_rows import looks_like_json, read_json
from jidhr.formats.parquet import read_parquet
from jidhr.formats.plain import read_folder, read_plain
from jidhr.formats.streams import (
    Source,
    join_bytes,
    name_of,
    open_bytes,
    path_of,
    raw_chunks,
    suffix_of,
    utf8_chunks,
)
from jidhr.formats.table import Table

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".ods")
_UNSUPPORTED = (".doc", ".docx", ".pdf", ".rtf", ".zip", ".7z", ".rar", ".bz2", ".xz", ".zst")


def read_text_table(
    head: bytes, chunks: Iterator[bytes], name: str, expected: Collection[str] = ()
) -> Table:
    """Read a text format, which the file's name tells or else its first chunk, `head`."""
    suffix = suffix_of(name)
    if suffix in (".csv", ".tsv", ".tab"):
        return read_delimited(head, chunks, name, suffix, expected)
    if suffix in (".json", ".jsonl", ".ndjson") or looks_like_json(head):
        return read_json(head, chunks, name, suffix) if head.strip() else Table(name, [], [])
    if has_header(head, expected):
        return read_delimited(head, chunks, name, suffix, expected)
    return read_plain(chain([head], chunks), name)


def read_binary_table(
    stream: io.BufferedReader, name: str, sheet: str | None, expected: Collection[str] = ()
) -> Table | None:
    """Read a workbook or a Parquet file. Return None if the stream is neither."""
    start, suffix = stream.peek(8), suffix_of(name)
    if suffix in _UNSUPPORTED:
        raise InputError(f"{name} is a {suffix} file: unpack it, or save it as text or a table.")
    if start.startswith(_WORKBOOK_MARKS) or suffix in _WORKBOOK_SUFFIXES:
        data = join_bytes(raw_chunks(stream), name, MAX_WORKBOOK_BYTES)
        return read_workbook(data, name, sheet, expected)
    if start.startswith(b"PAR1\x15") or suffix == ".parquet":
        if stream.seekable():
            return read_parquet(stream, name)
        data = join_bytes(raw_chunks(stream), name, MAX_WORKBOOK_BYTES)
        return read_parquet(io.BytesIO(data), name)
    return None


@contextmanager
def open_table(
    source: Source,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    expected: Collection[str] = (),
) -> Iterator[Table]:
    """Open a folder, a file, an open binary file, or "-" for standard input.

    `expected` names columns that the header has, besides those with usual names. A file with
    nothing in it has no columns.
    """
    name, path = name_of(source), path_of(source)
    if path and path.is_dir():
        yield read_folder(path, encoding)
        return
    with open_bytes(source) as stream:
        if table := read_binary_table(stream, name, sheet, expected):
            yield table
        else:
            chunks = utf8_chunks(stream, name, encoding)
            yield read_text_table(next(chunks, b""), chunks, name, expected)
