"""Chooses the columns of a table that hold each document's text, label, title, id and url."""

from collections.abc import Sequence
from dataclasses import replace

from jidhr.errors import InputError
from jidhr.formats.columns import cell_text, find_column, list_names, usual_columns
from jidhr.formats.garbled import check_texts
from jidhr.formats.header import HEADER_ROWS, Kind, column_kinds
from jidhr.formats.reading import Reading
from jidhr.formats.table import Row, Table, peek_rows


def sentence_columns(columns: list[str], rows: list[Row]) -> list[str]:
    """Return the columns that hold sentences."""
    kinds = column_kinds([row.get(column) for column in columns] for row in rows[:HEADER_ROWS])
    return [column for column, kind in zip(columns, kinds, strict=False) if kind == Kind.SENTENCE]


def _unnamed_text(table: Table, rows: list[Row]) -> list[str]:
    found = table.columns if len(table.columns) == 1 else sentence_columns(table.columns, rows)
    if len(found) == 1:
        return found
    cells = [cell_text(value) for row in rows[:1] for value in row.values()]
    raise InputError(
        f"{table.name} has no header, so choose the text's column by its letter, as in --text B, "
        f"or give the header's row with --header. Its first row is: {list_names(cells)}.",
        code="no_header",
        name=table.name,
        columns=table.columns,
    )


def _named_text(table: Table, names: list[str]) -> list[str]:
    if names:
        return [find_column(table.columns, "text", name, where=table.name) for name in names]
    titles = usual_columns(table.columns, "title")
    if len(titles) == 1 and not usual_columns(table.columns, "text"):
        others = set(table.columns) - set(titles)
        # A column that we do not know may well be the body.
        if others <= {c for kind in ("id", "label", "url") for c in usual_columns(others, kind)}:
            return titles
    return [find_column(table.columns, "text", where=table.name)]


def text_columns(table: Table, reading: Reading, rows: list[Row] | None = None) -> list[str]:
    """Return the columns that make up the text. A title is the text only if nothing else is.

    `rows` are the table's first, if they have been taken from it.
    """
    if not table.columns:
        return []
    if table.header == 0 and not reading.text_names:
        return _unnamed_text(table, rows or [])
    try:
        return _named_text(table, reading.text_names)
    except InputError as error:
        if not reading.allow_garbled:  # That would be why no name is known.
            rows = peek_rows(table)[0] if rows is None else rows
            cells = ([*map(cell_text, row.values())] for row in rows[:HEADER_ROWS])
            check_texts(list(map(" ".join, [table.columns, *cells])), table.name)
        advice = ""
        if table.header and error.code == "no_usual_column":
            advice += f" If row {table.header} is not the header, give --header."
        if table.other_sheets:
            advice += f" Besides {list_names(table.sheets)}, --sheet can choose "
            advice += f"{list_names(list(table.other_sheets))}."
        raise InputError(f"{error}{advice}", code=error.code, **error.arguments) from None


def with_text_columns(table: Table, reading: Reading) -> tuple[Table, list[str]]:
    """Return a table whose rows are all still to be read, and its text's columns."""
    if table.header != 0:
        return table, text_columns(table, reading)
    rows, table = peek_rows(table)
    return table, text_columns(table, reading, rows)


def optional_column(
    columns: Sequence[str], kind: str, choice: str | bool | None, where: str
) -> list[str]:
    """Return the column of a kind, as a list of one or none. `choice` is as for `read`."""
    if isinstance(choice, str):
        return [find_column(columns, kind, choice, where=where)]
    if choice:
        return [find_column(columns, kind, where=where)]
    return [] if choice is False else usual_columns(columns, kind)[:1]


def other_columns(table: Table, reading: Reading, texts: list[str]) -> dict[str, list[str]]:
    """Return the column of the label, the title, the id and the url, for those that have one."""
    if reading.label is None:  # If there is one at all, it must be clear which.
        others = [column for column in table.columns if column not in texts]
        reading = replace(reading, label=bool(usual_columns(others, "label")))
    if reading.label is True and table.is_plain:
        raise InputError(
            f"{table.name} is plain text, which has no labels: give a table with a header, "
            "or a folder with a folder for each class.",
            code="plain_text_has_no_labels",
            name=table.name,
        )
    chosen = {
        kind: optional_column(table.columns, kind, getattr(reading, kind), table.name)
        for kind in ("label", "title", "id", "url")
    }
    return {kind: names for kind, names in chosen.items() if names}
