"""Reads workbooks: .xlsx, .xls and .ods."""

import io
from itertools import chain, takewhile
from typing import TYPE_CHECKING, Any

from jidhr.errors import InputError, JidhrError
from jidhr.formats.columns import count_names, list_names, name_key, named, usual_columns
from jidhr.formats.excel_parts import ZIP_FAULTS, check_size, kind_of
from jidhr.formats.reading import Reading
from jidhr.formats.table import Table, Workbook, parsed_blocks

if TYPE_CHECKING:
    from jidhr.formats.excel_sheet import Sheet

# No sheet can have this name.
ALL_SHEETS = "*"


def _likeliest(sheets: list["Sheet"], expected: list[str]) -> list["Sheet"]:
    """Return the sheets whose headers are the most like those of a table of texts."""

    def standing(sheet: "Sheet") -> tuple[bool, ...]:
        header = sheet.header.row
        columns = list(sheet.headings) if header in dict(sheet.first_rows) else []
        return (
            all(named(columns, name) for name in expected),
            len(columns) > 0 and sheet.first_rows[-1][0] > header,
            bool(usual_columns(columns, "text")),
            count_names(columns, expected) > 0,
            sheet.is_visible,
        )

    standings = list(map(standing, sheets))
    best = max(standings, default=None)
    return [sheet for sheet, each in zip(sheets, standings, strict=True) if each == best]


def _choose(
    sheets: list["Sheet"], name: str, reading: Reading
) -> tuple[list[tuple["Sheet", "Sheet"]], InputError | None]:
    """Return each sheet to read with the sheet that has its header, and any doubt about them."""
    names = [sheet.name for sheet in sheets]
    filled = [sheet for sheet in sheets if sheet.first_rows]
    if reading.sheet not in (None, ALL_SHEETS):
        if not (found := named(names, str(reading.sheet))):
            message = f"{name} has no sheet '{reading.sheet}'. Its sheets are: {list_names(names)}."
            raise InputError(message, code="no_sheet", name=name, sheet=reading.sheet, sheets=names)
        likely = [sheet for sheet in filled if sheet.name in found]
    else:
        likely = _likeliest(filled, reading.expected)
    doubt = None
    if len(likely) > 1 and reading.sheet != ALL_SHEETS:
        likely = likely[:1]
        doubt = InputError(
            f"{name} has more than one sheet that could hold the data, so choose with --sheet, "
            f"or read them all with --sheet '{ALL_SHEETS}'. Its sheets are: {list_names(names)}.",
            code="several_sheets",
            name=name,
            sheets=names,
        )
    chosen = []
    for sheet in likely:
        chosen.append((sheet, sheet))
        if reading.sheet in (None, ALL_SHEETS) and sheet.header.row:
            following = takewhile(sheet.goes_on_in, filled[filled.index(sheet) + 1 :])
            chosen += [(other, sheet) for other in following]
    return chosen, doubt


def _spelled_as(earlier: list[str], columns: list[str]) -> list[str]:
    """Return a sheet's columns as the sheets before it spelled them, unless two would be one."""
    spellings = {name_key(column): column for column in earlier if column not in columns}
    spellings.pop("", None)
    return [name if name in earlier else spellings.pop(name_key(name), name) for name in columns]


def _join_sheets(data: bytes, name: str, reading: Reading) -> Table:
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    from jidhr.formats.excel_sheet import Sheet

    suffix, book = kind_of(data), CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [
        Sheet(book, about, data, suffix, name, reading)
        for about in book.sheets_metadata
        if about.typ == SheetTypeEnum.WorkSheet
    ]
    chosen, doubt = _choose(sheets, name, reading)
    headings: dict[str, Any] = {}
    parts, placements = [], []
    for sheet, headed in chosen:
        columns = _spelled_as(list(headings), list(headed.headings))
        for column, heading in zip(columns, headed.headings.values(), strict=True):
            headings.setdefault(column, heading)
        rows, placement = sheet.read(columns, sheet.header.row if sheet is headed else 0)
        parts.append(rows)
        placements.append(placement)
        doubt = doubt or headed.header.doubt
    read = [sheet.name for sheet, _ in chosen]
    return Table(
        name,
        list(headings),
        parsed_blocks(chain.from_iterable(parts)),
        headings=headings,
        header=placements[0].header if placements else 0,
        all_sheets=[sheet.name for sheet in sheets],
        sheets=read,
        other_sheets={
            s.name: s.count_rows() for s in sheets if s.first_rows and s.name not in read
        },
        doubt=doubt,
        workbook=Workbook(data, suffix, placements),
    )


def read_workbook(data: bytes, name: str, reading: Reading) -> Table:
    """Read the sheet that is named, or else the likeliest, with any that carry on from it."""
    from python_calamine import CalamineError

    try:
        if data.startswith(b"PK"):
            check_size(data, name)
        return _join_sheets(data, name, reading)
    except JidhrError:
        raise
    except (CalamineError, *ZIP_FAULTS) as error:
        raise InputError(
            f"{name} is not a workbook that can be read: it may be damaged, or have a password.",
            code="damaged_workbook",
            name=name,
        ) from error
