"""A column of an index, to filter, sort and count by. Most of its cells decide how it compares."""

import json
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from jidhr.errors import InputError
from jidhr.formats.columns import cell_text
from jidhr.formats.values import (
    Period,
    date_readings,
    read_date,
    read_dates,
    read_number,
    read_numbers,
)
from jidhr.records import Notice
from jidhr.sources.filters import Condition
from jidhr.sources.index.kernels.layout import Array
from jidhr.text import is_missing, normalize

_READERS: dict[str, Callable[[Any], Any]] = {"date": read_date, "number": read_number}
_SAMPLE = 200
_EPOCH, _TICK = datetime(1970, 1, 1), timedelta(microseconds=1)


class _Scale(NamedTuple):
    """The distinct keys of a column in order, and the place there of each value, or -1."""

    keys: Array
    places: Array

    @classmethod
    def of(cls, keys: Sequence[Any]) -> "_Scale":
        ordered = sorted(set(keys) - {None})
        places = {key: place for place, key in enumerate(ordered)}
        return cls(np.array(ordered, object), np.array([places.get(key, -1) for key in keys], int))

    def among(self, keys: Iterable[Any]) -> Array:
        """Return which values have one of some keys."""
        is_wanted = np.zeros(len(self.keys) + 1, bool)  # The last is for the place -1.
        for key in set(keys) - {None}:
            is_wanted[self.keys.searchsorted(key) : self.keys.searchsorted(key, "right")] = True
        return np.asarray(is_wanted[self.places])

    def between(self, low: Any, high: Any) -> Array:
        """Return which values lie from `low` to `high`, where None is an open end."""
        first = 0 if low is None else self.keys.searchsorted(low)
        last = len(self.keys) if high is None else self.keys.searchsorted(high, "right")
        return np.asarray((first <= self.places) & (self.places < last))


class Column:
    """The distinct values of a column, and the documents that have each. A list is several."""

    def __init__(self, name: str, cells: Iterable[Any], is_live: Array) -> None:
        self.name, self._size = name, len(is_live)
        codes: dict[tuple[Any, bool], int] = {}
        owners, found = [], []
        for document, (cell, counts) in enumerate(zip(cells, is_live.tolist(), strict=True)):
            for value in _values(cell) if counts else ():
                owners.append(document)
                found.append(codes.setdefault((value, isinstance(value, bool)), len(codes)))
        self._values = [value for value, _ in codes]
        self._owners, self._codes = np.array(owners, int), np.array(found, int)

    def meeting(self, condition: Condition) -> Array:
        """Return which documents meet a condition."""
        if condition.values is None:
            low, high = (None if _is_empty(end) else end for end in condition[2:])
            return self._having(self._between(low, high))
        wanted = [value for value in condition.values if not _is_empty(value)]
        meets = self._having(self._equal(wanted))
        if len(wanted) < len(condition.values):
            meets |= ~self._having(np.ones(len(self._values), bool))
        return meets

    def order(self, descending: bool) -> Array:
        """Return a sort key for each document. Those without a usable value come last."""
        places = self._scale.places[self._codes]
        is_usable = places >= 0
        keys = np.full(self._size, len(self._values))
        np.minimum.at(keys, self._owners[is_usable], (-places if descending else places)[is_usable])
        return keys

    def counts(self, is_match: Array) -> dict[Any, int]:
        """Return how many matches have each value, commonest first, in its commonest spelling."""
        groups, spellings = self._groups
        is_counted = is_match[self._owners]
        pairs = groups[self._codes[is_counted]] * self._size + self._owners[is_counted]
        counts = np.bincount(np.unique(pairs) // max(self._size, 1))
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        return {spellings[group]: int(counts[group]) for group in order.tolist()}

    def warnings(self, is_match: Array) -> list[Notice]:
        """Tell of matches whose cells cannot be compared with the rest of the column."""
        odd = np.flatnonzero((self._scale.places < 0)[self._codes] & is_match[self._owners])
        if not len(odd):
            return []
        example = f"{self._values[self._codes[odd[0]]]!s:.40}"
        message = (
            f"Some cells of '{self.name}' are no {self._kind}s, such as '{example}'. The matches "
            f"that have them, {len(odd):,} in all, are outside every range and sort last."
        )
        values = {"column": self.name, "example": example, "count": len(odd)}
        return [Notice(message, code=f"not_{self._kind}s", **values)]

    @cached_property
    def _kind(self) -> str:
        """A year alone is a number, unless the column has fuller dates."""
        step = max(len(self._codes) // _SAMPLE, 1)
        sample = [self._values[code] for code in self._codes[::step].tolist()]
        is_number = np.array([read_number(value) is not None for value in sample], bool)
        is_date = np.array([any(date_readings(value)) for value in sample], bool)
        if (is_date & ~is_number).any() and is_date.sum() >= max(is_number.sum(), len(sample) / 2):
            return "date"
        return "number" if sample and is_number.sum() >= len(sample) / 2 else "text"

    @cached_property
    def _texts(self) -> _Scale:
        return _Scale.of(list(map(_text_key, self._values)))

    @cached_property
    def _scale(self) -> _Scale:
        if self._kind == "date":
            return _Scale.of([each and _ticks(each.start, True) for each in self._periods])
        return _Scale.of(read_numbers(self._values)) if self._kind == "number" else self._texts

    @cached_property
    def _periods(self) -> list[Period | None]:
        return read_dates(self._values, self.name)

    @cached_property
    def _clocks(self) -> _Scale:
        """The dates as they were written, whatever their time zones."""
        return _Scale.of([each and _ticks(each.start, False) for each in self._periods])

    @cached_property
    def _groups(self) -> tuple[Array, list[Any]]:
        """For each value, the group of those that are equal to it; and each group's spelling."""
        places = self._texts.places
        if self._kind != "text":
            try:
                scale = self._scale
                places = np.where(scale.places < 0, places + len(scale.keys), scale.places)
            except InputError:  # Ambiguous dates can still be counted as they are written.
                pass
        _, groups = np.unique(places, return_inverse=True)
        spellings: dict[int, Any] = {}
        for code in np.argsort(-np.bincount(self._codes), kind="stable").tolist():
            spellings.setdefault(int(groups[code]), self._values[code])
        return groups, [spellings[group] for group in range(len(spellings))]

    def _having(self, is_wanted: Array) -> Array:
        has = np.zeros(self._size, bool)
        has[self._owners[is_wanted[self._codes]]] = True
        return has

    def _equal(self, wanted: Sequence[Any]) -> Array:
        """A date is equal to all that it covers, and an id only to the same text."""
        is_equal = self._texts.among(map(_text_key, wanted))
        if self.name == "id":
            return is_equal
        if self._kind == "number":
            return self._scale.among(map(read_number, wanted)) | (
                is_equal & (self._scale.places < 0)
            )
        if self._kind == "date":
            for value in wanted:
                if read_date(value) or not self._texts.among([_text_key(value)]).any():
                    is_equal |= self._between(value, value)
        return is_equal

    def _between(self, low: Any, high: Any) -> Array:
        reader: Callable[[Any], Any] = _READERS.get(self._kind, _text_key)
        ends: list[Any] = [None if end is None else reader(end) for end in (low, high)]
        for typed, end in zip((low, high), ends, strict=True):
            if typed is not None and end is None:
                raise self._misfit(typed)
        if self._kind != "date":
            return self._scale.between(*ends)
        inside = self._scale.places >= 0
        for side, period in enumerate(ends):
            if period:  # A date with no zone means the day or the hour that the document gives.
                has_zone = bool(period.start.tzinfo)
                bounds: list[int | None] = [None, None]
                bounds[side] = _ticks(period[side], has_zone) - side
                inside &= (self._scale if has_zone else self._clocks).between(*bounds)
        return inside

    def _misfit(self, value: Any) -> InputError:
        return InputError(
            f"'{self.name}' holds {self._kind}s, and '{value!s:.40}' is not one.",
            code=f"not_a_{self._kind}",
            column=self.name,
            value=str(value),
        )


def _values(cell: Any) -> Sequence[Any]:
    if isinstance(cell, str):
        return (text,) if (text := cell_text(cell)) else ()
    if isinstance(cell, list):
        return [value for each in cell for value in _values(each)]
    if isinstance(cell, dict):
        return (json.dumps(cell, ensure_ascii=False),)
    return () if cell is None else (cell,)


def _is_empty(value: Any) -> bool:
    return is_missing(value) or not cell_text(value)


def _text_key(value: Any) -> str:
    """Return what the spellings of a value have in common."""
    text = cell_text(value).casefold()
    if not text.isascii():
        text = "".join(str(unicodedata.decimal(each, each)) for each in normalize(text, fold=True))
    return " ".join(text.split())


def _ticks(moment: datetime, in_utc: bool) -> int:
    if in_utc and moment.tzinfo:
        return (moment - _EPOCH.replace(tzinfo=UTC)) // _TICK
    return (moment.replace(tzinfo=None) - _EPOCH) // _TICK
