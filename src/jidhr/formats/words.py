"""Lists of words, roots and stop words."""

import re
from collections.abc import Iterator

from jidhr.errors import InputError
from jidhr.formats.columns import (
    cell_text,
    count_names,
    find_column,
    name_key,
    usual_columns,
)
from jidhr.formats.delimited import read_delimited
from jidhr.formats.garbled import check_texts
from jidhr.formats.inputs import read_binary_table
from jidhr.formats.json_rows import looks_like_json, read_json
from jidhr.formats.plain import read_plain
from jidhr.formats.reading import Reading
from jidhr.formats.streams import (
    MAX_ROW_BYTES,
    Lines,
    Source,
    join_bytes,
    name_of,
    open_bytes,
    utf8_chunks,
    without_fence,
)
from jidhr.formats.table import Table

_SEPARATORS = re.compile(r"[,;\t\N{ARABIC COMMA}\N{ARABIC SEMICOLON}]")
_SPACED_LETTERS = re.compile(r"\w(?:[ -]\w)+")
_TITLE_ROWS = 12
_NAMES = "word words root roots stopword stopwords text كلمة كلمات جذر جذور"
_NAME_KEYS = set(map(name_key, _NAMES.split()))


def read_lines(source: Source, *, encoding: str | None = None) -> Iterator[str]:
    """Yield a text's lines, blank ones too, without their ends."""
    name = name_of(source)
    with open_bytes(source) as stream:
        for row in read_plain(utf8_chunks(stream, name, encoding), name).rows():
            yield row["text"]


def _table_rows(table: Table) -> list[list[str]]:
    """Return a table's cells, from its header if it has one."""
    if table.doubt:
        raise table.doubt
    body = ([cell_text(row.get(column)) for column in table.columns] for row in table.rows())
    if table.header is None:
        return [row for row in (table.columns, *body) if any(row)]
    rows = list(filter(any, body))
    headers = (n for n, row in enumerate(rows[:_TITLE_ROWS]) if _is_header(row))
    start = next(headers, 0)
    # One name under single words is an entry like them.
    is_titled = start and (
        sum(map(bool, rows[start])) > 1 or len(_entries(max(rows[0], key=len))) > 1
    )
    return rows[start:] if is_titled else rows


def _read_rows(source: Source, encoding: str | None) -> list[list[str]]:
    rows = _read_cells(source, encoding)
    check_texts([" ".join(row) for row in rows], name_of(source), is_prose=False)
    return rows


def _read_cells(source: Source, encoding: str | None) -> list[list[str]]:
    """Return the cells of a list, which may or may not have a header."""
    name = name_of(source)
    with open_bytes(source) as stream:
        if table := read_binary_table(stream, name, Reading(header=0)):
            return _table_rows(table)
        data = join_bytes(utf8_chunks(stream, name, encoding), name, MAX_ROW_BYTES)
    data = without_fence(data)
    lines = [line for line in Lines(name, 1, data).decode() if not cell_text(line).startswith("#")]
    data = "".join(lines).encode()
    rows = [[cell_text(cell).strip('"') for cell in _SEPARATORS.split(line)] for line in lines]
    rows = [row for row in rows if any(row)]
    if looks_like_json(data):
        return _table_rows(read_json(data, iter(()), name, Reading()))
    # A table's other columns may hold notes, with separators and line breaks in quotes.
    if any(len(row) > 1 and _is_header(row) for row in rows[:_TITLE_ROWS]):
        return _table_rows(read_delimited(data, iter(()), name, Reading(header=0)))
    return rows


def _is_header(row: list[str]) -> bool:
    """Tell a header from entries, among which جذر and كلمة may well be."""
    cells = [cell for cell in row if cell]
    names = [cell for cell in cells if name_key(cell) in _NAME_KEYS]
    is_table = len(cells) > 1 and count_names(cells, ()) == len(cells) and bool(names)
    return is_table or any(name.isascii() or name.startswith("ال") for name in names)


def _entries(cell: str) -> list[str]:
    words = [re.sub("[ -]", "", cell)] if _SPACED_LETTERS.fullmatch(cell) else cell.split()
    return [word for word in map(cell_text, words) if any(map(str.isalpha, word))]


def read_words(source: Source, *, kind: str = "word", encoding: str | None = None) -> list[str]:
    """Return a list's distinct entries in order. `kind` is "word" or "root".

    Lines, commas, tabs or spaces separate the entries, but letters spelled apart (ك ت ب) are one
    entry. Numbers and lines that start with # are left out. In a table, `kind` names the column.
    """
    name, rows = name_of(source), _read_rows(source, encoding)
    start = next((n for n, row in enumerate(rows[:2]) if _is_header(row)), None)
    # One name under one word is an entry, but under several it is a header under a title.
    if start == 0 or (start and len(_entries(rows[0][0])) > 1):
        header, rows = rows[start], rows[start + 1 :]
        if sum(map(bool, header)) > 1:
            position = header.index(find_column(header, kind, where=name))
            rows = [row[position : position + 1] for row in rows]
    cells = (cell for row in rows for joined in row for cell in _SEPARATORS.split(joined))
    words = [word for cell in cells for word in _entries(cell.strip())]
    if not words:
        raise InputError(f"{name} holds no {kind}s.")
    return list(dict.fromkeys(words))


def read_word_roots(source: Source, *, encoding: str | None = None) -> dict[str, str | None]:
    """Return a list of words, each with its root, or with None if it has none or "-"."""
    name, rows = name_of(source), _read_rows(source, encoding)
    if rows and _is_header(rows[0]):
        header, *body = rows
        names = [find_column(header, "word", where=name), *usual_columns(header, "root")[:1]]
        if len(names) == 1 and len(header) > 1:
            find_column(header, "root", where=name)
        rows = [[row[header.index(column)] for column in names] for row in body]
    roots: dict[str, str | None] = {}
    for row in rows:
        entries = [entry for cell in row for entry in _entries(cell)]
        if len(entries) > 2 or not _entries(row[0]):
            raise InputError(
                f"{name} needs a word and at most one root, not '{' '.join(row)[:80]}'."
            )
        word, root = entries[0], entries[1] if len(entries) > 1 else None
        if roots.setdefault(word, root) != root:
            raise InputError(f"{name} gives {word} twice, with different roots.")
    return roots
