"""CSV and TSV, as spreadsheets and scripts write them."""

import csv
import json
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from operator import eq
from typing import Any

from jidhr.errors import InputError
from jidhr.formats.columns import HEADER_ROWS, cell_text, count_names, find_header, header_columns
from jidhr.formats.streams import BLOCK_BYTES, MAX_ROW_BYTES, Lines, cut_blocks, last_line_end
from jidhr.formats.table import Row, Table, check_width

csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_ROW_BYTES))

_FORMULA_STARTS = frozenset("=+-@ \t\r\n")
# What a spreadsheet would run, which a signed number is not.
_FORMULA = re.compile(r"\s*+(?![-+][0-9.,]*+(?:[eE][-+]?[0-9]+)?%?\Z)[-+=@]")


@dataclass(frozen=True)
class Dialect:
    """How a file separates its cells. A script's TSV may take quotation marks as plain text."""

    delimiter: str
    quoted: bool = True
    spaced: bool = False

    def reader(self, lines: Iterable[str], *, strict: bool = True) -> Any:
        return csv.reader(
            lines,
            delimiter=self.delimiter,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            skipinitialspace=self.spaced,
            strict=strict,
        )

    def last_row_end(self, data: bytes) -> int:
        """Return where the last whole row ends: the last line end outside a quoted cell."""
        end = last_line_end(data)
        if not self.quoted:
            return end
        # A mark opens a cell only at the cell's start. Putting it first makes the search fast.
        in_cell = b"[^%b\r\n]" % self.delimiter.encode()
        opening = (b'(?<!%b) *+"' if self.spaced else b'"(?<!%b")') % in_cell
        quoted_cells = re.finditer(opening + rb'[^"]*+(?:""[^"]*+)*+"?', data)
        for start, stop in reversed([cell.span() for cell in quoted_cells]):
            if stop < end:
                break
            if start < end:
                end = last_line_end(data, start)
        return end


def _sample_lines(head: bytes) -> list[str]:
    # Bytes that do not decode are reported when their row is parsed.
    lines = [line.decode(errors="replace") for line in head.splitlines(keepends=True)]
    # The head of a long file stops inside a line. Decoding may have shrunk it severalfold.
    return lines[:-1] if len(head) >= BLOCK_BYTES // 8 and len(lines) > 1 else lines


def _first_rows(lines: list[str], dialect: Dialect) -> list[list[str]]:
    rows = (row for row in dialect.reader(lines, strict=False) if any(map(cell_text, row)))
    return list(islice(rows, HEADER_ROWS))


def _fit(lines: list[str], dialect: Dialect, expected: Collection[str]) -> tuple[int, bool, float]:
    """Return how many names the header has, whether it has several cells, and how rows match."""
    rows = _first_rows(lines, dialect) or [[]]
    header, *body = rows[find_header(rows, expected) :]
    matching = sum(len(row) == len(header) for row in body) / len(body) if body else 0.0
    return count_names(header, expected), len(header) > 1, matching


def _quotes_are_text(lines: list[str]) -> bool:
    """Tell whether a TSV has a row a line, and quotation marks that no spreadsheet would write."""
    lines = [line for line in lines if line.strip()]
    tabs, text = {line.count("\t") for line in lines}, "".join(lines)
    if len(tabs) != 1 or text.startswith('"'):
        return False
    try:
        rows = list(Dialect("\t").reader(lines))
    except csv.Error:
        return True
    has_quotes = any('"' in cell for row in rows for cell in row)
    merges_rows = len(rows) < len(lines) and tabs != {0}
    return '""' not in text and (has_quotes or merges_rows)


def _sniff(lines: list[str], name_suffix: str, expected: Collection[str]) -> Dialect:
    delimiters = "\t,;|" if name_suffix != ".csv" else ",;\t|"
    dialect = max(map(Dialect, delimiters), key=lambda dialect: _fit(lines, dialect, expected))
    if dialect.delimiter == "\t" and _quotes_are_text(lines):
        return replace(dialect, quoted=False)
    rows = _first_rows(lines, dialect) or [[]]
    later_names = rows[find_header(rows, expected)][1:]
    return replace(dialect, spaced=any(name.startswith(" ") for name in later_names[:1]))


def has_header(head: bytes, expected: Collection[str]) -> bool:
    """Tell a table from running text, when the file's name does not."""
    lines = _sample_lines(head[:65536])
    for delimiter in "\t,;":
        names, is_wide, matching = _fit(lines, Dialect(delimiter), expected)
        if names > 1 and (matching > 0 or len(lines) == 1):
            return True
        if names and is_wide and matching > 0.9:
            return True
    return bool(lines) and cell_text(lines[0]) in expected


def _numbered_rows(lines: Lines, dialect: Dialect) -> Iterator[tuple[int, list[str]]]:
    """Yield each row that is not empty, with the offset of its first line."""
    reader, offset = dialect.reader(lines.decode()), 0
    try:
        for cells in reader:
            # A line that holds only "" is how a table of one column spells a missing value.
            if any(map(str.strip, cells)) or cells == [""]:
                yield offset, cells
            offset = reader.line_num
    except csv.Error as error:
        raise InputError(
            f"{lines.place(offset)} has a quotation mark that is not closed at the end of its cell."
        ) from error


def _parse(lines: Lines, dialect: Dialect, columns: list[str], skip: int = 0) -> list[Row]:
    rows, width = [], len(columns)
    for offset, cells in islice(_numbered_rows(lines, dialect), skip, None):
        if len(cells) != width:
            if any(map(str.strip, cells[width:])):
                raise InputError(
                    f"{lines.place(offset)} has {len(cells)} cells, but the header has {width}."
                )
            cells = (cells + [""] * width)[:width]
        rows.append(dict(zip(columns, cells)))  # noqa: B905 (checked above, and `strict` is slow)
    return rows


def read_delimited(
    head: bytes, chunks: Iterator[bytes], name: str, suffix: str, expected: Collection[str]
) -> Table:
    """Read a table whose text is `head` and then `chunks`."""
    dialect = _sniff(_sample_lines(head), suffix, expected)
    blocks = cut_blocks(chain([head], chunks), name, dialect.last_row_end)
    for first in blocks:
        if rows := [cells for _, cells in islice(_numbered_rows(first, dialect), HEADER_ROWS)]:
            break
    else:
        return Table(name, [], [])
    header = find_header(rows, expected)
    check_width(len(rows[header]), name)
    headings = header_columns(rows[header])
    columns = list(headings)
    parse = partial(_parse, dialect=dialect, columns=columns)
    later = (partial(parse, block) for block in blocks)
    body = chain([partial(parse, first, skip=header + 1)], later)
    return Table(name, columns, body, headings=headings)


def flat_text(value: Any) -> str:
    """Return a value as it is written in a cell."""
    if isinstance(value, str):
        return value
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None or value != value else str(value)


def _encode_column(values: list[Any], delimiter: str) -> list[str]:
    kinds = set(map(type, values))
    if kinds <= {int, float} and all(map(eq, values, values)):  # Numbers, and none is NaN.
        return list(map(str, values))
    texts = values if kinds == {str} else list(map(flat_text, values))
    texts = [f"'{t}" if t[:1] in _FORMULA_STARTS and _FORMULA.match(t) else t for t in texts]
    # Excel splits on semicolons in some countries, and a formula must not start there.
    return [
        '"' + t.replace('"', '""') + '"'
        if delimiter in t or '"' in t or "\n" in t or "\r" in t or ";" in t
        else t
        for t in texts
    ]


def encode_delimited(rows: list[Row], columns: list[str], delimiter: str, line_end: str) -> bytes:
    """Return rows as UTF-8, with an apostrophe before what a spreadsheet would run.

    csv.writer goes a character at a time, and would take longer than finding the roots.
    """
    cells = (_encode_column([row.get(column) for row in rows], delimiter) for column in columns)
    lines = map(delimiter.join, zip(*cells, strict=True))
    return line_end.join([*lines, ""]).encode(errors="backslashreplace")
