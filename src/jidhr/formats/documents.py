"""Turns the rows of any input into documents."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Unpack, cast

from jidhr.errors import InputError
from jidhr.formats.choosing import other_columns, with_text_columns
from jidhr.formats.columns import cell_text, label_text
from jidhr.formats.garbled import check_texts
from jidhr.formats.inputs import open_certain
from jidhr.formats.reading import Reading, ReadingOptions
from jidhr.formats.streams import Sources, list_sources, path_of
from jidhr.formats.table import Row, Table
from jidhr.records import Document, LabelList

WITHOUT_TEXT = "without text"


def _cell(value: Any) -> str:
    if isinstance(value, list):  # Paragraphs, or tokens.
        return "\n".join(map(cell_text, value))
    return value if type(value) is str else cell_text(value)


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


def count_faults(texts: list[str], name: str, *, allow_garbled: bool) -> Counter[str]:
    """Count a block's texts that are of no use, by reason. Refuse one that is plainly garbled."""
    empty = texts.count("") + sum(map(str.isspace, texts))
    garbled = 0 if allow_garbled else check_texts(texts, name)
    return +Counter({WITHOUT_TEXT: empty, "with garbled text": garbled})


def _label(value: Any, name: str) -> str | None:
    if isinstance(value, list) and not any(isinstance(each, list | dict) for each in value):
        return LabelList(filter(None, map(label_text, value)))
    if isinstance(value, list | dict):
        raise InputError(f"A label in {name} is an object, not a value or a list of values.")
    return label_text(value) or None


def rows_with_documents(table: Table, reading: Reading) -> Iterator[tuple[Row, Document | None]]:
    """Yield each row with its document. A blank line of plain text has none."""
    table, texts = with_text_columns(table, reading)
    others = other_columns(table, reading, texts) if table.columns else {}
    receipt = table.receipt({"text": texts} | others if texts else {})
    label, title, id_column, url = (
        cast(str, others.get(kind, [None])[0]) for kind in ("label", "title", "id", "url")
    )
    used = {*texts, label, title, id_column, url}
    for block in table.blocks:
        rows = block()
        block_texts = row_texts(rows, texts)
        faults = count_faults(block_texts, table.name, allow_garbled=reading.allow_garbled)
        receipt.rows += len(rows) - (faults.pop(WITHOUT_TEXT, 0) if table.is_plain else 0)
        receipt.unused += faults
        for row, text in zip(rows, block_texts, strict=True):
            if table.is_plain and not text.strip():
                yield row, None
                continue
            document = Document(
                text=text,
                label=_label(row.get(label), table.name) if label is not None else None,
                id=cell_text(row.get(id_column)) or None,
                title=cell_text(row.get(title)),
                url=cell_text(row.get(url)),
                fields={column: value for column, value in row.items() if column not in used},
            )
            yield row, document


def _documents(table: Table, reading: Reading) -> Iterator[Document]:
    return (each for _, each in rows_with_documents(table, reading) if each is not None)


def read(
    source: Sources,
    *,
    text: str | Sequence[str] | None = None,
    label: str | bool | None = None,
    title: str | bool | None = None,
    id: str | bool | None = None,
    url: str | bool | None = None,
    sheet: str | None = None,
    header: int | None = None,
    encoding: str | None = None,
    allow_garbled: bool = False,
) -> Iterator[Document]:
    """Yield the documents of a file or folder, or of several, reading only as far as asked.

    A source is a path, "-" for standard input, or an open binary file. Columns are found by their
    usual English and Arabic names, unless `text` (one column or several), `label`, `title`, `id`
    and `url` name them. True insists on such a column, and False leaves it among the other fields.
    A row without text has the text "", and one without a label has the label None.

    `sheet` names a workbook's sheet, or is "*" for all that could hold the data. `header` is the
    header's row, from 1. With 0 there is none, and the columns are called A, B and so on.
    `allow_garbled` reads text that would be refused as garbled.
    """
    reading = Reading(
        text=text, label=label, title=title, id=id, url=url,
        sheet=sheet, header=header, encoding=encoding, allow_garbled=allow_garbled,
    )  # fmt: skip
    for each in list_sources(source):
        with open_certain(each, reading) as table:
            yield from _documents(table, reading)


class Origin(NamedTuple):
    """Where a document was read.

    `name` is what messages call its file, and `path` is None for standard input and open files.
    `sheet` is the first that was read, and `row` counts that file's documents from 1. In a folder,
    each text file is a file of its own.
    """

    name: str
    path: Path | None
    sheet: str | None
    row: int


def read_with_origins(
    source: Sources, **options: Unpack[ReadingOptions]
) -> Iterator[tuple[Origin, Document]]:
    """Yield the documents that `read` does, each after its origin."""
    reading = Reading(**options)
    for each in list_sources(source):
        path = given.resolve() if (given := path_of(each)) else None
        with open_certain(each, reading) as table:
            pairs = (pair for pair in rows_with_documents(table, reading) if pair[1] is not None)
            sheet = next(iter(table.sheets), None)
            for number, (row, document) in enumerate(pairs, 1):
                if path and table.unit == "file":
                    origin = Origin(str(Path(table.name, row["file"])), path / row["file"], None, 1)
                else:
                    origin = Origin(table.name, path, sheet, number)
                yield origin, cast(Document, document)
