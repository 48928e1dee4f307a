"""Reads saved search results, in any supported format."""

from dataclasses import dataclass, replace
from itertools import chain
from typing import Unpack

from jidhr.errors import InputError
from jidhr.formats.choosing import optional_column, text_columns
from jidhr.formats.columns import cell_text, usual_columns
from jidhr.formats.documents import count_faults, row_text
from jidhr.formats.inputs import read_binary_table, read_text_table
from jidhr.formats.json_rows import RESULT_KEYS
from jidhr.formats.plain import read_folder
from jidhr.formats.reading import Reading, ReadingOptions
from jidhr.formats.results_xml import declared_code_page, read_xml_rows
from jidhr.formats.streams import (
    Lines,
    Source,
    has_utf8_mark,
    join_bytes,
    name_of,
    open_bytes,
    path_of,
    suffix_of,
    utf8_chunks,
)
from jidhr.formats.table import Row, Table
from jidhr.records import Result

MAX_RESULTS_BYTES = 256 * 2**20


@dataclass(frozen=True, slots=True)
class ResultList:
    """The results of one query, which is "" if the file does not give it."""

    query: str
    results: list[Result]


def _columns(rows: list[Row], table: Table, reading: Reading) -> dict[str, list[str]]:
    """Return the columns that make up each part of a result."""
    columns = list(dict.fromkeys(chain.from_iterable(rows)))
    chosen = {
        kind: optional_column(columns, kind, getattr(reading, kind), table.name)
        for kind in ("title", "id", "url")
    }
    snippet = [] if reading.text_names else usual_columns(columns, "snippet")[:1]
    if not snippet and (
        reading.text_names or usual_columns(columns, "text") or not chosen["title"]
    ):
        snippet = text_columns(replace(table, columns=columns, blocks=()), reading, rows)
    return {"snippet": snippet} | chosen


def _results(rows: list[Row], columns: dict[str, list[str]]) -> list[Result]:
    used = set(chain.from_iterable(columns.values()))
    return [
        Result(
            **{kind: cell_text(row_text(row, names)) for kind, names in columns.items()},
            fields={column: value for column, value in row.items() if column not in used},
        )
        for row in rows
    ]


def _group_by_query(rows: list[Row], name: str) -> list[tuple[str, list[Row]]]:
    """Split rows that are each a query with its results, or each a result with its query."""
    key = next((key for key in RESULT_KEYS if rows and isinstance(rows[0].get(key), list)), None)
    if key is None:
        column = usual_columns(rows[0] if rows else (), "query")[:1]
        groups: dict[str, list[Row]] = {}
        for row in rows:
            groups.setdefault(cell_text(row_text(row, column)), []).append(row)
        return list(groups.items()) or [("", [])]
    lists = []
    for row in rows:
        items = row.get(key)
        if not isinstance(items, list) or not all(isinstance(each, dict | str) for each in items):
            raise InputError(f"Each '{key}' in {name} must be a list of objects or of strings.")
        results = [{"snippet": each} if isinstance(each, str) else each for each in items]
        lists.append((cell_text(row.get("query")), results))
    return lists


def _read_groups(source: Source, reading: Reading) -> tuple[Table, list[tuple[str, list[Row]]]]:
    name, path = name_of(source), path_of(source)
    if path and path.is_dir():
        table = read_folder(path, reading)
        return table, [("", list(table.rows()))]
    with open_bytes(source) as stream:
        if not (found := read_binary_table(stream, name, reading)):
            has_mark, code_page = has_utf8_mark(stream), declared_code_page(stream.peek(200), name)
            chunks = utf8_chunks(stream, name, reading.encoding, code_page)
            data = join_bytes(chunks, name, MAX_RESULTS_BYTES)
            if suffix_of(name) == ".xml" or data.lstrip().startswith(b"<"):
                text = "".join(Lines(name, 1, data).decode())
                return Table(name, [], []), [read_xml_rows(text, name)]
            found = read_text_table(iter([data]), name, reading, has_mark=has_mark, by_query=True)
        if found.doubt:
            raise found.doubt
        rows = [row for row in found.rows() if not found.is_plain or row["text"].strip()]
    return found, _group_by_query(rows, name)


def read_results(source: Source, **options: Unpack[ReadingOptions]) -> list[ResultList]:
    """Return a file's lists of results: one, unless it holds several queries.

    The options are those of `read`, and `text` names the snippet's columns. Columns that a Result
    has no place for go to `fields`.
    """
    reading = Reading(**options)
    table, groups = _read_groups(source, reading)
    lists = []
    chosen: dict[str, list[str]] = {}
    for query, rows in groups:
        columns = _columns(rows, table, reading) if rows else {}
        lists.append(ResultList(query, _results(rows, columns)))
        chosen |= columns
    texts = [f"{hit.title} {hit.snippet}".strip() for each in lists for hit in each.results]
    receipt = table.receipt({kind: names for kind, names in chosen.items() if names})
    receipt.rows = len(texts)
    receipt.unused += count_faults(texts, table.name, allow_garbled=reading.allow_garbled)
    return lists
