"""The word cache's loops: analyse the words that are new, and pick out and write terms."""

from typing import Any

import numpy as np

from jidhr._native.kernel import as_int, inner_kernel, kernel, lean_kernel, prefetch
from jidhr.lexicon.format import LONGEST_STEM, WordClass
from jidhr.morphology.cache.gluing import find_parts
from jidhr.morphology.cache.tables import (
    COUNT,
    FIXED_COUNT,
    GLUED,
    MULTIPLIER,
    STOP_WORD,
    Tables,
    fixed_id,
    write_bare,
)
from jidhr.morphology.kernels.reading import SPARE_BYTES, read_word
from jidhr.morphology.kernels.records import MOST_CUTS, READING, Lexicon, Table
from jidhr.morphology.kernels.writing import ROOT, STEM, write_reading
from jidhr.text.characters import Kind
from jidhr.text.kernels.normalizing import total_length
from jidhr.text.kernels.numbering import number_words
from jidhr.text.kernels.splitting import TOKEN_RULES, split

Arrays = tuple[Table, ...]  # the fields of Tables: numba is handed a plain tuple more quickly

TERM_GROWTH = LONGEST_STEM + 2  # how much longer than its word a term may be
FULL = -1

_SPACE = ord(" ")
_FIRST_ARABIC, _LAST_ARABIC = ord("ء"), 0x8FF


@inner_kernel
def _study(word: int, readings: Table, spare: Table, tables: Tables, lexicon: Lexicon) -> None:
    """Fill in a word's row, and write its terms after those of the word before it."""
    row, units = tables.rows[word], tables.units[tables.bounds[word] : tables.bounds[word + 1]]
    size = as_int(tables.rows[word - 1].bounds[-1] if word else 0)
    row.bounds[:], row.head, row.tail = size, -1, -1
    row.word_class, row.proclitic_length, row.is_listed = WordClass.UNKNOWN.value, 0, False
    if not (len(units) and _FIRST_ARABIC <= units[0] <= _LAST_ARABIC):
        return
    read_word(units, readings[:1], readings[1:], spare, lexicon)
    best = readings[0]
    row.word_class, row.proclitic_length = best.word_class, best.start
    row.is_listed = best.entry >= 0
    for part in range(ROOT, STEM + 1):
        size = row.bounds[part + 1] = write_reading(part, best, units, lexicon, tables.terms, size)
    letters = tables.terms[size : write_bare(word, tables, tables.terms, size)]  # in spare room
    rank = word if len(letters) == len(units) else fixed_id(letters, 0, len(letters), tables)
    if 0 <= rank != word:
        bare = tables.rows[rank]
        tables.roles[word], row.head, row.tail = tables.roles[rank], bare.head, bare.tail
    else:
        find_parts(letters, word, row, tables)


@kernel
def remember(units: Table, starts: Table, ends: Table, arrays: Arrays, lexicon: Table) -> Table:
    """Return the ids of words, after analysing the new ones; or no ids if they might not fit.

    The first words that a cache is given are its fixed ones.
    """
    tables = Tables(*arrays)
    known, length = tables.state[COUNT], total_length(starts, ends)
    written = tables.rows[known - 1].bounds[-1] if known else 0
    if (
        known + len(starts) > len(tables.rows)
        or tables.bounds[known] + length > len(tables.units)
        or written + 4 * (length + TERM_GROWTH * len(starts)) > len(tables.terms)
    ):
        return np.empty(0, np.int32)
    table = tables.slots, tables.units, tables.bounds
    ids, count = number_words(units, starts, ends, *table, known, tables.state[MULTIPLIER], True)
    if count > known:
        tables.state[COUNT] = count
        tables.state[FIXED_COUNT] = tables.state[FIXED_COUNT] or count
        readings, spare = np.empty(1 + MOST_CUTS, READING), np.empty(SPARE_BYTES, np.uint8)
        _study_all(known, count, readings, spare, tables, lexicon)
    return ids


@lean_kernel
def _study_all(
    first: int, stop: int, readings: Table, spare: Table, tables: Tables, lexicon: Table
) -> None:
    for word in range(first, stop):
        _study(word, readings, spare, tables, lexicon[0])


@inner_kernel
def _append_parts(word: int, tables: Tables, dropped_roles: int, out: Table, count: int) -> int:
    """Append a word to `out`, or its parts if it is glued. Return the new count."""
    while tables.roles[np.uint64(word)] & GLUED:
        out[count] = head = tables.rows[word].head
        count, word = count + (not tables.roles[head] & dropped_roles), tables.rows[word].tail
    out[np.uint64(count)] = word
    return count + (not tables.roles[np.uint64(word)] & dropped_roles)


@inner_kernel
def _most_parts(ids: Table, tables: Tables) -> int:
    count = len(ids)
    for word in ids:
        while tables.roles[np.uint64(word)] & GLUED:
            count, word = count + 1, tables.rows[word].tail
    return count


@kernel
def unglued(ids: Table, stays_whole: Table, arrays: Arrays) -> tuple[Table, Table]:
    """Return the words with each glued one in its parts, and the token that each came from."""
    tables = Tables(*arrays)
    parts = np.empty(_most_parts(ids, tables), np.int32)
    owners = np.empty(len(parts), np.int32)
    count = _fill_parts(ids, stays_whole, tables, parts, owners)
    return parts[:count], owners[:count]


@inner_kernel
def _fill_parts(ids: Table, stays_whole: Table, tables: Tables, parts: Table, owners: Table) -> int:
    count = as_int(0)
    for token in range(len(ids)):
        parts[count], stop = ids[token], count + 1
        if not stays_whole[token]:
            stop = _append_parts(as_int(ids[token]), tables, as_int(0), parts, count)
        while count < stop:
            owners[count], count = token, count + 1
    return count


@kernel
def term_words(
    ids: Table, kinds: Table, bounds: Table, arrays: Arrays, drops_stop_words: bool
) -> Table:
    """Return the words and numbers that give terms, and move the texts' `bounds` to match."""
    tables = Tables(*arrays)
    kept = np.empty(_most_parts(ids, tables), np.int32)
    return kept[: _fill_words(ids, kinds, bounds, tables, STOP_WORD * drops_stop_words, kept)]


@inner_kernel
def _fill_words(
    ids: Table, kinds: Table, bounds: Table, tables: Tables, dropped_roles: int, kept: Table
) -> int:
    count = start = as_int(0)
    for text in range(1, len(bounds)):
        for token in range(np.uint64(start), np.uint64(bounds[text])):
            stop = _append_parts(as_int(ids[token]), tables, dropped_roles, kept, count)
            count = stop if kinds[token] <= Kind.NUMBER else count
        start, bounds[text] = bounds[text], count
    return count


@kernel
def write_terms(ids: Table, part: int, arrays: Arrays) -> tuple[Table, Table]:
    """Return each word's ROOT, LEMMA or STEM with a space after it, and where each begins.

    A word that has none stands for itself.
    """
    tables, room = Tables(*arrays), 0
    for word in ids:
        row = tables.rows[word]
        prefetch(tables.terms, row.bounds[part])
        length = row.bounds[part + 1] - row.bounds[part]
        room += 1 + (length or tables.bounds[word + 1] - tables.bounds[word])
    out, starts = np.empty(room, np.uint32), np.empty(len(ids) + 1, np.int32)
    return out[: _fill_terms(ids, part, tables, out, starts)], starts


@inner_kernel
def _fill_terms(ids: Table, part: int, tables: Tables, out: Table, starts: Table) -> int:
    size = starts[0] = as_int(0)
    for number, word in enumerate(ids):
        row = tables.rows[word]
        for at in range(row.bounds[part], row.bounds[part + 1]):
            out[size], size = tables.terms[at], size + 1
        if size == starts[number]:
            size = write_bare(as_int(word), tables, out, size)
        out[size], size = _SPACE, size + 1
        starts[number + 1] = size
    return size


@kernel
def line_of_text(
    alphabet: Table,
    arrays: Arrays,
    lexicon: Table,
    out: Table,
    text: Any,
    part: int,
    drops_stop_words: bool,
) -> int:
    """Do all of the above for one text in UTF-32, since each call from Python costs as much again.

    Write its terms to `out` and return their size, or FULL if that or the cache lacks room.
    """
    units, tokens, count = split(
        np.frombuffer(text, np.uint32), alphabet, as_int(0), as_int(TOKEN_RULES)
    )
    ids = remember(units, tokens[0][:count], tokens[1][:count], arrays, lexicon)
    if len(ids) < count:
        return FULL
    bounds = np.array([0, count])
    words = term_words(ids, tokens[2][:count], bounds, arrays, drops_stop_words)
    line, _ = write_terms(words, part, arrays)
    if len(line) > len(out):
        return FULL
    for at in range(len(line)):
        out[at] = line[at]
    return len(line)


@kernel
def first_seen(ids: Table, numbers: Table) -> tuple[Table, Table]:
    """Return the distinct ids, and each id's place among them. `numbers` is left all zero."""
    distinct, places, count = np.empty_like(ids), np.empty_like(ids), 0
    for at, word in enumerate(ids):
        if not numbers[word]:
            distinct[count], count = word, count + 1
            numbers[word] = count
        places[at] = numbers[word] - 1
    for word in distinct[:count]:
        numbers[word] = 0
    return distinct[:count], places


@kernel
def claim(ids: Table, is_taken: Table) -> Table:
    """Return each id that was not yet taken, once, and take it."""
    new, count = np.empty_like(ids), 0
    for word in ids:
        new[count] = word
        count += not is_taken[word]
        is_taken[word] = True
    return new[:count]
