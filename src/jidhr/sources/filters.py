"""What `where`, `sort` and `facets` may be, for every source that can do them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from jidhr.errors import InputError
from jidhr.formats.columns import list_names, named

Where = Mapping[str, Any]

_TYPED = re.compile(r"([^=<>]+)(>=|<=|=)(.*)", re.DOTALL)
_RANGE = re.compile(r"(.*?[^.])?\.\.([^.].*)?")


class Condition(NamedTuple):
    """A column must hold one of `values` or, if that is None, lie from `low` to `high`.

    Both ends are included, and None is an open end. The value None is an empty cell.
    """

    column: str
    values: list[Any] | None
    low: Any = None
    high: Any = None


def conditions(where: Where | None) -> list[Condition]:
    """Check a `where`, in which each column has a value, a list of values or a tuple (from, to)."""
    if where is None:
        return []
    if not isinstance(where, Mapping):
        raise InputError(f'where is a dict such as {{"year": 2020}}, not {where!r:.60}.')
    return [_condition(str(column), wanted) for column, wanted in where.items()]


def _condition(column: str, wanted: Any) -> Condition:
    if isinstance(wanted, tuple):
        if len(wanted) != 2 or any(map(_is_several, wanted)):
            raise InputError(
                f"A tuple in where is (from, to), not {wanted!r:.60}: "
                f"give several values for '{column}' as a list."
            )
        return Condition(column, None, *wanted)
    values = list(wanted) if _is_several(wanted) else [wanted]
    if isinstance(wanted, Mapping) or any(map(_is_several, values)):
        raise InputError(
            f"'{column}' in where takes a value, a list of values or a tuple (from, to), "
            f"not {wanted!r:.60}."
        )
    return Condition(column, values)


def _is_several(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def parse_where(filters: Iterable[str]) -> dict[str, Any]:
    """Turn typed filters into a `where`: COLUMN=VALUE, COLUMN=FROM..TO, COLUMN>=FROM, COLUMN<=TO.

    A range may lack one end. Several values for one column mean any of them.
    """
    where: dict[str, Any] = {}
    for typed in filters:
        if not (found := _TYPED.fullmatch(typed)):
            raise InputError(
                f"A filter is COLUMN=VALUE or COLUMN=FROM..TO, not {typed!r:.60}.",
                code="bad_filter",
                typed=typed,
            )
        column, operator, value = map(str.strip, found.groups())
        wanted, earlier = _wanted(operator, value), where.get(column)
        if isinstance(earlier, list) and isinstance(wanted, list):
            wanted = earlier + wanted
        elif earlier:
            ends = list(zip(earlier, wanted, strict=False))
            if type(earlier) is not type(wanted) or any(map(all, ends)):
                raise InputError(
                    f"Give '{column}' either one range or some values.",
                    code="two_ranges",
                    column=column,
                )
            wanted = tuple(old or new for old, new in ends)
        where[column] = wanted
    return where


def _wanted(operator: str, value: str) -> list[str | None] | tuple[str | None, ...]:
    if operator != "=":
        return (value or None, None) if operator == ">=" else (None, value or None)
    if ends := _RANGE.fullmatch(value):
        return tuple(end and end.strip() for end in ends.groups())
    return [value or None]


def sort_key(sort: str) -> tuple[str, bool]:
    """Return the column that `sort` names, and whether a leading minus makes it descend."""
    if not isinstance(sort, str) or not sort.strip("-"):
        raise InputError(f"sort is a column's name, with - before it to descend, not {sort!r:.60}.")
    return sort.removeprefix("-"), sort.startswith("-")


def facet_names(facets: str | Iterable[str] | None) -> list[str]:
    """Return the columns that `facets` names."""
    if facets is None:
        return []
    return list(map(str, facets)) if _is_several(facets) else [str(facets)]


def known_column(name: str, columns: Sequence[str]) -> str:
    """Return the column that `name` spells, or raise an error that lists `columns`."""
    found = named(columns, name)
    if len(found) != 1:
        raise InputError(
            f"There is no column '{name:.60}'. The columns are: {list_names(columns)}.",
            code="unknown_column",
            name=name,
            columns=list(columns),
        )
    return found[0]
