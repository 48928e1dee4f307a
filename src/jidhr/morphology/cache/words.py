"""`WordCache`, and the one that the process shares."""

import os
import threading
from codecs import utf_32_le_decode, utf_32_le_encode
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from jidhr._native.kept import kept_arrays
from jidhr.lexicon.loading import fingerprint, load_lexicon
from jidhr.morphology.cache import kernels
from jidhr.morphology.cache.fixed import fill_with_fixed_words, used_parts
from jidhr.morphology.cache.tables import ROW, Tables
from jidhr.text import VOWELLED, Words, WordTable
from jidhr.text.kernels import Ints
from jidhr.text.kernels.numbering import SLOT, number_words
from jidhr.text.words import HASH_MULTIPLIER

MOST_WORDS = 680_000
_UNITS_A_WORD = 10
_LONGEST_LINE = 1 << 16


def _empty_tables(words: int, units: int) -> Tables:
    """Return tables for so many words and letters. The system gives memory only as it is used."""
    return Tables(
        slots=np.zeros(1 << (words * 3 // 2).bit_length(), SLOT),
        units=np.empty(units, np.uint32),
        bounds=np.zeros(words + 1, np.int32),
        rows=np.zeros(words, ROW),
        roles=np.zeros(words, np.uint8),
        terms=np.empty(4 * (units + kernels.TERM_GROWTH * words), np.uint32),
        state=np.array([0, 0, HASH_MULTIPLIER]),
    )


def _fixed_parts() -> list[NDArray[Any]]:
    def analyse() -> list[NDArray[Any]]:
        tables = _empty_tables(MOST_WORDS, MOST_WORDS * _UNITS_A_WORD)
        fill_with_fixed_words(tables)
        return used_parts(tables)

    return kept_arrays(kernels.remember, fingerprint(), analyse)


class WordCache:
    """Words, each with an id and a row. It only grows, so what it has given out stays true.

    Hold `lock` to change it or a column of it. It has room for `extra` too, however long that is.
    """

    def __init__(self, extra: Words | None = None) -> None:
        words, units = (0, 0) if extra is None else (len(extra), int(extra.lengths.sum()))
        self.tables = tables = _empty_tables(MOST_WORDS + words, MOST_WORDS * _UNITS_A_WORD + units)
        self.arrays, self.rows, self.lock = tuple(tables), tables.rows, threading.RLock()
        self.lexicon, self.line = load_lexicon(), memoryview(bytearray(4 * _LONGEST_LINE))
        self._columns: dict[str, NDArray[Any]] = {}
        parts = _fixed_parts()
        for table, part in zip(tables[1:], parts, strict=False):
            table[: len(part)] = part
        tables.state[:2] = count = len(parts[2])
        # The hash is this process's secret, so the slots cannot be kept with the rest.
        starts, ends = tables.bounds[:count], tables.bounds[1 : count + 1]
        number_words(tables.units, starts, ends, *tables[:3], 0, HASH_MULTIPLIER, True)

    @cached_property
    def write_line(self) -> Callable[[bytes, int, bool], int]:
        """`kernels.line_of_text`, for this cache and its `line`. Hold `lock` while using either."""
        from jidhr._native.compiler import bound

        given = VOWELLED, self.arrays, self.lexicon, np.frombuffer(self.line, np.uint32)
        return bound(kernels.line_of_text, *given, later=(b"", 0, True))

    def add(self, words: Words) -> Ints | None:
        """Return each word's id, analysing those that are new; or None if there is no room."""
        with self.lock:
            ids = kernels.remember(words.units, words.starts, words.ends, self.arrays, self.lexicon)
        return ids if len(ids) == len(words.starts) else None

    def written(self, ids: Ints) -> Words:
        """Return the words that have these ids, packed, or a caller might copy all the cache's."""
        starts, ends = self.tables.bounds[ids], self.tables.bounds[ids + 1]
        return Words(self.tables.units, starts, ends).packed()

    def terms(self, ids: Ints, part: int) -> Words:
        """Return each word's ROOT, LEMMA or STEM, or the bare word if it has none."""
        units, starts = kernels.write_terms(ids, part, self.arrays)
        return Words(units, starts[:-1], starts[1:] - 1)

    def strings(self, ids: Ints, part: int) -> NDArray[np.object_]:
        """Return the same as `terms`, as strings. Each word's is made once."""
        with self.lock:
            strings, is_made = (
                self.column(f"strings {part}", object),
                self.column(f"made {part}", bool),
            )
            new = kernels.claim(ids, is_made)
            try:
                strings[new] = self.terms(new, part).tolist()
            except BaseException:  # such as Ctrl-C, after which the cache is used again
                is_made[new] = False
                raise
        return strings.take(ids)

    def distinct(self, ids: Ints) -> tuple[Ints, Ints]:
        """Return the distinct ids in the order in which they come, and each id's place in that."""
        with self.lock:
            return kernels.first_seen(ids, self.column("places", np.int32))

    def column(self, name: str, dtype: DTypeLike) -> NDArray[Any]:
        """Return an array with an item for each id, zero at first, for what a job derives."""
        if name not in self._columns:
            self._columns.setdefault(name, np.zeros(len(self.rows), dtype))
        return self._columns[name]


_shared = cache(WordCache)
if hasattr(os, "register_at_fork"):  # Another thread may hold the lock, and it is not copied.
    os.register_at_fork(after_in_child=_shared.cache_clear)


def forget() -> None:
    """Start again from the fixed words."""
    _shared.cache_clear()


def remembered(words: Words) -> tuple[WordCache, Ints]:
    """Return a cache that has all of some VOWELLED words, and their ids in it."""
    if len(words.starts) > MOST_WORDS // 4:
        table = WordTable()
        places = table.add(words)
        found, ids = _remembered(table.words)
        return found, ids[places]
    return _remembered(words)


def _remembered(words: Words) -> tuple[WordCache, Ints]:
    for _ in range(2):
        found = _shared()
        if (ids := found.add(words)) is not None:
            return found, ids
        forget()
    found = WordCache(extra=words)  # too large to keep
    ids = found.add(words)
    assert ids is not None
    return found, ids


def line_of(text: str, part: int, drops_stop_words: bool) -> str | None:
    """Return a short text's terms, each with a space after it, or None if there is no room."""
    found, units = _shared(), utf_32_le_encode(text, "surrogatepass")[0]
    with found.lock:
        size = found.write_line(units, part, drops_stop_words)
        return None if size < 0 else utf_32_le_decode(found.line[: 4 * size], "surrogatepass")[0]
