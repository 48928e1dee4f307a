"""Finds a collection's dates, and divides their span into periods that a chart can show."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
from numpy.typing import NDArray

from jidhr.errors import InputError
from jidhr.formats.values import date_readings, read_dates, read_number
from jidhr.records import Document, Result

_DATE_NAME = re.compile("date|time|created|publish|year|تاريخ|سنة|العام|وقت", re.IGNORECASE)
_CELLS_TRIED = 200
_MOST_PERIODS = 60
_STRAYS = (
    0.01  # at each end, left out if they double the span, such as a 1970 that stands for no date
)

# How each unit numbers a day, and writes a number.
_UNITS: dict[str, tuple[Callable[[date], int], Callable[[int], str]]] = {
    "day": (date.toordinal, lambda number: str(date.fromordinal(number))),
    "week": (
        lambda day: (day.toordinal() - 1) // 7,
        lambda number: str(date.min + timedelta(weeks=number)),
    ),
    "month": (
        lambda day: 12 * day.year + day.month - 1,
        lambda number: f"{number // 12}-{number % 12 + 1:02}",
    ),
    "year": (lambda day: day.year, str),
    "decade": (lambda day: day.year // 10, lambda number: str(10 * number)),
    "century": (lambda day: day.year // 100, lambda number: str(100 * number)),
}
_LEAST_DAYS = {"month": 28, "year": 365}  # A date this wide cannot be put in a shorter period.


@dataclass(frozen=True, slots=True)
class Timeline:
    """Consecutive periods, and the one that each text is in, or -1."""

    column: str
    unit: str
    names: list[str]
    periods: NDArray[np.int64]

    def sizes(self, members: Sequence[int]) -> list[int]:
        """Count some texts by period."""
        counts = np.bincount(self.periods[members] + 1, minlength=len(self.names) + 1)
        return list(counts[1:].tolist())


def find_dates(
    documents: Sequence[Document | Result], column: str | None = None
) -> Timeline | None:
    """Return the timeline of a column, or of the one that holds dates. None if there is none."""
    names = list(dict.fromkeys(name for each in documents[:_CELLS_TRIED] for name in each.fields))
    if column is None:
        names.sort(key=lambda name: not _DATE_NAME.search(str(name)))
        if (
            column := next((name for name in names if _holds_dates(documents, name)), None)
        ) is None:
            return None
    elif not any(column in each.fields for each in documents):
        raise InputError(
            f"There is no column '{column}'. The others are: {', '.join(names) or 'none'}.",
            code="unknown_column",
            column=column,
            columns=names,
        )
    periods = read_dates([each.fields.get(column) for each in documents], column)
    if not (known := sorted(period for period in periods if period)):
        raise InputError(f"The column '{column}' holds no dates.", code="not_dates", column=column)
    strays = int(_STRAYS * len(known))
    first, last, usual = known[0].start, known[-1].start, known[len(known) // 2]
    if last - first > 2 * (known[~strays].start - known[strays].start):
        first, last = known[strays].start, known[~strays].start
    units = list(_UNITS)
    for unit, days in _LEAST_DAYS.items():
        if (usual.end - usual.start).days >= days:
            units = units[units.index(unit) :]
    spans = {unit: _UNITS[unit][0](last) - _UNITS[unit][0](first) + 1 for unit in units}
    unit = next((unit for unit in units if spans[unit] <= _MOST_PERIODS), units[-1])
    number, write = _UNITS[unit]
    places = np.array([number(each.start) - number(first) if each else -1 for each in periods])
    places[(places < 0) | (places >= spans[unit])] = -1
    return Timeline(column, unit, [write(number(first) + at) for at in range(spans[unit])], places)


def _holds_dates(documents: Sequence[Document | Result], name: str) -> bool:
    """Return whether most cells are dates. A plain number is a year only under a fitting name."""
    tried = documents[:: len(documents) // _CELLS_TRIED + 1]
    cells = [cell for each in tried if (cell := each.fields.get(name)) not in (None, "")]
    is_named = bool(_DATE_NAME.search(str(name)))
    dates = [c for c in cells if any(date_readings(c)) and (is_named or read_number(c) is None)]
    return 2 * len(dates) > len(cells)
