"""Shows how a file would be read, so that a user can correct the choices first."""

from dataclasses import dataclass
from itertools import islice
from typing import Unpack

from jidhr.errors import InputError
from jidhr.formats.choosing import other_columns, sentence_columns, text_columns
from jidhr.formats.columns import usual_columns
from jidhr.formats.documents import count_faults, row_texts
from jidhr.formats.inputs import open_guessing
from jidhr.formats.reading import Reading, ReadingOptions
from jidhr.formats.streams import Source
from jidhr.formats.table import Row, peek_rows

_KINDS = ("title", "label", "id", "url")


@dataclass(frozen=True)
class Preview:
    """A file's sheets, columns and first rows, with the choices that `read` would make.

    `header` is the header's row, 0 if there is none, and None in a format without header rows.
    `problem` is the error that `read` would raise at once; the choices are then the best guesses.
    """

    name: str
    sheets: list[str]
    sheet: str | None
    header: int | None
    columns: list[str]
    text: list[str]
    title: str | None
    label: str | None
    id: str | None
    url: str | None
    rows: list[Row]
    problem: InputError | None


def preview(source: Source, *, rows: int = 10, **options: Unpack[ReadingOptions]) -> Preview:
    """Look at the start of a file. The options are those of `read`."""
    reading = Reading(**options)
    with open_guessing(source, reading) as opened:
        first, table = peek_rows(opened)
        shown, problem = list(islice(table.rows(), rows)), table.doubt
    try:
        texts = text_columns(table, reading, first)
    except InputError as error:
        guesses = usual_columns(table.columns, "text") or sentence_columns(table.columns, first)
        texts, problem = guesses[:1], problem or error
    try:
        count_faults(row_texts(first, texts), table.name, allow_garbled=reading.allow_garbled)
        others = other_columns(table, reading, texts) if table.columns else {}
    except InputError as error:
        others = {kind: usual_columns(table.columns, kind) for kind in _KINDS}
        problem = problem or error
    title, label, id_column, url = (next(iter(others.get(kind, ())), None) for kind in _KINDS)
    sheet = next(iter(table.sheets), None)
    return Preview(
        table.name, table.all_sheets, sheet, table.header, table.columns,
        texts, title, label, id_column, url, shown, problem,
    )  # fmt: skip
