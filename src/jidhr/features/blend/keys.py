"""Numbers the features that are known by a key: a word's spelling, a run of letters, a pair."""

from typing import Any

import numpy as np

from jidhr._native.kernel import inner_kernel, kernel, prefetch
from jidhr.features.rows import Bounds, Ints
from jidhr.text.kernels.numbering import SLOT, Slots, home_slot
from jidhr.text.words import HASH_MULTIPLIER, grown

_AT_A_TIME = 1 << 15
_LOOK_AHEAD = 16


@inner_kernel
def slot_of(key: int, slots: Slots, multiplier: int) -> int:
    """Return a key's slot, or the empty one where it belongs."""
    at = home_slot(key, multiplier, slots)
    while slots[np.uint64(at)].key != key and slots[np.uint64(at)].number:
        at = (at + 1) & (len(slots) - 1)
    return at


@kernel
def number_keys(
    keys: Bounds, slots: Slots, multiplier: int, known: Bounds, count: int
) -> tuple[Ints, int]:
    """Return each key's number or 0, and the new count. New keys are added if `known` has room."""
    numbers = np.zeros(len(keys), np.int32)
    for at in range(len(keys)):
        prefetch(slots, home_slot(keys[min(at + _LOOK_AHEAD, len(keys) - 1)], multiplier, slots))
        if keys[at]:
            slot = slots[slot_of(keys[at], slots, multiplier)]
            if count < len(known) and not slot.number:
                known[count], count = keys[at], count + 1
                slot.key, slot.number = keys[at], count
            numbers[at] = slot.number
    return numbers, count


class KeyTable:
    """Distinct keys, numbered from 1 in the order in which they came. The key 0 is never kept."""

    def __init__(self, keys: Bounds | None = None) -> None:
        self._keys, self._count = np.empty(0, np.int64), 0
        self.slots = np.zeros(2, SLOT)
        if keys is not None:
            self._add(keys)

    def __len__(self) -> int:
        return self._count

    def __reduce__(self) -> tuple[Any, ...]:
        return KeyTable, (self.keys,)

    @property
    def keys(self) -> Bounds:
        """The keys so far, in order."""
        return self._keys[: self._count]

    def add(self, keys: Bounds) -> Ints:
        """Return each key's number, giving new numbers to new keys."""
        starts = range(0, len(keys) + 1, _AT_A_TIME)  # Most repeat, and need no room.
        return np.concatenate([self._add(keys[start : start + _AT_A_TIME]) for start in starts])

    def find(self, keys: Bounds) -> Ints:
        """Return each key's number, or 0."""
        return number_keys(keys, self.slots, HASH_MULTIPLIER, self._keys[:0], 0)[0]

    def _add(self, keys: Bounds) -> Ints:
        room = self._count + len(keys)
        self._keys = grown(self._keys, room)
        if 3 * room >= 2 * len(self.slots):
            self.slots = np.zeros(2 << room.bit_length(), SLOT)
            number_keys(self.keys, self.slots, HASH_MULTIPLIER, self._keys, 0)
        table = self.slots, HASH_MULTIPLIER, self._keys, self._count
        numbers, self._count = number_keys(keys, *table)
        return numbers
