"""The search page's filters: values to tick, with their counts, and ranges to type.

In an address they are `is:COLUMN=VALUE`, `from:COLUMN=VALUE` and `to:COLUMN=VALUE`.
"""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple

from jidhr.formats import cell_text
from jidhr.formats.values import date_readings, read_number

Settings = dict[str, list[str]]

_FEW_VALUES, _MOST_VALUES = 8, 40
_LONGEST_VALUE = 80


class Filter(NamedTuple):
    """A column's control: its values with their counts or, if it has none, a range."""

    column: str
    counts: dict[str, int]
    ticked: list[str]
    low: str
    high: str
    hint: str  # how an end of the range is written


def filter_settings(parameters: Iterable[tuple[str, str]]) -> Settings:
    """Return the filters among an address's parameters."""
    settings: Settings = {}
    for key, value in parameters:
        if key.startswith(("is:", "from:", "to:")) and value.strip():
            settings.setdefault(key, []).append(value)
    return settings


def where_of(settings: Settings) -> dict[str, Any]:
    """Return the filters as a source takes them."""
    columns = {key.partition(":")[2] for key in settings}
    return {name: settings.get(f"is:{name}") or _ends(settings, name) for name in sorted(columns)}


def controls(facets: Mapping[str, Mapping[Any, int]], settings: Settings) -> list[Filter]:
    """Return a control for each column that is in use, or that can narrow the results."""
    made = []
    for column in dict.fromkeys([*facets, *where_of(settings)]):
        found = facets.get(column, {})
        counts = {cell_text(value): found[value] for value in islice(found, _MOST_VALUES)}
        counts.pop("", None)
        ticked, (low, high) = settings.get(f"is:{column}", []), _ends(settings, column)
        hint = _range_hint(counts)
        if not ticked and (hint or low or high):
            made.append(Filter(column, {}, [], low or "", high or "", hint))
        elif ticked or _are_categories(counts):
            unseen = {value: 0 for value in ticked if value not in counts}
            made.append(Filter(column, counts | unseen, ticked, "", "", ""))
    return made


def _ends(settings: Settings, column: str) -> tuple[str | None, ...]:
    return tuple(settings.get(f"{end}:{column}", [None])[0] for end in ("from", "to"))


def _range_hint(values: Mapping[str, int]) -> str:
    """Dates make a range, as do numbers unless they are few, like ratings."""
    if all(read_number(value) is not None for value in values):
        return "0" if len(values) > _FEW_VALUES else ""
    return "2024-12-31" if all(any(date_readings(value)) for value in values) else ""


def _are_categories(counts: Mapping[str, int]) -> bool:
    """Tell a column of categories from one of names or notes, where no value comes twice."""
    if not counts or max(map(len, counts)) > _LONGEST_VALUE:
        return False
    return len(counts) <= _FEW_VALUES or max(counts.values()) > 1
