"""Turns the rows of any input into documents."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from operator import itemgetter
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
        raise InputError(
            f"A label in {name} is an object, not a value or a list of values.",
            code="odd_json",
            name=name,
        )
    return label_text(value) or None


def _labels(cells: list[Any], name: str) -> Iterable[str | None]:
    if set(map(type, cells)) != {str}:
        return [_label(cell, name) for cell in cells]
    return map({cell: _label(cell, name) for cell in set(cells)}.get, cells)


def _block_documents(
    rows: list[Row], texts: list[str], chosen: dict[str, list[str]], name: str
) -> Iterator[Document]:
    """Make a block's documents a column at a time, which is faster than a row at a time."""

    def cells(kind: str) -> list[Any]:
        return list(map(dict.get, rows, repeat(chosen[kind][0])))

    def strings(kind: str) -> Iterable[str]:
        return map(cell_text, cells(kind)) if kind in chosen else repeat("")

    fields = list(map(dict.copy, rows))
    for column in chain.from_iterable(chosen.values()):
        for others in fields:
            others.pop(column, None)
    labels = _labels(cells("label"), name) if "label" in chosen else repeat(None)
    ids = (each or None for each in strings("id"))
    return map(Document, texts, labels, ids, strings("title"), strings("url"), fields)


def rows_with_documents(table: Table, reading: Reading) -> Iterator[tuple[Row, Document | None]]:
    """Yield each row with its document. A blank line of plain text has none."""
    table, text_columns = with_text_columns(table, reading)
    chosen = (
        {"text": text_columns} | other_columns(table, reading, text_columns)
        if table.columns
        else {}
    )
    receipt = table.receipt(chosen)
    for block in table.blocks:
        rows = block()
        texts = row_texts(rows, text_columns)
        faults = count_faults(texts, table.name, allow_garbled=reading.allow_garbled)
        documents = _block_documents(rows, texts, chosen, table.name)
        receipt.rows += len(rows) - (faults.pop(WITHOUT_TEXT, 0) if table.is_plain else 0)
        receipt.unused += faults
        if table.is_plain:
            yield from zip(rows, (d if d.text.strip() else None for d in documents), strict=True)
        else:
            yield from zip(rows, documents, strict=True)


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
            yield from filter(None, map(itemgetter(1), rows_with_documents(table, reading)))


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
