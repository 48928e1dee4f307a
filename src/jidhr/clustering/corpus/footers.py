"""Footers, bylines and disclaimers: what many texts repeat word for word around their content."""

import numpy as np
from numpy.typing import NDArray

from jidhr._native.kernel import inner_kernel, lean_kernel
from jidhr.clustering.arrays import Indexes, Mask
from jidhr.features.rows import Ints
from jidhr.text import Kind, Tokens

Codes = NDArray[np.int8]

# What a token is here. A SUBJECT is a word that the caller knows to matter, such as the query.
WORD, SUBJECT, STOP_WORD, SKIPPED, SENTENCE_END, DIVIDER = range(6)

_FEWEST_TEXTS, _LEAST_SHARE = 3, 1 / 150
_WINDOW = 6  # words that count as a repeat even inside a sentence
_LONG_CLAUSE, _LONG_RUN = 5, 10  # words that are stock text even in the middle of a text
_SLACK = 2  # words that may stand between stock text and the edge, such as a date's month
_LEAST_CONTENT = 2  # A text with fewer words of its own is a copy of another, not a footer's host.
_FREELY_USED = 3
_REPEATED, _STOCK = 1, 2
_COUNT = 0xFFFFFFFF
_MULTIPLIER = 0x1E3779B97F4A7C15

_MARKS = np.full(0x2100, SKIPPED, np.int8)
_MARKS[list(map(ord, ".!?؟:…"))] = SENTENCE_END
_MARKS[list(map(ord, "|-–—/()[]•·*©"))] = DIVIDER


def find_footers(
    tokens: Tokens,
    firsts: Indexes,
    lasts: Indexes,
    numbers: Ints,
    is_stop: Mask,
    is_subject: Mask | None = None,
) -> Mask:
    """Find the stock text in some runs of tokens. `numbers` is the same for the same word.

    The caller writes each line break as a bar, since white space makes no token.
    """
    codes = _MARKS.take(tokens.words.units[tokens.words.starts], mode="clip")
    is_word = tokens.kinds < Kind.NUMBER.value
    codes[is_word] = WORD
    if is_subject is not None:
        codes[is_word & is_subject] = SUBJECT
    codes[is_word & is_stop] = STOP_WORD
    bounds, size = np.column_stack((firsts, lasts)), len(codes)
    least = max(_FEWEST_TEXTS, _LEAST_SHARE * len(bounds))
    marks, uses = np.zeros(size, np.int8), np.zeros(numbers.max(initial=0) + 1, np.int64)
    table = np.zeros((1 << (2 * size + len(bounds)).bit_length(), 2), np.int64)
    slots = np.full((size + 1, 2), -1, np.int32)
    _count_repeats(numbers, codes, bounds, table, uses, np.empty(size, np.int64), slots)
    _mark_repeats(numbers, codes, bounds, least, table, uses, slots, marks)
    _keep_stock(codes, bounds, marks)
    is_stock: Mask = marks == _STOCK
    return is_stock


@lean_kernel
def _count_repeats(
    numbers: Ints,
    codes: Codes,
    bounds: Indexes,
    table: Indexes,
    uses: Indexes,
    words: Indexes,
    slots: Ints,
) -> None:
    """Count the distinct texts that have each window and each clause, and the uses of each word.

    `slots` gets the table's rows for the window and for the clause that end at each word.
    """
    for text in range(len(bounds)):
        first, last, whole = bounds[text, 0], bounds[text, 1], 0
        for at in range(first, last):
            if codes[at] <= STOP_WORD:
                whole = _mixed(whole, numbers[at])
        is_first = table[_count(table, ~whole, text), 1] & _COUNT == 1
        owner, size, clause, latest = text if is_first else -1, 0, 0, -1
        for at in range(first, last + 1):
            if at < last and codes[at] <= STOP_WORD:
                clause, latest = _mixed(clause, numbers[at]), at
                words[size], size = numbers[at], size + 1
                uses[numbers[at]] += is_first
                if size >= _WINDOW:
                    window = 1
                    for back in range(_WINDOW):
                        window = window * _MULTIPLIER + words[size - 1 - back]
                    slots[at, 0] = _count(table, _mixed(window, 0), owner)
            elif latest >= 0 and (at == last or codes[at] > SKIPPED):
                slots[latest, 1], clause, latest = _count(table, clause, owner), 0, -1


@lean_kernel
def _mark_repeats(
    numbers: Ints,
    codes: Codes,
    bounds: Indexes,
    least: float,
    table: Indexes,
    uses: Indexes,
    slots: Ints,
    marks: Codes,
) -> None:
    """Mark the windows and the clauses that many texts have."""
    for text in range(len(bounds)):
        first, last = bounds[text, 0], bounds[text, 1]
        for at in range(first, last):
            if slots[at, 0] >= 0 and table[slots[at, 0], 1] & _COUNT >= least:
                start, words = at + 1, 0
                while words < _WINDOW:
                    start -= 1
                    words += codes[start] <= STOP_WORD
                _mark(marks, start, at + 1, _REPEATED)
            count = table[slots[at, 1], 1] & _COUNT if slots[at, 1] >= 0 else 0
            if count >= least:
                start, end = at, at
                while start > first and codes[start - 1] <= SKIPPED:
                    start -= 1
                while end < last and codes[end] <= SKIPPED:
                    end += 1
                dividers = int(end < last - 1 and codes[end] == DIVIDER)
                dividers += start > first and codes[start - 1] == DIVIDER
                _mark(marks, start, end, _judge(numbers, codes, uses, start, end, count, dividers))


@inner_kernel
def _judge(
    numbers: Ints, codes: Codes, uses: Indexes, first: int, last: int, count: int, dividers: int
) -> int:
    """Rate a repeated clause. A short one whose words are used freely is just what people say."""
    words, has_subject, is_formula = 0, False, dividers > 0
    for at in range(first, last):
        words += codes[at] <= STOP_WORD
        has_subject |= codes[at] == SUBJECT
        is_formula |= codes[at] == WORD and uses[numbers[at]] < _FREELY_USED * count
    is_dateline = dividers == 2 and not has_subject  # or a source, in brackets
    if words >= _LONG_CLAUSE or is_dateline:
        return _STOCK
    return _REPEATED if is_formula and not has_subject else 0


@lean_kernel
def _keep_stock(codes: Codes, bounds: Indexes, marks: Codes) -> None:
    """Mark as stock each run of repeats that is long, or is at the start or the end of its text."""
    for text in range(len(bounds)):
        first, last = bounds[text, 0], bounds[text, 1]
        words = own = 0
        for at in range(first, last):
            words += codes[at] <= STOP_WORD
            own += codes[at] <= SUBJECT and marks[at] == 0
        seen, run, start = 0, 0, first
        for at in range(first, last + 1):
            if at < last and own < _LEAST_CONTENT:
                marks[at] = 0
            elif at < last and (marks[at] or codes[at] > STOP_WORD):
                run += codes[at] <= STOP_WORD
            else:
                if run and (run >= _LONG_RUN or seen <= _SLACK or words - seen - run <= _SLACK):
                    _mark(marks, start, at, _STOCK)
                seen, run, start = seen + run + 1, 0, at + 1


@inner_kernel
def _mark(marks: Codes, first: int, last: int, mark: int) -> None:
    for at in range(first, last):
        marks[at] = max(marks[at], mark)


@inner_kernel
def _mixed(key: int, number: int) -> int:
    """Return the hash of some words and one more."""
    key = (key + number + 1) * _MULTIPLIER
    return key ^ key >> 29


@inner_kernel
def _count(table: Indexes, key: int, owner: int) -> int:
    """Add a text to those that have a key, unless `owner` is -1, and return the key's row.

    A row of the table is a key, and then its latest owner above its count.
    """
    mask = len(table) - 1
    slot = (key >> 8) & mask
    while table[slot, 1] and table[slot, 0] != key:
        slot = (slot + 1) & mask
    count = table[slot, 1] & _COUNT
    if owner >= 0 and (count == 0 or table[slot, 1] >> 32 != owner):
        table[slot, 0], table[slot, 1] = key, owner << 32 | count + 1
    return int(slot)
