"""Writes CSV and TSV, with an apostrophe before each cell that a spreadsheet would run."""

import datetime
import json
import re
from collections.abc import Collection
from itertools import groupby, repeat
from operator import eq, is_not
from typing import Any

from jidhr.formats.table import Row

# What a spreadsheet would run, which a signed number is not.
_FORMULA = re.compile(r"\s*+(?![-+][0-9.,]*+(?:[eE][-+]?[0-9]+)?%?\Z)[-+=@]")
# A text that only looks guarded gets a guard too, so that taking one away is always right.
_NEEDS_GUARD = re.compile(f"'*+{_FORMULA.pattern}")
_GUARDED_STARTS = frozenset("'=+-@ \t\r\n")


def _needs_guard(cell: str) -> bool:
    return cell[:1] in _GUARDED_STARTS and bool(_NEEDS_GUARD.match(cell))


def is_formula(cell: str) -> bool:
    """Tell whether a cell is one that jidhr would not have written without a guard."""
    return _needs_guard(cell) and cell[0] != "'"


def unguard(cells: list[str]) -> list[str]:
    """Return cells as they were before they were guarded."""
    return [cell[1:] if cell[:1] == "'" and _needs_guard(cell[1:]) else cell for cell in cells]


def flat_text(value: Any) -> str:
    """Return a value as it is written in a cell."""
    if isinstance(value, str):
        return value
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=flat_text)
    if type(value) is datetime.timedelta:  # As a spreadsheet shows it: 26:01:00.
        hours, rest = divmod(abs(value), datetime.timedelta(hours=1))
        return f"{'-' * (value.days < 0)}{hours}{str(rest)[1:]}"
    return "" if value is None or value != value else str(value)


def _encode_column(values: list[Any], delimiter: str) -> tuple[list[str], int]:
    kinds = set(map(type, values))
    if kinds <= {int, float} and all(map(eq, values, values)):  # Numbers, and none is NaN.
        return list(map(str, values)), 0
    texts = values if kinds == {str} else list(map(flat_text, values))
    safe = [f"'{t}" if t[:1] in _GUARDED_STARTS and _NEEDS_GUARD.match(t) else t for t in texts]
    # Excel splits on semicolons in some countries, and a formula must not start there.
    quoted = [
        '"' + t.replace('"', '""') + '"'
        if delimiter in t or '"' in t or "\n" in t or "\r" in t or ";" in t
        else t
        for t in safe
    ]
    return quoted, sum(map(is_not, safe, texts))


def encode_delimited(
    rows: list[Row], columns: list[str], filled: Collection[str], delimiter: str, line_end: str
) -> tuple[bytes, int]:
    """Return rows as UTF-8, and the number of guards. No row has a column outside `filled`.

    csv.writer goes a character at a time, and would take longer than finding the roots.
    """
    cells: list[Any] = []
    guards = 0
    for is_filled, run in groupby(columns, filled.__contains__):
        if not is_filled:
            cells.append(repeat(delimiter * (len(list(run)) - 1), len(rows)))
            continue
        for column in run:
            texts, count = _encode_column([row.get(column) for row in rows], delimiter)
            cells.append(texts)
            guards += count
    lines = map(delimiter.join, zip(*cells, strict=True))
    return line_end.join([*lines, ""]).encode(errors="backslashreplace"), guards
