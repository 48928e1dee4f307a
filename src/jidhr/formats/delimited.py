"""Reads CSV and TSV, as spreadsheets and scripts write them."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import Any

from jidhr.errors import InputError
from jidhr.formats.columns import cell_text, column_letters, count_names
from jidhr.formats.delimited_output import is_formula, unguard
from jidhr.formats.header import HEADER_ROWS, Header, find_header, header_columns, no_such_row
from jidhr.formats.reading import Reading
from jidhr.formats.streams import (
    BLOCK_BYTES,
    MAX_ROW_BYTES,
    Lines,
    cut_blocks,
    last_line_end,
    suffix_of,
)
from jidhr.formats.table import BLOCK_CELLS, Block, Row, Table, check_width

csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_ROW_BYTES))

# A row that lacks more cells than this has no keys for them.
_MOST_PADDING = 64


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


def _first_rows(lines: list[str], dialect: Dialect) -> list[tuple[int, list[str]]]:
    numbered = enumerate(dialect.reader(lines, strict=False), 1)
    rows = ((number, cells) for number, cells in numbered if any(map(cell_text, cells)))
    return list(islice(rows, HEADER_ROWS))


def _from_header(lines: list[str], dialect: Dialect, reading: Reading) -> list[list[str]]:
    """Return the header, or else the first row, and some rows after it."""
    rows, start = _first_rows(lines, dialect), reading.header
    if start is None:
        start = find_header(rows, reading.expected, "").row
    return [cells for number, cells in rows if number >= start] or [[]]


def _fit(lines: list[str], dialect: Dialect, reading: Reading) -> tuple[int, bool, float]:
    """Return how many names the header has, whether it has several cells, and how rows match."""
    header, *body = _from_header(lines, dialect, reading)
    matching = sum(len(row) == len(header) for row in body) / len(body) if body else 0.0
    names = [cell for cell in header if not cell.endswith((",", ";", "\t"))]  # or it is uncut
    return count_names(names, reading.expected), len(header) > 1, matching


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


def _sniff(lines: list[str], suffix: str, reading: Reading) -> Dialect:
    delimiters = "\t,;|" if suffix != ".csv" else ",;\t|"
    # The delimiters that the first rows lack would all read them alike, as one column.
    start = "".join(lines[: 4 * HEADER_ROWS])
    absent = [each for each in delimiters if each not in start]
    choices = [Dialect(each) for each in delimiters if each not in absent[1:]]
    dialect = max(choices, key=lambda dialect: _fit(lines, dialect, reading))
    if dialect.delimiter == "\t" and _quotes_are_text(lines):
        return replace(dialect, quoted=False)
    second_name = _from_header(lines, dialect, reading)[0][1:2]
    return replace(dialect, spaced=any(name.startswith(" ") for name in second_name))


def has_header(head: bytes, reading: Reading) -> bool:
    """Tell a table from running text, when the file's name does not."""
    lines = _sample_lines(head[:65536])
    for delimiter in "\t,;":
        if not any(delimiter in line for line in lines[:HEADER_ROWS]):
            continue
        names, is_wide, matching = _fit(lines, Dialect(delimiter), reading)
        if names > 1 and (matching > 0 or len(lines) == 1):
            return True
        if (names or reading.header is not None) and is_wide and matching > 0.9:
            return True
    return bool(reading.header) or (bool(lines) and cell_text(lines[0]) in reading.expected)


def _records(lines: Lines, dialect: Dialect) -> Iterator[tuple[int, list[str]]]:
    """Yield each row, empty ones too, with the offset of its first line."""
    reader, offset = dialect.reader(lines.decode()), 0
    try:
        for cells in reader:
            yield offset, cells
            offset = reader.line_num
    except csv.Error as error:
        raise InputError(
            f"{lines.place(offset)} has a quotation mark that is not closed where its cell ends.",
            code="unclosed_quote",
            name=lines.name,
            line=lines.start + offset,
        ) from error


def _parse(
    lines: Lines, dialect: Dialect, columns: list[str], is_guarded: bool, skip: int = 0
) -> list[Row]:
    rows, width = [], len(columns)
    is_guarded = is_guarded and b"'" in lines.data
    for offset, cells in islice(_records(lines, dialect), skip, None):
        # A line that holds only "" is how a table of one column spells a missing value.
        if not any(map(str.strip, cells)) and cells != [""]:
            continue
        if len(cells) != width:
            if any(map(str.strip, cells[width:])):
                raise InputError(
                    f"{lines.place(offset)} has {len(cells)} cells, but the header has {width}.",
                    code="too_many_cells",
                    name=lines.name,
                    line=lines.start + offset,
                )
            if width - len(cells) <= _MOST_PADDING:
                cells += [""] * (width - len(cells))
        if is_guarded and "'" in "".join(cells):
            cells = unguard(cells)
        rows.append(dict(zip(columns, cells)))  # noqa: B905 (checked above, and `strict` is slow)
    return rows


def _split_wide(lines: Lines, dialect: Dialect, width: int) -> Iterator[Lines]:
    """Cut a block whose rows, once written at the header's width, would be far larger than it."""
    if len(lines.data) * width <= BLOCK_CELLS * _MOST_PADDING:
        yield lines
        return
    each, size = lines.data.splitlines(keepends=True), BLOCK_CELLS // width
    pieces = (b"".join(each[start : start + size]) for start in range(0, len(each), size))
    yield from cut_blocks(pieces, lines.name, dialect.last_row_end, lines.start)


def read_delimited(
    head: bytes, chunks: Iterator[bytes], name: str, reading: Reading, *, has_mark: bool = False
) -> Table:
    """Read a table whose text is `head` and then `chunks`. `has_mark` is for a UTF-8 BOM."""
    dialect = _sniff(_sample_lines(head), suffix_of(name), reading)
    blocks = cut_blocks(chain([head], chunks), name, dialect.last_row_end)
    for first in blocks:
        numbered = ((n, cells) for n, (_, cells) in enumerate(_records(first, dialect), 1))
        filled = (row for row in numbered if any(map(str.strip, row[1])))
        if rows := list(islice(filled, HEADER_ROWS + (reading.header or 0))):
            break
    else:
        return Table(name, [], [])
    check_width(widest := max(len(cells) for _, cells in rows), name)
    header = (
        find_header(rows, reading.expected, name)
        if reading.header is None
        else Header(reading.header)
    )
    # Only in a file such as jidhr writes is an apostrophe a guard, and not part of the text.
    is_guarded = (has_mark or dialect.delimiter == "\t") and not any(
        is_formula(cell) for _, cells in rows for cell in cells
    )
    names = dict(rows).get(header.row) if header.row else list(map(column_letters, range(widest)))
    if names is None:
        raise no_such_row(name, header.row)
    headings = header_columns(unguard(names) if is_guarded else names)
    columns = list(headings)
    parse = partial(_parse, dialect=dialect, columns=columns, is_guarded=is_guarded)

    def body() -> Iterator[Block]:
        skip = header.row
        for block in chain([first], blocks):
            for part in _split_wide(block, dialect, len(columns)):
                yield partial(parse, part, skip=skip)
                skip -= sum(1 for _ in islice(_records(part, dialect), skip)) if skip else 0

    return Table(name, columns, body(), headings=headings, header=header.row, doubt=header.doubt)
