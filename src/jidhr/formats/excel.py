"""Workbooks: .xlsx, .xls and .ods are read, and .xlsx is written."""

import datetime
import io
import math
import re
import tempfile
import zipfile
import zlib
from collections.abc import Collection, Iterable, Iterator
from functools import reduce
from itertools import chain, islice
from typing import IO, Any

from jidhr.errors import InputError, JidhrError, LimitError
from jidhr.formats.columns import (
    HEADER_ROWS,
    cell_text,
    count_names,
    find_header,
    header_columns,
    list_names,
    named,
)
from jidhr.formats.delimited import flat_text
from jidhr.formats.streams import BLOCK_BYTES
from jidhr.formats.table import Row, Table, parsed_blocks

MAX_WORKBOOK_BYTES = 2**30
MAX_SHEET_ROWS = 1_048_576
MAX_SHEET_CELLS = 100_000_000
MAX_CELL_LENGTH = 32_767
_EXACT_NUMBERS = 10**15  # Excel keeps 15 digits.
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_FILLED_CELL = re.compile(rb"""r=["']([A-Za-z]{1,9})([0-9]{1,12})["'][^<>]{0,150}+(?<!/)>""")


def _span(part: IO[bytes]) -> int:
    """Return the rows times the columns that a sheet's cells are spread over."""
    rows, columns, end = 0, 0, b""
    while chunk := part.read(BLOCK_BYTES):
        cells = _FILLED_CELL.findall(end + chunk)
        rows = max([rows, *map(int, {digits for _, digits in cells})])
        for letters in {letters for letters, _ in cells}:
            columns = max(columns, reduce(lambda total, each: 26 * total + each % 32, letters, 0))
        end = chunk[-200:]
    return rows * columns


def _check_size(data: bytes, name: str) -> None:
    if not data.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_WORKBOOK_BYTES:
            raise LimitError(f"{name} unpacks to over 1 GB, the limit: save it as CSV.")
        if "xl/workbook.bin" in archive.namelist():
            raise InputError(f"{name} is a binary workbook: save it as .xlsx.")
        # calamine makes room for every cell up to the last, and aborts the process if it cannot.
        for entry in archive.infolist():
            with archive.open(entry) as part:
                if _span(part) > MAX_SHEET_CELLS:
                    raise LimitError(
                        f"A sheet of {name} spans over {MAX_SHEET_CELLS:,} cells, the limit: "
                        "delete any stray cells far from the table, or save it as CSV."
                    )


def _as_typed(cell: Any) -> Any:
    """A workbook stores 7 as 7.0."""
    is_whole = isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**63
    return int(cell) if is_whole else cell


def _sheet_table(sheet: Any, name: str, expected: Collection[str]) -> Table:
    cells = sheet.iter_rows() if sheet.start is not None else []
    rows: Iterator[list[Any]] = (row for row in cells if any(map(cell_text, row)))
    first = list(islice(rows, HEADER_ROWS))
    if not first:
        return Table(name, [], [])
    header = find_header(first, expected)
    columns = header_columns(map(_as_typed, first[header]))
    body = chain(first[header + 1 :], rows)
    records = (dict(zip(columns, map(_as_typed, row), strict=True)) for row in body)
    return Table(name, list(columns), parsed_blocks(records), headings=columns)


def _choose_sheet(book: Any, name: str, sheet: str | None, expected: Collection[str]) -> Table:
    names = book.sheet_names
    candidates = names if sheet is None else named(names, sheet)
    if not candidates:
        raise InputError(f"{name} has no sheet '{sheet}'. Its sheets are: {list_names(names)}.")
    tables = [
        _sheet_table(book.get_sheet_by_name(each, load_merged_cells=False), name, expected)
        for each in candidates
    ]
    filled = [table for table in tables if table.columns] or tables[:1]
    likely = (
        [t for t in filled if expected and all(named(t.columns, each) for each in expected)]
        or [table for table in filled if count_names(table.columns, expected)]
        or filled
    )
    if len(likely) > 1:
        raise InputError(
            f"{name} has more than one sheet that could hold the data, so choose with --sheet. "
            f"Its sheets are: {list_names(names)}."
        )
    return likely[0]


def read_workbook(data: bytes, name: str, sheet: str | None, expected: Collection[str]) -> Table:
    """Read the sheet that is named, or else the only one with a header that we know."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_size(data, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return _choose_sheet(book, name, sheet, expected)
    except JidhrError:
        raise
    except (CalamineError, *_ZIP_FAULTS) as error:
        raise InputError(
            f"{name} is not a workbook that can be read: it may be damaged, or have a password."
        ) from error


def _write_cell(sheet: Any, row: int, column: int, value: Any, dates: dict[type, Any]) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    elif isinstance(value, int | float) and abs(value) < _EXACT_NUMBERS and math.isfinite(value):
        sheet.write_number(row, column, value)
    elif type(value) in dates and getattr(value, "tzinfo", None) is None:
        sheet.write_datetime(row, column, value, dates[type(value)])
    elif text := flat_text(value).encode(errors="backslashreplace").decode():
        if len(text) > MAX_CELL_LENGTH:
            raise LimitError(
                f"Row {row + 1} has a cell of over {MAX_CELL_LENGTH:,} characters, which is "
                "Excel's limit: write .csv or .jsonl."
            )
        sheet.write_string(row, column, text)  # Never a formula or a link.


def write_workbook(stream: IO[bytes], columns: list[str], rows: Iterable[Row]) -> None:
    """Write one sheet, a row at a time. The first row is the header."""
    import xlsxwriter

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        with xlsxwriter.Workbook(stream, options) as book:
            dates = {
                datetime.date: book.add_format({"num_format": "yyyy-mm-dd"}),
                datetime.datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
                datetime.time: book.add_format({"num_format": "hh:mm:ss"}),
            }
            sheet = book.add_worksheet()
            sheet.freeze_panes(1, 0)
            for number, row in enumerate(rows):
                if number == MAX_SHEET_ROWS:
                    raise LimitError(
                        f"Excel holds only {MAX_SHEET_ROWS:,} rows: write .csv or .jsonl."
                    )
                for position, column in enumerate(columns):
                    _write_cell(sheet, number, position, row.get(column), dates)
