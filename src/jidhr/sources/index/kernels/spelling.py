"""Finds the words that are a few keystrokes from a typed one."""

import numpy as np

from jidhr._native.kernel import as_int, inner_kernel, kernel
from jidhr.sources.index.kernels.layout import Array

_LETTER_BITS = 56
_LETTERS = (1 << _LETTER_BITS) - 1


@kernel
def outline_words(units: Array, starts: Array, ends: Array) -> Array:
    """Return for each word its length, above a bit for each letter that it has."""
    outlines = np.empty(len(starts), np.int64)
    for word in range(len(starts)):
        outline = min(as_int(ends[word] - starts[word]), 127) << _LETTER_BITS
        for at in range(starts[word], ends[word]):
            outline |= 1 << units[at] % _LETTER_BITS
        outlines[word] = outline
    return outlines


@inner_kernel
def _has_few_bits(bits: int, most: int) -> bool:
    bits &= bits - 1
    return (bits & (bits - 1) if most > 1 else bits) == 0


@kernel
def near_outlines(outlines: Array, outline: int, most: int) -> Array:
    """Return which words may, by their outlines, be within `most` edits, one or two."""
    found = np.empty(len(outlines), np.bool_)
    for word in range(len(outlines)):
        other = outlines[word]
        found[word] = (
            (abs((other >> _LETTER_BITS) - (outline >> _LETTER_BITS)) <= most)
            & _has_few_bits(other & ~outline & _LETTERS, most)
            & _has_few_bits(outline & ~other & _LETTERS, most)
        )
    return found


@kernel
def count_edits(typed: Array, units: Array, starts: Array, ends: Array) -> Array:
    """Return how many letters must be added, dropped, changed or swapped to make each word."""
    edits = np.empty(len(starts), np.int64)
    rows = np.empty((3, len(typed) + 1), np.int64)
    for word in range(len(starts)):
        start, length = starts[word], ends[word] - starts[word]
        for column in range(len(typed) + 1):
            rows[0, column] = column
        for row in range(1, length + 1):
            this, last, before = row % 3, (row + 2) % 3, (row + 1) % 3
            letter = units[start + row - 1]
            rows[this, 0] = row
            for column in range(1, len(typed) + 1):
                least = min(rows[last, column], rows[this, column - 1]) + 1
                least = min(least, rows[last, column - 1] + (letter != typed[column - 1]))
                if (
                    min(row, column) > 1
                    and letter == typed[column - 2]
                    and units[start + row - 2] == typed[column - 1]
                ):
                    least = min(least, rows[before, column - 2] + 1)
                rows[this, column] = least
        edits[word] = rows[length % 3, len(typed)]
    return edits
