"""Writes a new workbook, or adds columns to the user's own."""

import datetime
import io
import json
import math
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from jidhr.errors import LimitError, StorageError
from jidhr.formats.columns import ErrorValue
from jidhr.formats.delimited_output import flat_text
from jidhr.formats.excel_parts import ZIP_FAULTS, used_columns
from jidhr.formats.excel_ranges import widened_parts
from jidhr.formats.table import MAX_COLUMNS, Placement, Row, Workbook

MAX_SHEET_ROWS = 1_048_576
MAX_CELL_LENGTH = 32_767
_EXACT_NUMBERS = 10**15  # Excel keeps 15 digits.
_NUMBER_FORMATS = {
    datetime.date: "yyyy-mm-dd",
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}
# The errors that a formula may spell out.
_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!")
# A workbook spells a control character as _x0001_, and so the underscore of such a text too.
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) < _EXACT_NUMBERS and math.isfinite(value)


def _is_time(value: Any) -> bool:
    """Tell whether Excel can show a date or time. It has no zones, and starts in 1900."""
    if isinstance(value, datetime.timedelta):
        return value.days >= 0
    return getattr(value, "tzinfo", None) is None and getattr(value, "year", 1900) >= 1900


def _text(value: Any, row: int) -> str:
    text = flat_text(value).encode(errors="backslashreplace").decode()
    if len(text) > MAX_CELL_LENGTH:
        raise LimitError(
            f"Row {row} has a cell of over {MAX_CELL_LENGTH:,} characters, which is "
            "Excel's limit: write .csv or .jsonl.",
            code="long_cell",
            row=row,
        )
    return text


def _write_cell(sheet: Any, row: int, column: int, value: Any, formats: dict[type, Any]) -> None:
    if type(value) is not str:
        if isinstance(value, bool):
            sheet.write_boolean(row, column, value)
            return
        if _is_number(value):
            sheet.write_number(row, column, value)
            return
        if type(value) in formats and _is_time(value):
            sheet.write_datetime(row, column, value, formats[type(value)])
            return
        if type(value) is ErrorValue and value in _ERRORS:
            sheet.write_formula(row, column, f"={value}", None, value)
            return
    text = _text(value, row + 1)
    if text.startswith("<r>"):  # XlsxWriter would take it for markup of its own.
        sheet.write_rich_string(row, column, "<", "r", text[2:])
    elif text:
        sheet.write_string(row, column, text)  # Never a formula or a link.


def write_workbook(stream: IO[bytes], columns: list[str], rows: Iterable[Row]) -> None:
    """Write one sheet, a row at a time. The first row is the header."""
    import xlsxwriter

    # Packed in memory, because a zip file that meets a full disk complains again when it is freed.
    packed, positions = io.BytesIO(), {column: at for at, column in enumerate(columns)}
    if len(columns) > MAX_COLUMNS:
        raise _too_wide()
    with tempfile.TemporaryDirectory(prefix="jidhr-", ignore_cleanup_errors=True) as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        book = xlsxwriter.Workbook(packed, options)
        formats = {kind: book.add_format({"num_format": f}) for kind, f in _NUMBER_FORMATS.items()}
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(rows):
            if number == MAX_SHEET_ROWS:
                message = f"Excel holds only {MAX_SHEET_ROWS:,} rows: write .csv or .jsonl."
                raise LimitError(message, code="too_many_rows_for_excel", limit=MAX_SHEET_ROWS)
            for column, value in row.items():
                _write_cell(sheet, number, positions[column], value, formats)
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise OSError(error.args[0].errno, error.args[0].strerror) from error
    stream.write(packed.getbuffer())


def _too_wide() -> LimitError:
    return LimitError(f"Excel holds only {MAX_COLUMNS:,} columns: write .csv or .jsonl.")


def _added_cell(value: Any, row: int) -> str | float | None:
    if _is_number(value):
        return value if isinstance(value, bool) else float(value)
    return _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", _text(value, row)) or None


def _cells(place: Placement, names: list[str], rows: Iterator[Sequence[Any]]) -> list[list[Any]]:
    """Return the cells to add to a sheet, as whole columns from row 1."""
    columns: list[list[Any]] = [[None] * max([place.header, *place.rows[-1:]]) for _ in names]
    cells = zip(place.rows, islice(rows, len(place.rows)), strict=True)
    for number, values in chain([(place.header, names)] if place.header else [], cells):
        for column, value in zip(columns, values, strict=True):
            column[number - 1] = _added_cell(value, number)
    return columns


def _cannot_extend(cause: str) -> StorageError:
    message = f"Cannot add columns to the workbook: {cause}."
    return StorageError(message, code="cannot_extend_workbook", cause=cause)


def _make_room(workbook: Workbook, names: list[str]) -> tuple[bytes, list[int]]:
    """Return a workbook that is ready for new columns, and the first free column of each sheet."""
    changed: dict[str, bytes] = {}
    starts = []
    with zipfile.ZipFile(io.BytesIO(workbook.data)) as archive:
        for sheet, header, _, free in workbook.placements:
            starts.append(max(free, used_columns(archive, sheet)))
            changed.update(widened_parts(archive, sheet, header, starts[-1], names))
        if not changed:
            return workbook.data, starts
        with zipfile.ZipFile(
            packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as copy:
            for part in dict.fromkeys(archive.namelist()):
                copy.writestr(part, changed.get(part) or archive.read(part))
    return packed.getvalue(), starts


def extend_workbook(
    stream: IO[bytes], workbook: Workbook, names: list[str], rows: Iterable[Sequence[Any]]
) -> None:
    """Write a workbook with columns added. `rows` has the new cells of each row that was read."""
    try:
        data, starts = _make_room(workbook, names)
    except ZIP_FAULTS as error:
        raise _cannot_extend("it is damaged, so write .csv") from error
    if max(starts, default=0) + len(names) > MAX_COLUMNS:
        raise _too_wide()
    remaining = iter(rows)
    edits = [
        (place.sheet, place.header, start + 1, _cells(place, names, remaining))
        for place, start in zip(workbook.placements, starts, strict=True)
    ]
    next(remaining, None)  # Lets the rows' source finish.
    with tempfile.TemporaryDirectory(prefix="jidhr-", ignore_cleanup_errors=True) as scratch:
        source, target = (Path(scratch, name + workbook.suffix) for name in ("in", "out"))
        source.write_bytes(data)
        done = subprocess.run(
            [sys.executable, "-P", Path(__file__).with_name("excel_editor.py"), source, target],
            input=json.dumps(edits).encode(),
            capture_output=True,
            check=False,
        )
        if done.returncode:
            cause = done.stdout.decode(errors="replace").strip()
            raise _cannot_extend(cause or "it may be too large for the memory, so write .csv")
        with target.open("rb") as edited:
            shutil.copyfileobj(edited, stream)
