"""Turns the rows of any input into documents."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from jidhr.errors import InputError
from jidhr.formats.columns import cell_text, find_column, usual_columns
from jidhr.formats.inputs import open_table
from jidhr.formats.streams import Sources, list_sources
from jidhr.formats.table import Row, Table
from jidhr.records import Document


def text_names(text: str | Sequence[str] | None) -> list[str]:
    """Return the names that a caller gave for the text's columns."""
    return [text] if isinstance(text, str) else list(text or ())


def text_columns(table: Table, names: Sequence[str]) -> list[str]:
    """Return the columns that make up the text. A title is the text only if nothing else is."""
    if not table.columns:
        return []
    if names:
        return [find_column(table.columns, "text", name, where=table.name) for name in names]
    titles = usual_columns(table.columns, "title")
    if len(titles) == 1 and not usual_columns(table.columns, "text"):
        others = set(table.columns) - set(titles)
        # A column that we do not know may well be the body.
        if others <= {c for kind in ("id", "label", "url") for c in usual_columns(others, kind)}:
            return titles
    return [find_column(table.columns, "text", where=table.name)]


def _cell(value: Any) -> str:
    if isinstance(value, list):  # Paragraphs, or tokens.
        return "\n".join(map(cell_text, value))
    return value if isinstance(value, str) else cell_text(value)


def row_text(row: Row, columns: Sequence[str]) -> str:
    """Return a row's text: its cells in `columns`, a line each."""
    if len(columns) == 1:
        return _cell(row.get(columns[0]))
    return "\n".join(filter(None, (_cell(row.get(column)) for column in columns)))


def row_texts(rows: list[Row], columns: Sequence[str]) -> list[str]:
    """Return the text of each row, quickly if it is one cell of text."""
    if len(columns) == 1 and set(map(type, cells := [row.get(columns[0]) for row in rows])) == {
        str
    }:
        return cast(list[str], cells)
    return [row_text(row, columns) for row in rows]


def _label_column(table: Table, label: str | bool | None, texts: list[str]) -> str | None:
    if isinstance(label, str):
        return find_column(table.columns, "label", label, where=table.name)
    others = [column for column in table.columns if column not in texts]
    if label or (label is None and usual_columns(others, "label")):
        if table.is_plain:
            raise InputError(
                f"{table.name} is plain text, which has no labels: give a table with a header, "
                "or a folder with a folder for each class."
            )
        return find_column(table.columns, "label", where=table.name)
    return None


def _documents(table: Table, names: list[str], label: str | bool | None) -> Iterator[Document]:
    if not table.columns:
        return
    texts = text_columns(table, names)
    label_column = _label_column(table, label, texts)
    id_column, title, url = (
        next(iter(usual_columns(table.columns, kind)), None) for kind in ("id", "title", "url")
    )
    used = {*texts, label_column, id_column, title, url}
    rows: Iterator[dict[Any, Any]] = table.rows()  # A column that is absent is looked up as None.
    for row in rows:
        text = row_text(row, texts)
        if table.is_plain and not text.strip():
            continue
        if isinstance(row.get(label_column), list | dict):
            raise InputError(f"A label in {table.name} is a list or an object, not one value.")
        yield Document(
            text=text,
            label=cell_text(row.get(label_column)).replace("\N{NO-BREAK SPACE}", " ") or None,
            id=cell_text(row.get(id_column)) or None,
            title=cell_text(row.get(title)),
            url=cell_text(row.get(url)),
            fields={column: value for column, value in row.items() if column not in used},
        )


def read(
    source: Sources,
    *,
    text: str | Sequence[str] | None = None,
    label: str | bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Iterator[Document]:
    """Yield the documents of a file or folder, or of several, reading only as far as asked.

    A source is a path, "-" for standard input, or an open binary file. Columns are found by their
    usual English and Arabic names, unless `text` (one column or several) and `label` name them.
    `label=True` insists on a label column, and `label=False` leaves it among the other fields.
    A row without text has the text "", and one without a label has the label None.
    """
    names = text_names(text)
    expected = [*names, label] if isinstance(label, str) else names
    for each in list_sources(source):
        with open_table(each, sheet=sheet, encoding=encoding, expected=expected) as table:
            yield from _documents(table, names, label)
