"""Adds columns to a workbook: a script, given the two paths, and the cells on standard input.

Excelize leaves alone whatever it does not change, such as charts and the results of formulas. It is
written in Go, whose runtime never unloads and ends the process on a fault, so it gets its own.
"""

import json
import sys
from pathlib import Path
from typing import Any

import excelize

_LEAST_WIDTH, _MOST_WIDTH = 12, 50


def _add_columns(book: Any, sheet: str, header: int, first: int, columns: list[list[Any]]) -> None:
    for position, cells in enumerate(columns, first):
        letters = excelize.column_number_to_name(position)
        book.set_sheet_col(sheet, f"{letters}1", cells)
        longest = max((len(cell) for cell in cells if isinstance(cell, str)), default=0)
        book.set_col_width(
            sheet, letters, letters, float(min(max(longest + 2, _LEAST_WIDTH), _MOST_WIDTH))
        )
        if header:
            style = book.get_cell_style(sheet, excelize.coordinates_to_cell_name(first - 1, header))
            book.set_cell_style(sheet, f"{letters}{header}", f"{letters}{header}", style)


def main(source: str, target: str) -> None:
    """Write `source` with its edits to `target`. A failure's cause goes to standard output."""
    try:
        # Its own temporary files go where the caller will remove them.
        book = excelize.open_file(source, excelize.Options(tmp_dir=str(Path(source).parent)))
        for edit in json.load(sys.stdin.buffer):
            _add_columns(book, *edit)
        book.save_as(target)
        book.close()
    except RuntimeError as error:
        sys.stdout.buffer.write(str(error).replace(f"write {target}: ", "").encode())
        sys.exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
