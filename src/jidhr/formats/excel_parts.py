"""Looks inside a zipped workbook for what calamine does not tell."""

import datetime
import io
import math
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import reduce
from typing import IO, Any, TypeAlias
from xml.etree.ElementTree import ParseError

from jidhr.errors import InputError, LimitError
from jidhr.formats.streams import BLOCK_BYTES

MAX_WORKBOOK_BYTES = 2**30
MAX_SHEET_CELLS = 100_000_000

# A cell's row and column, each from 0.
Place: TypeAlias = tuple[int, int]

_CELL = rb"""r=["']([A-Za-z]{1,9})([0-9]{1,12})["'][^<>]{0,150}+(?<!/)>"""
_FILLED_CELL = re.compile(_CELL)
# Only a cell beyond column Z or row 999,999 can take a sheet over the limit. Few sheets have one.
_FAR_CELL = re.compile(rb"""r=["'][A-Za-z](?:[A-Za-z]{1,8}[0-9]|[0-9]{7})""")
_NEGATIVE_CELL = re.compile(
    _CELL + rb"(?:<(?:\w+:)?f\b[^<]*+(?:</[\w:]+>)?)?<(?:\w+:)?v>(-[\d.]+)<"
)
ZIP_FAULTS = (
    *(zipfile.BadZipFile, zlib.error, ParseError),
    *(EOFError, KeyError, OSError, RuntimeError, ValueError),
)
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def _archive(data: bytes) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(data))


def _column(letters: bytes) -> int:
    return reduce(lambda total, each: 26 * total + each % 32, letters, 0)


def _matches(part: IO[bytes], pattern: re.Pattern[bytes]) -> Iterator[list[Any]]:
    """Yield the matches in each chunk of a part. A match at a chunk's end may come twice."""
    end = b""
    while chunk := part.read(BLOCK_BYTES):
        yield pattern.findall(end + chunk)
        end = chunk[-500:]


def _span(part: IO[bytes]) -> tuple[int, int]:
    """Return the numbers of rows and of columns that a sheet's cells are spread over."""
    rows, columns = 0, 0
    for cells in _matches(part, _FILLED_CELL):
        rows = max([rows, *map(int, {digits for _, digits in cells})])
        columns = max([columns, *map(_column, {letters for letters, _ in cells})])
    return rows, columns


def check_size(data: bytes, name: str) -> None:
    """Refuse a zipped workbook that would take too much memory."""
    with _archive(data) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_WORKBOOK_BYTES:
            message = f"{name} unpacks to over 1 GB, the limit: save it as CSV."
            raise LimitError(message, code="large_workbook", name=name)
        if "xl/workbook.bin" in archive.namelist():
            message = f"{name} is a binary workbook: save it as .xlsx."
            raise InputError(message, code="unsupported_format", name=name, suffix=".xlsb")
        # calamine makes room for every cell up to the last, and aborts the process if it cannot.
        for entry in archive.infolist():
            with archive.open(entry) as part:
                is_far = any(_matches(part, _FAR_CELL))
            with archive.open(entry) as part:
                if is_far and math.prod(_span(part)) > MAX_SHEET_CELLS:
                    raise LimitError(
                        f"A sheet of {name} spans over {MAX_SHEET_CELLS:,} cells, the limit: "
                        "delete any stray cells far from the table, or save it as CSV.",
                        code="large_workbook",
                        name=name,
                    )


def kind_of(data: bytes) -> str:
    """Return the suffix that suits a workbook's content."""
    if not data.startswith(b"PK"):
        return ".xls"
    with _archive(data) as archive:
        parts = archive.namelist()
    return (
        ".ods" if "content.xml" in parts else ".xlsm" if "xl/vbaProject.bin" in parts else ".xlsx"
    )


def _xml(archive: zipfile.ZipFile, name: str) -> Any:
    from defusedxml.ElementTree import fromstring

    return fromstring(archive.read(name))


def links_of(archive: zipfile.ZipFile, part: str) -> list[tuple[str, str, str]]:
    """Return the id, the kind and the target of each link from a part."""
    folder, name = posixpath.split(part)
    if (path := posixpath.join(folder, "_rels", f"{name}.rels")) not in archive.namelist():
        return []
    return [
        (
            link.get("Id"),
            link.get("Type", "").rpartition("/")[2],
            posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))[1:],
        )
        for link in _xml(archive, path)
    ]


def _book_part(archive: zipfile.ZipFile) -> str:
    books = (target for _, kind, target in links_of(archive, "") if kind == "officeDocument")
    return next(books, "xl/workbook.xml")


def sheet_part(archive: zipfile.ZipFile, sheet: str) -> str:
    """Return the name of the part that holds an Excel sheet."""
    book = _book_part(archive)
    targets = {link: target for link, _, target in links_of(archive, book)}
    return {
        entry.get("name"): targets[value]
        for entry in _xml(archive, book).iterfind(".//{*}sheet")
        for key, value in entry.items()
        if key.endswith("}id")
    }[sheet]


def used_columns(archive: zipfile.ZipFile, sheet: str) -> int:
    """Count an Excel sheet's columns. calamine misses formulas that were never worked out."""
    with archive.open(sheet_part(archive, sheet)) as part:
        return _span(part)[1]


def early_dates(data: bytes, sheet: str) -> dict[Place, datetime.datetime]:
    """Return the negative numbers of an Excel sheet as dates. calamine keeps only their times."""
    with _archive(data) as archive, archive.open(sheet_part(archive, sheet)) as part:
        book = _xml(archive, _book_part(archive))
        cells = [cell for found in _matches(part, _NEGATIVE_CELL) for cell in found]
    is_mac = any(each.get("date1904") in ("1", "true") for each in book)
    zero = datetime.datetime(1904, 1, 1) if is_mac else datetime.datetime(1899, 12, 30)
    return {
        (int(row) - 1, _column(letters) - 1): zero
        + datetime.timedelta(seconds=round(days * 86_400))
        for letters, row, number in cells
        if (days := float(number)) > (datetime.datetime.min - zero).days
    }


def ods_merged_ranges(data: bytes, sheet: str) -> list[tuple[Place, Place]]:
    """Return the first and last cell of the first column of each merged range of an .ods sheet."""
    from defusedxml.ElementTree import iterparse

    ranges, row, is_wanted = [], 0, False
    with _archive(data) as archive, archive.open("content.xml") as part:
        if not any(_matches(part, re.compile(rb'rows-spanned="(?!1")'))):
            return []
        part.seek(0)
        for event, element in iterparse(part, ("start", "end")):
            if event == "start" and element.tag == f"{_ODS}table":
                row, is_wanted = 0, element.get(f"{_ODS}name") == sheet
            elif event == "end" and element.tag == f"{_ODS}table-row":
                column = 0
                for cell in element:
                    height = int(cell.get(f"{_ODS}number-rows-spanned", 1))
                    if is_wanted and height > 1:
                        ranges.append(((row, column), (row + height - 1, column)))
                    column += int(cell.get(f"{_ODS}number-columns-repeated", 1))
                row += int(element.get(f"{_ODS}number-rows-repeated", 1))
                element.clear()
    return ranges
