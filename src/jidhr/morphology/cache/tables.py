"""The arrays of the word cache, as its kernels see them."""

from typing import NamedTuple

import numpy as np

from jidhr._native.kernel import as_int, inner_kernel
from jidhr.morphology.kernels.records import Table
from jidhr.text.characters import DAGGER_ALIF, FATHATAN, SUKUN
from jidhr.text.kernels.numbering import find_slot, word_key

# What is known of one word. Its root, lemma and stem lie between `bounds` in `terms`. If it is two
# words with no space between them, `head` and `tail` are their ids, and otherwise -1.
ROW = np.dtype(
    [
        ("bounds", "i4", 4),
        ("head", "i4"),
        ("tail", "i4"),
        ("word_class", "u1"),
        ("proclitic_length", "u1"),
        ("is_listed", "?"),
    ],
    align=True,
)
# The bits of a word's `roles`, which every token reads and so have a small array to themselves.
STOP_WORD, GLUED, SERVANT, FATHER, NAME_ENDING = (1 << n for n in range(5))

COUNT, FIXED_COUNT, MULTIPLIER = range(3)  # the items of `state`


class Tables(NamedTuple):
    """A hash table of words, and a row for each. The fixed words come first, commonest first."""

    slots: Table
    units: Table
    bounds: Table
    rows: Table
    roles: Table
    terms: Table
    state: Table


@inner_kernel
def fixed_id(units: Table, start: int, end: int, tables: Tables) -> int:
    """Return a word's id if every cache starts with it, or else -1."""
    multiplier = tables.state[MULTIPLIER]
    key = word_key(units, start, end, multiplier)
    at = find_slot(key, units, start, end, tables.slots, tables.units, tables.bounds, multiplier)
    number = as_int(tables.slots[at].number)
    return number - 1 if number <= tables.state[FIXED_COUNT] else -1


@inner_kernel
def write_bare(word: int, tables: Tables, out: Table, size: int) -> int:
    """Append a word without its vowels to `out`, and return its new size."""
    for unit in tables.units[tables.bounds[word] : tables.bounds[word + 1]]:
        if not (FATHATAN <= unit <= SUKUN or unit == DAGGER_ALIF):
            out[size], size = unit, size + 1
    return size
