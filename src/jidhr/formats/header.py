"""Finds a table's header: it is above the first row that is like the rows below it.

Names alone cannot find it, because a letterhead may say الموضوع and a cell of data may say خبر.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

from jidhr.errors import InputError
from jidhr.formats.columns import UNUSUAL, cell_text, count_names, name_key, name_rank

# How many rows that are not empty are searched for the header.
HEADER_ROWS = 50
# A table may be far wider, but its first columns are enough to judge a row by.
_JUDGED_COLUMNS = 200
_SENTENCE_WORDS = 4
# The rank of names such as description, which letterheads have too.
_VAGUE = 2
_VALUE = re.compile(r"[-+(]?\d[\d\s.,:/+%()TZ٫٬٪-]*\Z|https?://|www\.")

NumberedRow = tuple[int, Sequence[Any]]


class Kind(IntEnum):
    """What a cell holds. A value is a number, a date or a link."""

    EMPTY, VALUE, WORDS, SENTENCE = range(4)


@lru_cache(4096)
def _kind(text: str) -> Kind:
    if not text:
        return Kind.EMPTY
    if _VALUE.match(text):
        return Kind.VALUE
    is_long = len(text.split(maxsplit=_SENTENCE_WORDS)) >= _SENTENCE_WORDS
    return Kind.SENTENCE if is_long and not text.endswith(("?", "؟", ":")) else Kind.WORDS


def _usual_kind(cells: Iterable[str]) -> Kind:
    """Return what a column holds. A column of texts has short ones too."""
    counts = Counter(_kind(cell) for cell in cells if cell)
    if 3 * counts[Kind.SENTENCE] >= counts.total() > 0:
        return Kind.SENTENCE
    return max(counts, key=counts.__getitem__, default=Kind.EMPTY)


def _grid(rows: Iterable[Sequence[Any]]) -> list[list[str]]:
    cells = [[cell_text(cell)[:200] for cell in row[:_JUDGED_COLUMNS]] for row in rows]
    width = max(map(len, cells), default=0)
    return [row + [""] * (width - len(row)) for row in cells]


def column_kinds(rows: Iterable[Sequence[Any]]) -> list[Kind]:
    """Return what each column of some rows holds."""
    return [_usual_kind(column) for column in zip(*_grid(rows), strict=True)]


class Header(NamedTuple):
    """The header's row, from 1, or 0 if the table has none. `doubt` says why that is a guess."""

    row: int
    doubt: InputError | None = None


@dataclass(frozen=True)
class _Row:
    """What tells a row's part in the table, beside the rows below it."""

    number: int
    is_wide: bool  # unlike a title
    is_tidy: bool  # unlike a letterhead: it has a name over each column
    is_data: bool
    names: int
    is_expected: bool
    text_rank: int  # of its surest name for the text, over a column of texts
    is_heading: bool  # That name is النص or text, and not نص or خبر, which data may well say.
    heads_values: bool

    @property
    def names_text(self) -> bool:
        return self.text_rank < UNUSUAL

    @property
    def is_sure(self) -> bool:
        """Whether its names could hardly be data."""
        is_named = self.text_rank < _VAGUE and (self.is_heading or self.heads_values)
        return self.is_expected or is_named

    @property
    def standing(self) -> tuple[bool, ...]:
        has_text = self.names_text
        return self.is_expected, has_text and self.is_wide, self.is_tidy, has_text, self.is_wide


class _Sample:
    """A table's first rows."""

    def __init__(self, rows: Sequence[NumberedRow], expected: Collection[str]) -> None:
        self.numbers = [number for number, _ in rows]
        self.grid = _grid(cells for _, cells in rows)
        self.expected = set(map(name_key, expected)) - {""}
        # The lower half is data, unless the table is very short. A margin's notes are sparse.
        lower = self.grid[len(rows) // 2 :]
        self.body = [
            position
            for position, cells in enumerate(zip(*lower, strict=True))
            if 2 * sum(map(bool, cells)) > len(cells)
        ]

    def judge(self, index: int) -> _Row:
        row = self.grid[index]
        below = [other for other in self.grid[index + 1 :] if other != row]
        columns = list(zip(*below, strict=True)) or [()] * len(row)
        usual = list(map(_usual_kind, columns))
        pairs = Counter(zip(map(_kind, row), usual, strict=True))
        heads_values = bool(pairs[Kind.WORDS, Kind.VALUE] + pairs[Kind.SENTENCE, Kind.VALUE])
        recurs = any(cell and cell in column for cell, column in zip(row, columns, strict=True))
        has_sentence = pairs[Kind.SENTENCE, Kind.SENTENCE] > 0
        is_alike = any(_kind(row[at]) == usual[at] == Kind.VALUE for at in self.body) or (
            (has_sentence or recurs) and not pairs[Kind.WORDS, Kind.SENTENCE]
        )
        holds_texts = Kind.SENTENCE if Kind.SENTENCE in usual else Kind.WORDS
        text_names = [
            cell
            for cell, kind in zip(row, usual, strict=True)
            if kind in (holds_texts, Kind.EMPTY)
            and (below or not index)
            and name_rank(cell, "text") < UNUSUAL
        ]
        is_wide = sum(map(bool, row)) > 1 or len(self.body) < 2
        is_form = any(cell.endswith(":") for cell in row[:-1])
        has_value = any(kind == Kind.VALUE for kind, _ in pairs)
        # A data frame's index has no name.
        covers = all(row[position] for position in self.body if position or not is_wide)
        return _Row(
            number=self.numbers[index],
            is_wide=is_wide,
            is_tidy=is_wide and covers and not is_form and not has_value,
            is_data=is_wide and is_alike and not heads_values and not is_form,
            names=count_names(row, self.expected),
            is_expected=not is_form and not self.expected.isdisjoint(map(name_key, row)),
            text_rank=min((name_rank(name, "text") for name in text_names), default=UNUSUAL),
            is_heading=any(name.isascii() or name.startswith("ال") for name in text_names),
            heads_values=heads_values,
        )

    def follows_gap(self, row: _Row) -> bool:
        return row.number - 1 not in self.numbers


def _unclear(name: str, one: _Row, other: _Row) -> Header:
    message = (
        f"It is unclear whether the header of {name} is row {one.number} or row {other.number}: "
        "choose with --header, or give --header 0 if there is none."
    )
    rows = [one.number, other.number]
    return Header(one.number, InputError(message, code="unclear_header", name=name, rows=rows))


def _header_under_data(sample: _Sample, start: int, best: _Row | None, name: str) -> Header:
    """Look below a row that seems to be data, since a long title or a form may seem so too."""
    first = sample.judge(start)
    for index in range(start + 1, len(sample.grid)):
        if count_names(sample.grid[index], sample.expected):
            row = sample.judge(index)
            if row.is_sure and (row.is_expected or not row.is_data):
                data = sum(sample.judge(above).is_data for above in range(start, index))
                if sample.follows_gap(row) and (data == 1 or not (best and best.is_tidy)):
                    return Header(row.number)
                is_titled = best is None and index == start + 1
                return Header(row.number) if is_titled else _unclear(name, best or first, row)
    return Header(best.number if best else 0)


def _displaces(row: _Row, best: _Row, follows_gap: bool) -> bool:
    """Tell whether a row makes a better header than one above it."""
    is_settled = best.is_expected or (best.is_sure and best.is_tidy)
    if follows_gap and row.is_tidy and row.heads_values and not is_settled:
        return True
    if row.standing != best.standing:
        return row.standing > best.standing
    if row.text_rank < best.text_rank:
        return row.is_sure
    return follows_gap and row.names > max(best.names, 1) and not best.names_text


def find_header(rows: Sequence[NumberedRow], expected: Collection[str], name: str) -> Header:
    """Find the header among a table's first rows that are not empty, each with its number.

    `expected` holds the names of columns that the caller asked for.
    """
    sample = _Sample(rows, expected)
    best: _Row | None = None
    doubt: Header | None = None
    for index in range(len(rows)):
        row = sample.judge(index)
        if row.is_data and not row.is_sure and not (row.names_text and best is None):
            if best and (best.is_expected or (best.names_text and (best.is_wide or best.is_sure))):
                break
            found = _header_under_data(sample, index, best if best and best.is_wide else None, name)
            return doubt if doubt and found.row <= row.number else found
        if best is None:
            best = row
        elif _displaces(row, best, sample.follows_gap(row)):
            # If both could be the header, the lower needs more than a word that data may hold.
            is_near = index < 3 or len(sample.body) > 1
            if sample.follows_gap(row) or (row.is_sure and is_near):
                doubt = None
            elif best.is_tidy:
                doubt = doubt or _unclear(name, best, row)
            best = row
        if best.is_tidy and (best.is_expected or (best.text_rank < _VAGUE and not expected)):
            break
    return doubt or Header(best.number if best else 0)


def header_columns(cells: Iterable[Any]) -> dict[str, Any]:
    """Return a different name for each column, with its heading as it was typed."""
    headings: dict[str, Any] = {}
    for position, cell in enumerate(cells, 1):
        name = cell_text(cell)
        while name in headings:
            name += f"_{position}"
        headings[name] = cell
    return headings


def no_such_row(name: str, row: int) -> InputError:
    """Return the error for a header that is asked for where there is none."""
    message = f"Row {row} of {name} is empty, so it cannot be the header."
    return InputError(message, code="empty_header", name=name, row=row)
