"""The documents of one segment, in an SQLite file that never changes once it is written."""

import re
import sqlite3
import threading
from codecs import utf_16_le_decode, utf_16_le_encode
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from typing import Any

from jidhr.sources.index.rows import NAMED, Row, from_json

# A text is UTF-16LE, so that a snippet can be read without decoding all that comes before it.
# There is no journal, since no manifest names the file until it is whole.
_SCHEMA = """
PRAGMA page_size = {page_size};
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
BEGIN;
CREATE TABLE documents (
    number INTEGER PRIMARY KEY, id TEXT, title TEXT, url TEXT, label TEXT, fields TEXT,
    origin TEXT, own_id TEXT
);
CREATE INDEX ids ON documents (id);
CREATE TABLE texts (number INTEGER PRIMARY KEY, text BLOB);
CREATE TABLE columns (name TEXT PRIMARY KEY);
"""
_ROWS = """
SELECT id, title, url, label, fields, origin, own_id, text FROM documents JOIN texts USING (number)
"""
_SMALL_PAGE, _LARGE_PAGE = 1 << 12, 1 << 15
_ROWS_AT_ONCE = 900


class Store:
    """Documents numbered from 0, in the order in which they came. Threads may share it."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._lock = connection, threading.Lock()

    def __del__(self) -> None:
        self.close()

    @classmethod
    def create(cls, path: Path | str, *, is_large: bool) -> "Store":
        """Start a store. Besides a path, SQLite takes ":memory:", or "" for a temporary file."""
        store = cls(sqlite3.connect(path, isolation_level=None, check_same_thread=False))
        page_size = _LARGE_PAGE if is_large else _SMALL_PAGE
        store._connection.executescript(_SCHEMA.format(page_size=page_size))
        return store

    @classmethod
    def open(cls, path: Path) -> "Store":
        """Open a finished store, with no lock and no need to write."""
        path.open("rb").close()  # SQLite's own error does not give the cause.
        # SQLite takes no host in a URI, so a share's server goes in the path.
        address = re.sub("^file://(?!/)", "file:////", path.as_uri())
        store = cls(sqlite3.connect(f"{address}?immutable=1", uri=True, check_same_thread=False))
        store._ask("PRAGMA mmap_size = 1000000000")
        return store

    def close(self) -> None:
        """Let go of the file."""
        self._connection.close()

    def append(self, rows: Sequence[Row], first: int) -> None:
        """Add rows, numbered from `first`."""
        *columns, texts = zip(*rows, strict=True)
        insert = self._connection.executemany
        insert("INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, ?)", zip(count(first), *columns))
        encoded = [utf_16_le_encode(text, "replace")[0] for text in texts]
        insert("INSERT INTO texts VALUES (?, ?)", enumerate(encoded, first))
        cells = dict(zip(Row._fields, columns, strict=False))
        names = [name for name in NAMED if any(cells[name])]
        names += dict.fromkeys(chain.from_iterable(from_json(f"[{','.join(cells['fields'])}]")))
        insert("INSERT OR IGNORE INTO columns VALUES (?)", zip(names))

    def finish(self) -> None:
        """Write all that was added."""
        self._connection.execute("COMMIT")

    @cached_property
    def columns(self) -> list[str]:
        """The names of the columns, the text's aside."""
        return [name for (name,) in self._ask("SELECT name FROM columns ORDER BY rowid")]

    def numbers(self, ids: Sequence[str]) -> list[tuple[str, int]]:
        """Return the id and the number of each row that has one of these ids."""
        return self._among("SELECT id, number FROM documents WHERE id", ids)

    def row(self, number: int) -> Row:
        """Return one row."""
        return _row(*self._ask(f"{_ROWS} WHERE number = ?", number)[0])

    def headings(self, numbers: Sequence[int]) -> dict[int, tuple[Any, ...]]:
        """Return the id, url, title, label and fields of some rows, by their numbers."""
        found = self._among(
            "SELECT number, id, url, title, label, fields FROM documents WHERE number", numbers
        )
        return {each[0]: each[1:] for each in found}

    def passage(self, number: int, start: int, end: int) -> tuple[str, bool]:
        """Return part of a text, counted in UTF-16 units, and whether more follows it."""
        with self._lock, self._connection.blobopen("texts", "text", number, readonly=True) as blob:
            size = len(blob)
            blob.seek(min(2 * start, size))
            units = blob.read(max(2 * (end - start), 0))
        return utf_16_le_decode(units, "ignore")[0], 2 * end < size

    def origins(self) -> list[tuple[str, str | None, str | None]]:
        """Return each row's id, origin and own id."""
        return self._ask("SELECT id, origin, own_id FROM documents ORDER BY number")

    def cells(self, column: str) -> Iterator[Any]:
        """Yield each row's value in a column, or None."""
        named = column if column in NAMED else "NULL"
        query = f"SELECT {named}, fields FROM documents WHERE number >= ? ORDER BY number LIMIT ?"
        first = 0
        while found := self._ask(query, first, _ROWS_AT_ONCE):
            fields = from_json(f"[{','.join(each[1] for each in found)}]")
            for (own, _), each in zip(found, fields, strict=True):
                yield (from_json(own) if column == "label" else own) if own else each.get(column)
            first += len(found)

    def _among(self, query: str, values: Sequence[Any]) -> list[Any]:
        found = []
        for start in range(0, len(values), _ROWS_AT_ONCE):
            some = values[start : start + _ROWS_AT_ONCE]
            found += self._ask(f"{query} IN ({','.join('?' * len(some))})", *some)
        return found

    def _ask(self, query: str, *values: Any) -> list[Any]:
        with self._lock:
            return self._connection.execute(query, values).fetchall()


def _row(*cells: Any) -> Row:
    return Row._make((*cells[:-1], utf_16_le_decode(cells[-1])[0]))
