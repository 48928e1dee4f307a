"""The hash table that gives each distinct word an id."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jidhr._native.kernel import inner_kernel, kernel, prefetch
from jidhr.text.kernels import Ints, Units

Slots = NDArray[Any]

SLOT = np.dtype([("key", "i8"), ("number", "i4")])  # `number` is a word's id plus one, or 0

_BEFORE_LETTERS = ord("ء") - 1
_SHORT_WORD = 9
_LOOK_AHEAD = 64  # how many words' slots are fetched from memory together


@inner_kernel
def word_key(units: Units, start: int, end: int, multiplier: int) -> int:
    """Return a short word's letters as a positive number, or any other word's hash, negative."""
    packed, beyond = end - start, 0
    if packed == 1:
        return int(units[start]) + 1
    if 0 < packed <= _SHORT_WORD:
        for offset in range(_SHORT_WORD):  # Repeating the last letter saves guessing where it ends.
            letter = (
                units[np.uint64(start + offset if start + offset < end else end - 1)]
                - _BEFORE_LETTERS
            )
            packed, beyond = packed << 6 | letter, beyond | letter
        if beyond >> 6 == 0:  # They are all Arabic letters or vowels.
            return packed
    for at in range(np.uint64(start), np.uint64(end)):
        packed = (packed ^ packed >> 32) * multiplier + units[at]
    return packed | -1 << 63


@inner_kernel
def home_slot(key: int, multiplier: int, slots: Slots) -> int:
    """Return the slot at which to start looking for a key."""
    return (key ^ key >> 29) * multiplier >> 32 & len(slots) - 1


@inner_kernel
def _is_same(units: Units, start: int, end: int, known: Units, other: int, other_end: int) -> bool:
    if end - start != other_end - other:
        return False
    for offset in range(end - start):  # noqa: SIM110, since numba has no generators
        if units[start + offset] != known[other + offset]:
            return False
    return True


@inner_kernel
def find_slot(
    key: int,
    units: Units,
    start: int,
    end: int,
    slots: Slots,
    known: Units,
    bounds: Ints,
    multiplier: int,
) -> int:
    """Return a word's slot, or the empty one where it belongs.

    Where a key is only a hash the letters are compared, so two words are never confused.
    """
    at = home_slot(key, multiplier, slots)
    while slots[at].number:
        if slots[at].key == key:
            other = slots[at].number
            if key >= 0 or _is_same(units, start, end, known, bounds[other - 1], bounds[other]):
                break
        at = (at + 1) & (len(slots) - 1)
    return at


@inner_kernel
def append_word(units: Units, start: int, end: int, known: Units, bounds: Ints, count: int) -> int:
    """Copy a word after the `count` that are known, and return the new count."""
    for offset in range(end - start):
        known[bounds[count] + offset] = units[start + offset]
    bounds[count + 1] = bounds[count] + end - start
    return count + 1


@kernel
def number_words(
    units: Units,
    starts: Ints,
    ends: Ints,
    slots: Slots,
    known: Units,
    bounds: Ints,
    count: int,
    multiplier: int,
    adds: bool,
) -> tuple[Ints, int]:
    """Look each word up in a hash table of `count` words. Return their ids, and the new count.

    A word that is not there is added if `adds`, and otherwise gets the id -1.
    """
    ids, keys = np.empty(len(starts), np.int32), np.empty(_LOOK_AHEAD, np.int64)
    for first in range(0, len(starts), _LOOK_AHEAD):
        stop = min(first + _LOOK_AHEAD, len(starts))
        for word in range(first, stop):
            keys[word - first] = word_key(units, starts[word], ends[word], multiplier)
            prefetch(slots, home_slot(keys[word - first], multiplier, slots))
        for word in range(first, stop):
            key, start, end = keys[word - first], starts[word], ends[word]
            slot = slots[find_slot(key, units, start, end, slots, known, bounds, multiplier)]
            if adds and not slot.number:
                count = append_word(units, start, end, known, bounds, count)
                slot.key, slot.number = key, count
            ids[word] = slot.number - 1
    return ids, count
