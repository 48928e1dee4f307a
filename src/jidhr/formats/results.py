"""Reads saved search results, in any supported format."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from jidhr.errors import InputError
from jidhr.formats.columns import cell_text, find_column, usual_columns
from jidhr.formats.documents import row_text, text_names
from jidhr.formats.inputs import read_binary_table, read_text_table
from jidhr.formats.plain import read_folder
from jidhr.formats.results_xml import read_xml_rows
from jidhr.formats.streams import (
    Lines,
    Source,
    join_bytes,
    name_of,
    open_bytes,
    path_of,
    suffix_of,
    utf8_chunks,
)
from jidhr.formats.table import Row
from jidhr.records import Result

MAX_RESULTS_BYTES = 256 * 2**20
_LIST_KEYS = ("results", "documents")


@dataclass(frozen=True, slots=True)
class ResultList:
    """The results of one query, which is "" if the file does not give it."""

    query: str
    results: list[Result]


def _results(rows: list[Row], name: str, names: Sequence[str]) -> list[Result]:
    if not rows:
        return []
    columns = list(dict.fromkeys(chain.from_iterable(rows)))
    id_column, url, title, snippet = (
        usual_columns(columns, kind)[:1] for kind in ("id", "url", "title", "snippet")
    )
    if names:
        snippet = [find_column(columns, "text", each, where=name) for each in names]
    elif not snippet and (usual_columns(columns, "text") or not title):
        snippet = [find_column(columns, "text", where=name)]
    used = {*id_column, *url, *title, *snippet}
    return [
        Result(
            id=cell_text(row_text(row, id_column)),
            url=cell_text(row_text(row, url)),
            title=cell_text(row_text(row, title)),
            snippet=cell_text(row_text(row, snippet)),
            fields={column: value for column, value in row.items() if column not in used},
        )
        for row in rows
    ]


def _group_by_query(rows: list[Row], name: str) -> list[tuple[str, list[Row]]]:
    """Split rows that are each a query with its results, or each a result with its query."""
    key = next((key for key in _LIST_KEYS if rows and isinstance(rows[0].get(key), list)), None)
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


def _read_groups(
    source: Source, names: list[str], sheet: str | None, encoding: str | None
) -> list[tuple[str, list[Row]]]:
    name, path = name_of(source), path_of(source)
    if path and path.is_dir():
        return [("", list(read_folder(path, encoding).rows()))]
    with open_bytes(source) as stream:
        if not (table := read_binary_table(stream, name, sheet, names)):
            data = join_bytes(utf8_chunks(stream, name, encoding), name, MAX_RESULTS_BYTES)
            if suffix_of(name) == ".xml" or data.lstrip().startswith(b"<"):
                return [read_xml_rows("".join(Lines(name, 1, data).decode()), name)]
            table = read_text_table(data, iter(()), name, names)
        rows = [row for row in table.rows() if not table.is_plain or row["text"].strip()]
    return _group_by_query(rows, name)


def read_results(
    source: Source,
    *,
    text: str | Sequence[str] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> list[ResultList]:
    """Return a file's lists of results: one, unless it holds several queries.

    `text` names the snippet's columns. Columns that a Result has no place for go to `fields`.
    """
    names = text_names(text)
    return [
        ResultList(query, _results(rows, name_of(source), names))
        for query, rows in _read_groups(source, names, sheet, encoding)
    ]
