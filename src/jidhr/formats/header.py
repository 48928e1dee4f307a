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
# Above a single column, this many rows may be titles.
_TITLE_ROWS = 6
# The rank of names such as description, which letterheads have too.
_VAGUE = 2
_VALUE = re.compile(r"[-+(]?\d[\d\s.,:/+%()TZ٫٬٪-]*\Z|[A-Za-z]+[-/]\d\S*\Z|https?://|www\.")

NumberedRow = tuple[int, Sequence[Any]]


class Kind(IntEnum):
    """What a cell holds. A value is a number, a date, a code or a link."""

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
    follows_gap: bool
    is_wide: bool  # unlike a title
    is_tidy: bool  # unlike a letterhead: it has a name over each column
    likeness: int  # to the rows below it
    heads_values: bool  # It has words over a column of numbers, dates or links.
    names: int
    is_expected: bool
    text_rank: int  # of its surest name for the text, over a column of texts
    is_heading: bool  # That name is النص or text, and not نص or خبر, which data may well say.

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

    def displaces(self, above: "_Row") -> bool:
        """Tell whether this makes a better header than a row above it."""
        if self.is_tidy and self.is_expected >= above.is_expected:
            if self.is_sure and (
                self.names > above.names
                or self.heads_values
                or self.follows_gap
                or not above.is_sure
            ):
                return True
            if self.heads_values and self.follows_gap and not (above.is_sure and above.is_tidy):
                return True
        if self.standing != above.standing:
            return self.standing > above.standing
        return self.follows_gap and self.names > max(above.names, 1) and not above.names_text


class _Sample:
    """A table's first rows."""

    def __init__(self, rows: Sequence[NumberedRow], expected: Collection[str]) -> None:
        self.numbers = [number for number, _ in rows]
        self.grid = _grid(cells for _, cells in rows)
        self.expected = set(map(name_key, expected)) - {""}
        # The last rows are data. The body is the columns that they mostly fill, unlike a margin.
        last = self.grid[-max(len(rows) // 3, min(len(rows) - 1, 2)) :]
        shares = [sum(map(bool, cells)) / len(cells) for cells in zip(*last, strict=True)]
        self.body = [position for position, share in enumerate(shares) if share > 0.5]
        self.margin = [position for position, share in enumerate(shares) if not share]

    def _likeness(self, row: list[str], columns: list[Any], usual: list[Kind]) -> int:
        """Return 0 if a row is unlike those below it, 1 if it has sentences too, or 2 if surely."""
        filled = [at for at in self.body if row[at]]
        if 2 * len(filled) <= len(self.body) or sum(bool(row[at]) for at in self.margin) > 1:
            return 0
        pairs = {(_kind(row[at]), usual[at]) for at in filled}
        if (Kind.VALUE, Kind.VALUE) in pairs:
            return 2
        if (Kind.WORDS, Kind.SENTENCE) in pairs:
            return 0
        if any(row[at] in columns[at] for at in filled):
            return 2
        # A survey's header has sentences, but a list of texts has nothing else.
        return ((Kind.SENTENCE, Kind.SENTENCE) in pairs) * (1 if len(row) > 1 else 2)

    def judge(self, index: int) -> _Row:
        row = self.grid[index]
        below = [other for other in self.grid[index + 1 :] if other != row]
        columns = list(zip(*below, strict=True)) or [()] * len(row)
        usual = list(map(_usual_kind, columns))
        kinds = list(map(_kind, row))
        heads_values = any(
            usual[at] == Kind.VALUE and kinds[at] in (Kind.WORDS, Kind.SENTENCE) for at in self.body
        )
        # Beside a column of sentences, one of short texts is likelier to say خبر in its data.
        is_names = {Kind.EMPTY, Kind.WORDS}.issuperset(kinds) and (heads_values or not index)
        is_short = is_names or Kind.SENTENCE not in usual
        holds_texts = (Kind.EMPTY, Kind.SENTENCE, Kind.WORDS if is_short else None)
        text_names = [
            cell
            for cell, kind in zip(row, usual, strict=True)
            if kind in holds_texts and (below or not index) and name_rank(cell, "text") < UNUSUAL
        ]
        # A data frame's index has no name.
        covers = all(row[at] for at in self.body if at or len(self.body) == 1)
        is_wide = sum(map(bool, row)) > 1 or len(self.body) < 2 or (covers and bool(text_names))
        is_form = any(cell.endswith(":") for cell in row[:-1]) and not text_names
        return _Row(
            number=self.numbers[index],
            follows_gap=index > 0 and self.numbers[index - 1] + 1 < self.numbers[index],
            is_wide=is_wide,
            is_tidy=is_wide and covers and not is_form and Kind.VALUE not in kinds,
            likeness=0 if heads_values or is_form else self._likeness(row, columns, usual),
            heads_values=heads_values,
            names=count_names(row, self.expected),
            is_expected=not self.expected.isdisjoint(map(name_key, row)),
            text_rank=min((name_rank(name, "text") for name in text_names), default=UNUSUAL),
            is_heading=any(name.isascii() or name.startswith("ال") for name in text_names),
        )


def _unclear(name: str, one: _Row, other: _Row) -> Header:
    message = (
        f"It is unclear whether the header of {name} is row {one.number} or row {other.number}: "
        "choose with --header, or give --header 0 if there is none."
    )
    rows = [one.number, other.number]
    return Header(one.number, InputError(message, code="unclear_header", name=name, rows=rows))


def _rival(row: _Row, best: _Row | None, data: list[_Row], is_wide: bool) -> _Row | None:
    """Return the row above that could start the table, if taking `row` might cost data."""
    tidy = best if best and best.is_tidy else None
    if not is_wide and row.is_sure and row.number <= _TITLE_ROWS and not (tidy and tidy.is_sure):
        return None
    if data:  # A long title or a line of a form may be like data, but several such are not.
        is_apart = row.follows_gap and (len(data) == 1 or not tidy)
        return (
            None if is_apart or (row.is_sure and len(data) == 1 and not tidy) else tidy or data[0]
        )
    if tidy and tidy.is_sure and not (row.follows_gap or row.heads_values or row.is_expected):
        return tidy
    return None if row.follows_gap or (row.is_sure and is_wide) else tidy


def find_header(rows: Sequence[NumberedRow], expected: Collection[str], name: str) -> Header:
    """Find the header among a table's first rows that are not empty, each with its number.

    `expected` holds the names of columns that the caller asked for.
    """
    sample = _Sample(rows, expected)
    best: _Row | None = None
    doubt: Header | None = None
    data: list[_Row] = []  # since `best`
    for index, cells in enumerate(sample.grid):
        if len(data) > 1:
            if best and (best.is_expected or (best.is_tidy and best.names_text and not expected)):
                break
            if not count_names(cells, sample.expected):
                continue
        row = sample.judge(index)
        is_named = row.is_expected or (row.names_text and (not index or row.is_sure))
        if row.likeness and not (is_named and (row.is_tidy or not data)):
            data.append(row)
        elif data and not (row.is_sure or (row.is_tidy and row.names_text)):
            continue
        elif best is None or row.displaces(best):
            rival = _rival(row, best, data, len(sample.body) > 1)
            is_cleared = row.follows_gap or row.is_sure
            doubt = _unclear(name, rival, row) if rival else None if is_cleared else doubt
            best, data = row, []
            if row.is_expected and row.is_tidy:
                break
    if best and (best.is_wide or best.is_expected or not data):
        return doubt or Header(best.number)
    return doubt or _without_header(sample, best, data, name)


def _without_header(sample: _Sample, title: _Row | None, data: list[_Row], name: str) -> Header:
    """Settle a table that has no likely header above its data."""
    if not data:
        return Header(0)
    first = data[0]
    start = sample.numbers.index(first.number)
    if title:
        return _unclear(name, title, first)
    if len(sample.grid) > start + 1 and (second := sample.judge(start + 1)).follows_gap:
        return _unclear(name, first, second)
    # A first row that may be names is taken for them: none is usual, so the user is asked.
    return Header(0 if first.likeness > 1 else first.number)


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
