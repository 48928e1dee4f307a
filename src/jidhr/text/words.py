"""Lists of words held as arrays, and the table that gives each distinct word an id."""

import secrets
from codecs import utf_32_le_decode, utf_32_le_encode  # thrice as quick as by name, on a word
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jidhr.text.alphabets import PLAIN, Alphabet
from jidhr.text.kernels import Ints, Units
from jidhr.text.kernels.normalizing import are_arabic, respell, total_length
from jidhr.text.kernels.numbering import SLOT, number_words

# Ids do not depend on the hash, and a secret one keeps crafted text from making it collide.
HASH_MULTIPLIER = secrets.randbits(62) | 1 << 62 | 1
_AS_THEY_ARE = PLAIN[:0]


def to_units(text: str) -> Units:
    """Return the code points of `text`, so that an index into one is an index into the other."""
    return np.frombuffer(utf_32_le_encode(text, "surrogatepass")[0], np.uint32)


def to_text(units: Units) -> str:
    """Return the string of these code points."""
    return utf_32_le_decode(units.data, "surrogatepass", True)[0]


@dataclass(slots=True)
class Words:
    """A list of words: word `i` is `units[starts[i]:ends[i]]`. It holds no line break."""

    units: Units
    starts: Ints
    ends: Ints

    @classmethod
    def of(cls, words: Sequence[str]) -> "Words":
        """Return these words, spelled as they are given."""
        return cls.from_lines("\n".join([*words, ""]))

    @classmethod
    def from_lines(cls, lines: str) -> "Words":
        """Return the words of a text in which a line break ends each one."""
        units = to_units(lines).copy()
        bounds = np.flatnonzero(np.append(True, units == ord("\n"))).astype(np.int32)
        return cls(units, bounds[:-1], bounds[1:] - 1)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, which: slice | NDArray[Any]) -> "Words":
        return Words(self.units, self.starts[which], self.ends[which])

    @property
    def lengths(self) -> Ints:
        """The length of each word."""
        return self.ends - self.starts

    @property
    def is_arabic(self) -> NDArray[np.bool_]:
        """Which words are in Arabic script."""
        return are_arabic(self.units, self.starts, self.ends, PLAIN)

    def replaced(self, which: NDArray[Any], others: "Words") -> "Words":
        """Return these words, with `others` in the places that a mask or some indexes pick."""
        starts, ends = self.starts.copy(), self.ends.copy()
        starts[which], ends[which] = others.starts + len(self.units), others.ends + len(self.units)
        return Words(np.concatenate((self.units, others.units)), starts, ends)

    def respelled(self, alphabet: Alphabet) -> "Words":
        """Return the words in a narrower alphabet: VOWELLED ones in BARE or KEYS, for example."""
        return Words(*respell(self.units, self.starts, self.ends, alphabet))

    def packed(self) -> "Words":
        """Return a copy whose units are just the words, in order, with a line break after each."""
        return self.respelled(_AS_THEY_ARE)

    def lines(self) -> str:
        """Return one string in which a line break ends each word."""
        return to_text(self.packed().units)

    def joined(self, bounds: NDArray[np.intp]) -> list[str]:
        """Return the words between each two bounds, joined by spaces.

        The words must be packed. What stands between them is overwritten.
        """
        self.units[self.ends] = ord(" ")
        text, offsets = to_text(self.units), np.append(self.starts, len(self.units))[bounds]
        return [text[start : end - 1] if end else "" for start, end in pairwise(offsets.tolist())]

    def tolist(self) -> list[str]:
        """Return the words as strings."""
        return self.lines().split("\n")[:-1]


class WordTable:
    """Distinct words, numbered in the order in which they were first added.

    Many threads may `find` in one table, but none while another calls `add`.
    """

    def __init__(self, words: Words | None = None) -> None:
        self._count = 0
        self._slots = np.zeros(2, SLOT)
        self._units = np.empty(0, np.uint32)
        self._bounds = np.zeros(1, np.int32)
        if words is not None:
            self.add(words)

    def __len__(self) -> int:
        return self._count

    def __reduce__(self) -> tuple[Any, ...]:
        return _table_of_lines, (self.words.lines(),)

    @property
    def words(self) -> Words:
        """The words so far, in the order of their ids."""
        return Words(self._units, self._bounds[: self._count], self._bounds[1 : self._count + 1])

    @property
    def arrays(self) -> tuple[NDArray[Any], Units, Ints]:
        """The slots, units and bounds in which a kernel finds words."""
        return self._slots, self._units, self._bounds

    def add(self, words: Words) -> Ints:
        """Return each word's id, giving new ids to new words."""
        self._make_room(words)
        return self._number(words, adds=True)

    def find(self, words: Words) -> Ints:
        """Return each word's id, or -1 for a word that is not in the table."""
        return self._number(words, adds=False)

    def _number(self, words: Words, *, adds: bool) -> Ints:
        table = self._slots, self._units, self._bounds, self._count, HASH_MULTIPLIER
        ids, self._count = number_words(words.units, words.starts, words.ends, *table, adds)
        return ids

    def _make_room(self, words: Words) -> None:
        """Grow until all of `words` would fit, with the slots at most two thirds full."""
        units = int(self._bounds[self._count]) + total_length(words.starts, words.ends)
        count = self._count + len(words)
        self._units, self._bounds = grown(self._units, units), grown(self._bounds, count + 1)
        if 3 * count >= 2 * len(self._slots):
            known = self.words
            self._slots, self._count = np.zeros(2 << count.bit_length(), SLOT), 0
            self._number(known, adds=True)


def grown(array: NDArray[Any], size: int) -> NDArray[Any]:
    """Return `array` if it has `size` items, or else a copy with room for twice as many."""
    if size <= len(array):
        return array
    larger = np.empty(2 * size, array.dtype)
    larger[: len(array)] = array
    return larger


def _table_of_lines(lines: str) -> WordTable:
    return WordTable(Words.from_lines(lines))
