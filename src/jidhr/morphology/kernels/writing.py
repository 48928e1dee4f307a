"""Spells out the root, the lemma or the stem of a reading."""

from typing import Any

import numpy as np

from jidhr._native import keys
from jidhr._native.kernel import as_int, inner_kernel, lean_kernel
from jidhr.lexicon import format as layout
from jidhr.lexicon.format import BEFORE_LETTERS, Takes, WordClass
from jidhr.morphology.kernels.records import (
    ALIF_CODE,
    FIRST_RADICAL,
    MAQSURA,
    TEH_MARBUTA,
    Lexicon,
    Table,
)
from jidhr.text.characters import DAGGER_ALIF, FATHATAN, SUKUN

ROOT, LEMMA, STEM = range(3)

_NEWLINE, _YEH_UNIT, _TEH_MARBUTA_UNIT = map(ord, "\nية")
_LAST_ARABIC = 0x8FF
_LETTER_UNITS = np.array([ord(letter) for letter in " " + layout.LETTERS], np.int32)
_HAMZA_UNITS = np.array([ord(letter) for letter in layout.HAMZAS], np.int32)
_ROOT_SPELLING = layout.pack("ءءءء")[1]


@inner_kernel
def _write_packed(key: int, spelling: int, radicals: int, out: Table, size: int) -> int:
    """Append the letters of a packed stem to `out`, and return its new size."""
    end, seats = size + keys.key_length(key), spelling >> 1
    for at in range(end - 1, size - 1, -1):
        code, key = keys.last_letter(key), keys.without_last_letter(key)
        if code >= FIRST_RADICAL:
            code = keys.letter_at(radicals, FIRST_RADICAL + 2 - code)
        if code == ALIF_CODE:
            out[at], seats = _HAMZA_UNITS[keys.last_seat(seats)], keys.without_last_seat(seats)
        else:
            out[at] = _LETTER_UNITS[code]
    if spelling & 1:
        out[end - 1] = BEFORE_LETTERS + (MAQSURA if out[end - 1] == _YEH_UNIT else TEH_MARBUTA)
    return end


@inner_kernel
def write_reading(
    part: int, reading: Any, units: Table, lexicon: Lexicon, out: Table, size: int
) -> int:
    """Append a reading's ROOT, LEMMA or STEM to `out`, and return its new size."""
    if reading.entry < 0:  # An unknown word is its own lemma and stem, less its proclitic.
        letters, is_arabic = 0, BEFORE_LETTERS <= units[0] <= _LAST_ARABIC
        for unit in units[: len(units) if part != ROOT and is_arabic else 0]:
            if not (FATHATAN <= unit <= SUKUN or unit == DAGGER_ALIF):
                out[size] = unit
                size, letters = size + (letters >= reading.start), letters + 1
        return size
    entry, ending = lexicon.entries[reading.entry], lexicon.affixes[reading.ending]
    lexeme, stem_length = lexicon.lexemes[entry.lexeme], lexicon.forms[entry.form].stem_length
    is_nisba = ending.needs == Takes.NISBA.value
    if part == ROOT:
        key, spelling = as_int(lexeme.root), as_int(_ROOT_SPELLING)
    elif is_nisba or (part == STEM and stem_length > 0):
        key, spelling = reading.key, as_int(entry.spelling)
    else:
        key, spelling = as_int(lexeme.lemma), as_int(lexeme.spelling)
    end = _write_packed(key, spelling, as_int(reading.radicals), out, size)
    if part != ROOT and is_nisba:
        end -= ending.restored_length - 1
        out[end - 1] = _YEH_UNIT
    elif part == STEM and stem_length > 0:
        end = min(end, size + stem_length)
    elif part == STEM and end - size > 3 and reading.word_class != WordClass.NAME.value:
        end -= out[end - 1] == _TEH_MARBUTA_UNIT
    return end


@lean_kernel
def write_part(
    units: Table,
    starts: Table,
    ends: Table,
    part: int,
    tables: Table,
    readings: Table,
    out: Table,
    bounds: Table,
) -> int:
    """Write the ROOT, LEMMA or STEM of each reading as a line of `out`, and return its size."""
    size = bounds[0] = as_int(0)
    for number in range(len(readings)):
        reading = readings[number]
        word = units[starts[reading.word] : ends[reading.word]]
        size = write_reading(part, reading, word, tables[0], out, size) + 1
        out[size - 1], bounds[number + 1] = _NEWLINE, size
    return size
