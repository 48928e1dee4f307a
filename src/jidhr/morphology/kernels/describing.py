"""Makes whole readings: one for each vowelled lemma, tag and features that a reading stands for."""

from typing import Any

import numpy as np

from jidhr._native.kernel import as_int, inner_kernel, lean_kernel, prefetch
from jidhr.lexicon import format as layout
from jidhr.lexicon.format import IMPOSSIBLE, Takes
from jidhr.lexicon.grammar import UPOS, feature_code, feature_mask
from jidhr.morphology.kernels.records import Lexicon, Table
from jidhr.morphology.kernels.vowels import vowel_slip
from jidhr.morphology.kernels.writing import LEMMA, write_reading

# What a whole reading adds to the `reading` that it came from.
WHOLE = np.dtype(
    [
        ("lemma_marks", "i8"),
        ("score", "f4"),
        ("reading", "i4"),
        ("pattern", "u2"),
        ("features", "u2"),
        ("upos", "u1"),
        ("is_dialect", "?"),
    ],
    align=True,
)

_ADJ, _PROPN = UPOS.index("ADJ"), UPOS.index("PROPN")
_DEFINITE = feature_mask("Definite")
_INDEFINITE, _CONSTRUCT = feature_code(Definite="Ind"), feature_code(Definite="Cons")
_LOW_BITS = 0x5555  # of each feature in a code
_MARK_UNITS = np.array([ord(mark) for mark in layout.MARKS], np.int32)
_NEWLINE, _SHADDA = map(ord, "\n\N{ARABIC SHADDA}")
_NISBA_MARKS = layout.MARKS.index("\N{ARABIC KASRA}") | layout.SHADDA_MARK << 4


@inner_kernel
def _overruled(features: int, others: int) -> int:
    """Return a code of features, with the value of each feature that `others` has."""
    return features & ~(((others | others >> 1) & _LOW_BITS) * 3) | others


@inner_kernel
def _make_room(score: float, best: Table) -> int:
    """Return the place for a score among the best so far, or -1 if it is not good enough."""
    at = len(best) - 1
    if score <= best[at].score:
        return -1
    while at > 0 and score > best[at - 1].score:
        best[at] = best[at - 1]
        at -= 1
    best[at].score = score
    return at


@inner_kernel
def _variant_score(reading: Any, variant: Any, lexicon: Lexicon, details: Any) -> float:
    score = -float(variant.penalty) / layout.PENALTY_STEPS
    if reading.vowels:
        allowed = details.descriptions[variant.description].vowels
        form = lexicon.forms[lexicon.entries[reading.entry].form]
        needs = lexicon.affixes[reading.proclitic].needs | lexicon.affixes[reading.ending].needs
        score += lexicon.model.slip_scores[vowel_slip(reading.vowels, allowed, form, needs)]
    return score


@inner_kernel
def _describe(whole: Any, reading: Any, description: Any, lexicon: Lexicon) -> None:
    """Give a whole reading what its stem and its affixes say of it."""
    proclitic, ending = lexicon.affixes[reading.proclitic], lexicon.affixes[reading.ending]
    whole.lemma_marks, whole.pattern = description.lemma_marks, description.pattern
    whole.upos, features = description.upos, as_int(description.features)
    whole.is_dialect = description.is_dialect | proclitic.is_dialect | ending.is_dialect
    if ending.needs == Takes.NISBA.value:
        whole.upos, features = _ADJ, _INDEFINITE
        if lexicon.lexemes[lexicon.entries[reading.entry].lexeme].lemma != reading.key:
            whole.lemma_marks = 0  # The nisba of a plural does not have its singular's vowels.
    elif ending.needs & Takes.PRONOUN.value and features & _DEFINITE:
        features = _overruled(features, as_int(_CONSTRUCT))
    whole.features = _overruled(features, as_int(proclitic.features | ending.features))


@inner_kernel
def _describe_unknown(whole: Any, proclitic: Any) -> None:
    whole.upos, whole.pattern, whole.lemma_marks = _PROPN, 0, 0
    whole.features, whole.is_dialect = proclitic.features, proclitic.is_dialect


@inner_kernel
def _keep_variants(number: int, reading: Any, best: Table, lexicon: Lexicon, details: Any) -> None:
    """Keep the variants of a listed reading. The best of them has the reading's own score."""
    first = stop = as_int(details.first_variants[reading.entry])
    top, is_done = IMPOSSIBLE, False
    while not is_done:
        top = max(top, _variant_score(reading, details.variants[stop], lexicon, details))
        is_done, stop = details.variants[stop].is_last, stop + 1
    for at in range(first, stop):
        variant = details.variants[at]
        score = reading.score + (_variant_score(reading, variant, lexicon, details) - top)
        place = _make_room(float(np.float32(score)), best)
        if place >= 0:
            best[place].reading = number
            _describe(best[place], reading, details.descriptions[variant.description], lexicon)


@lean_kernel
def describe_readings(
    readings: Table, most: int, tables: Table, details: Table, wholes: Table, records: Table
) -> int:
    """Fill `wholes` with up to `most` for each word, and `records` with the reading of each."""
    lexicon, count, number = tables[0], 0, as_int(0)
    for at in range(len(readings)):
        prefetch(details[0].first_variants, max(readings[at].entry, 0))
    while number < len(readings):
        word, best = readings[number].word, wholes[count : count + most]
        for at in range(most):
            best[at].score = IMPOSSIBLE
        while number < len(readings) and readings[number].word == word:
            reading = readings[number]
            if reading.entry < 0:
                place = _make_room(float(reading.score), best)
                if place >= 0:
                    best[place].reading = number
                    _describe_unknown(best[place], lexicon.affixes[reading.proclitic])
            elif reading.score > best[-1].score:
                _keep_variants(number, reading, best, lexicon, details[0])
            number += 1
        for at in range(most):
            if best[at].score > IMPOSSIBLE:
                records[count] = readings[best[at].reading]
                records[count].score = best[at].score
                count += 1
    return count


@inner_kernel
def _add_marks(marks: int, out: Table, start: int, stop: int) -> int:
    """Spread out the letters `out[start:stop]` to put their marks in, and return the new stop."""
    length = stop - start
    for at in range(length):
        out[start + 2 * length + at] = out[start + at]
    size = start
    for at in range(length):
        out[size], mark = out[start + 2 * length + at], marks >> 4 * at & 15
        size += 1
        if mark & ~layout.SHADDA_MARK:
            out[size], size = _MARK_UNITS[mark & ~layout.SHADDA_MARK], size + 1
        if mark & layout.SHADDA_MARK:
            out[size], size = _SHADDA, size + 1
    return size


@lean_kernel
def write_vowelled(
    units: Table,
    starts: Table,
    ends: Table,
    tables: Table,
    readings: Table,
    wholes: Table,
    out: Table,
    bounds: Table,
) -> int:
    """Write the vowelled lemma of each whole reading as a line of `out`, and return its size."""
    lexicon, size = tables[0], as_int(0)
    bounds[0] = 0
    for number in range(len(readings)):
        reading, marks = readings[number], wholes[number].lemma_marks
        word = units[starts[reading.word] : ends[reading.word]]
        stop = write_reading(as_int(LEMMA), reading, word, lexicon, out, size)
        if lexicon.affixes[reading.ending].needs == Takes.NISBA.value:
            kept = 4 * (stop - size - 2)
            marks = marks & ((layout.SHADDA_MARK << kept) | (1 << kept) - 1) | _NISBA_MARKS << kept
        size = (_add_marks(marks, out, size, stop) if marks else stop) + 1
        out[size - 1], bounds[number + 1] = _NEWLINE, size
    return size
