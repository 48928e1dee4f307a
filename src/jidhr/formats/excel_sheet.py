"""One sheet of a workbook: its cells as they were typed, and its header."""

import datetime
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from python_calamine import CellError, SheetVisibleEnum

from jidhr.errors import LimitError
from jidhr.formats.columns import ErrorValue, cell_text, column_letters
from jidhr.formats.excel_parts import MAX_SHEET_CELLS, Place, early_dates, ods_merged_ranges
from jidhr.formats.header import (
    HEADER_ROWS,
    Header,
    Kind,
    column_kinds,
    find_header,
    header_columns,
    no_such_row,
)
from jidhr.formats.reading import Reading
from jidhr.formats.table import Placement, Row

_WIDE = 64


def _as_typed(cell: Any) -> Any:
    if type(cell) is float:  # A workbook stores 7 as 7.0.
        return int(cell) if cell.is_integer() and abs(cell) < 2**63 else cell
    return ErrorValue(cell.value) if type(cell) is CellError else cell


def _is_filled(cell: Any) -> bool:
    return type(cell) is not str or bool(cell_text(cell))


def _trimmed(row: list[Any]) -> list[Any]:
    """Drop the empty end of a row that one stray cell has made very wide."""
    filled = len(row) - row.count("")
    return row[:_WIDE] if filled == _WIDE - row[:_WIDE].count("") else row


class Sheet:
    """The rows of a sheet that are not empty, with their numbers."""

    def __init__(
        self, book: Any, about: Any, data: bytes, suffix: str, where: str, reading: Reading
    ) -> None:
        self.name: str = about.name
        self.is_visible: bool = about.visible == SheetVisibleEnum.Visible
        self._data, self._suffix, self._where, self._reading = data, suffix, where, reading
        self._sheet = book.get_sheet_by_name(self.name, load_merged_cells=suffix != ".ods")
        self._left: int = self._sheet.start[1] if self._sheet.start else 0
        self.first_rows = list(islice(self._filled_rows(), HEADER_ROWS + (reading.header or 0)))

    def _filled_rows(self) -> Iterator[tuple[int, list[Any]]]:
        rows = self._sheet.iter_rows(preserve_errors=True) if self._sheet.start else ()
        for number, row in enumerate(rows, 1):
            if type(row[0]) is float or (row.count("") < len(row) and any(map(_is_filled, row))):
                cells = row if len(row) <= _WIDE else _trimmed(row)
                yield number, [cell if type(cell) is str else _as_typed(cell) for cell in cells]

    def count_rows(self) -> int:
        return sum(1 for _ in self._filled_rows())

    @cached_property
    def _merged(self) -> list[tuple[Place, Place]]:
        if self._suffix == ".ods":
            return ods_merged_ranges(self._data, self.name)
        return sorted(self._sheet.merged_cell_ranges)

    def _fill_merged(self, numbers: list[int], rows: list[list[Any]]) -> None:
        """Give a merged cell's value to each row that it covers, in its first column."""
        filled = 0
        for (top, left), (bottom, _) in self._merged:
            first, column = bisect_left(numbers, top + 1), left - self._left
            if numbers[first : first + 1] == [top + 1] and 0 <= column < len(rows[first]):
                covered = rows[first + 1 : bisect_right(numbers, bottom + 1)]
                if (filled := filled + len(covered)) > MAX_SHEET_CELLS // 10:
                    message = f"{self._where} has too many merged cells: save it as CSV."
                    raise LimitError(message, code="large_workbook", name=self._where)
                for row in covered:
                    row += [""] * (column + 1 - len(row))
                    if row[column] == "":
                        row[column] = rows[first][column]

    @cached_property
    def header(self) -> Header:
        if self._reading.header is not None:
            return Header(self._reading.header)
        found = find_header(self.first_rows, self._reading.expected, self._where)
        # A heading merged downwards makes a header of two rows, whose lower row has the names.
        ends = {last[0] + 1 for first, last in self._merged if first[0] + 1 == found.row}
        lower = [number for number, _ in self.first_rows if number <= max(ends, default=0)]
        return found._replace(row=max([found.row, *lower]))

    @cached_property
    def headings(self) -> dict[str, Any]:
        width = self._sheet.width
        if not self.header.row:
            return header_columns(map(column_letters, range(self._left, self._left + width)))
        numbers = [number for number, _ in self.first_rows if number <= self.header.row]
        if self.header.row not in numbers:
            raise no_such_row(self._where, self.header.row)
        rows = [list(cells) for _, cells in self.first_rows[: len(numbers)]]
        self._fill_merged(numbers, rows)
        return header_columns(rows[-1] + [""] * (width - len(rows[-1])))

    def _kinds(self, header: int) -> list[Kind]:
        return column_kinds(cells for number, cells in self.first_rows if number > header)

    def goes_on_in(self, later: "Sheet") -> bool:
        """Tell whether a later sheet has no header, and the same kinds of columns as this one."""
        if (self._left, self._sheet.width) != (later._left, later._sheet.width):
            return False
        kinds = self._kinds(self.header.row)
        is_data = not later.header.row or len(later.first_rows) == 1
        # One column of sentences may just as well be notes.
        return is_data and len(kinds) > 1 and Kind.SENTENCE in kinds and later._kinds(0) == kinds

    def _restore_dates(self, numbers: list[int], rows: list[list[Any]]) -> None:
        if self._suffix in (".xls", ".ods") or not any(datetime.time in map(type, r) for r in rows):
            return
        for (top, left), moment in early_dates(self._data, self.name).items():
            index, column = bisect_left(numbers, top + 1), left - self._left
            if numbers[index : index + 1] != [top + 1] or not 0 <= column < len(rows[index]):
                continue
            if type(rows[index][column]) is datetime.time:
                rows[index][column] = moment.date() if moment.time() == datetime.time() else moment

    def read(self, columns: list[str], header: int) -> tuple[Iterator[Row], Placement]:
        """Return the rows below row `header`, and where they are."""
        body = [row for row in self._filled_rows() if row[0] > header]
        numbers, rows = [number for number, _ in body], [cells for _, cells in body]
        self._fill_merged(numbers, rows)
        self._restore_dates(numbers, rows)
        merged = (right + 1 for _, (bottom, right) in self._merged if bottom + 1 >= header)
        free = max([self._left + self._sheet.width, *merged])
        records = (dict(zip(columns, cells)) for cells in rows)  # noqa: B905 (a row may be trimmed)
        return records, Placement(self.name, header, numbers, free)
