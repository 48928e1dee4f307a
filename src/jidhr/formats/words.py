"""Lists of words, roots and stop words."""

import re
from collections.abc import Iterator

from jidhr.errors import InputError
from jidhr.formats.columns import cell_text, count_names, list_names, usual_columns
from jidhr.formats.inputs import read_binary_table, read_text_table
from jidhr.formats.json_rows import looks_like_json
from jidhr.formats.plain import read_plain
from jidhr.formats.streams import (
    MAX_ROW_BYTES,
    Source,
    join_bytes,
    name_of,
    open_bytes,
    utf8_chunks,
)
from jidhr.formats.table import Table

_SEPARATORS = re.compile(r"[,;\t\N{ARABIC COMMA}\N{ARABIC SEMICOLON}]")
_ARABIC = re.compile("[\u0621-\u06d3\ufb50-\ufefc]")
_SPACED_LETTERS = re.compile(r"\w(?:[ -]\w)+")


def read_lines(source: Source, *, encoding: str | None = None) -> Iterator[str]:
    """Yield a text's lines, blank ones too, without their ends."""
    name = name_of(source)
    with open_bytes(source) as stream:
        for row in read_plain(utf8_chunks(stream, name, encoding), name).rows():
            yield row["text"]


def _table_cells(table: Table, kind: str) -> list[str]:
    """Return the cells of a table's column of words. The only column may lack a header."""
    columns = usual_columns(table.columns, kind) or table.columns
    if len(columns) > 1:
        raise InputError(
            f"{table.name} needs one column, or a column called '{kind}'. "
            f"Its columns are: {list_names(table.columns)}."
        )
    return columns + [cell_text(row.get(column)) for row in table.rows() for column in columns]


def _text_cells(data: bytes, name: str, kind: str) -> list[str]:
    lines = [cell_text(row["text"]) for row in read_plain([data], name).rows()]
    rows = [_SEPARATORS.split(line) for line in lines if line and not line.startswith("#")]
    is_table = any(len(row) > 1 and usual_columns(row, kind) for row in rows[:5])
    if is_table or looks_like_json(data):
        return _table_cells(read_text_table(data, iter(()), name, [kind]), kind)
    return [cell_text(cell).strip('"') for row in rows for cell in row]


def read_words(source: Source, *, kind: str = "word", encoding: str | None = None) -> list[str]:
    """Return a list's distinct entries in order. `kind` is "word" or "root".

    Lines, commas, tabs or spaces separate the entries, but letters spelled apart (ك ت ب) are one
    entry. Numbers and lines that start with # are left out. In a table, `kind` names the column.
    """
    name = name_of(source)
    with open_bytes(source) as stream:
        if table := read_binary_table(stream, name, None, [kind]):
            cells = _table_cells(table, kind)
        else:
            data = join_bytes(utf8_chunks(stream, name, encoding), name, MAX_ROW_BYTES)
            cells = _text_cells(data, name, kind)
    # جذر and كلمة may be entries, so an Arabic header is one only with its article.
    if cells and count_names(cells[:1], ["stopword", "stopwords"]):
        is_header = not _ARABIC.search(cells[0]) or cells[0].startswith("ال")
        cells = cells[is_header:]
    words = [
        word
        for cell in cells
        for word in (
            [re.sub("[ -]", "", cell)] if _SPACED_LETTERS.fullmatch(cell) else cell.split()
        )
        if any(map(str.isalpha, word))
    ]
    if not words:
        raise InputError(f"{name} holds no {kind}s.")
    return list(dict.fromkeys(words))
