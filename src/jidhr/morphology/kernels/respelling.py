"""Turns a word into letters and their marks, as it was typed or as it may have been meant."""

import numpy as np

from jidhr._native.kernel import inner_kernel
from jidhr.lexicon import format as layout
from jidhr.lexicon.format import BEFORE_LETTERS, Slip
from jidhr.morphology.kernels.records import CODES, LONGEST_WORD, MAQSURA, TEH_MARBUTA, Table, typed
from jidhr.text.characters import DAGGER_ALIF, FATHATAN, SUKUN

_ALIF, _MADDA, _HAMZA, _HAMZA_ON_ALIF, _HAMZA_ON_WAW, _HAMZA_ON_YEH, _WAW = typed("اآءأؤئو")

TANWIN = 1 << 6  # in a letter's marks, above the bits of its vowels
_SHORT = [layout.FATHA_BIT, layout.DAMMA_BIT, layout.KASRA_BIT]
_MARK_BITS = np.array(
    [*(bit | TANWIN for bit in _SHORT), *_SHORT, layout.SHADDA_BIT, layout.SUKUN_BIT], np.int8
)

# The ways to respell a word before reading it, and then what else can be seen in one.
AS_TYPED, _QURANIC, _RUNS_TO_ONE, _RUNS_TO_TWO, REPAIRED, _DAGGER, VOWELS, FOREIGN = (
    1 << n for n in range(8)
)
EVERY_WAY = _DAGGER - 1


@inner_kernel
def respell(units: Table, way: int, letters: Table, marks: Table) -> tuple[int, int]:
    """Write a word's letters and their marks. Return how many, and what was seen in the word."""
    length = run = previous = 0
    seen = AS_TYPED
    for at in range(len(units)):
        letter, is_last = units[at] - BEFORE_LETTERS, at == len(units) - 1
        if FATHATAN <= units[at] <= SUKUN:
            marks[length - 1] |= _MARK_BITS[units[at] - FATHATAN]
            seen |= VOWELS
            continue
        if previous == letter == TEH_MARBUTA:  # جميلةة
            continue
        if units[at] == DAGGER_ALIF:
            seen |= 0 if is_last else _QURANIC | _DAGGER
            if way != _QURANIC or is_last:
                continue
            length -= previous == MAQSURA or (previous == _WAW and marks[length - 1] == 0)
            letter = _ALIF
        elif not 0 < letter < len(CODES) or CODES[letter] == 0:
            letter, seen = 0, seen | FOREIGN
        elif previous == _HAMZA and letter == _ALIF and not is_last:  # ءامن is آمن.
            seen |= _QURANIC
            length, letter = (length - 1, _MADDA) if way == _QURANIC else (length, letter)
        elif previous == _MADDA and letter in (_HAMZA, _HAMZA_ON_YEH):  # جآء is جاء.
            seen |= _QURANIC
            letters[length - 1] = _ALIF if way == _QURANIC else _MADDA
        run, previous = (run + 1 if letter == previous else 1), letter
        if run > 2 or (run == 2 and letter == _ALIF):
            seen |= _RUNS_TO_ONE | _RUNS_TO_TWO
            if way & (_RUNS_TO_ONE | _RUNS_TO_TWO):
                length -= way == _RUNS_TO_ONE and run == 3 and letter != _ALIF
                continue
        if length < LONGEST_WORD:
            letters[length], marks[length] = letter, 0
            length += 1
    if length > 3 and letters[length - 2] == _HAMZA_ON_WAW and letters[length - 1] == _ALIF:
        seen |= _QURANIC
        if way == _QURANIC:  # العلمٰؤا is العلماء, and الملؤا is الملأ.
            length -= 1
            letters[length - 1] = _HAMZA if letters[length - 2] == _ALIF else _HAMZA_ON_ALIF
    return length, seen | (FOREIGN if length == LONGEST_WORD else 0)


@inner_kernel
def slip_of(way: int, seen: int) -> int:
    """Return the slip that the writer made, if the word is to be respelled in this way."""
    if way == AS_TYPED:
        return Slip.DAGGER_IGNORED.value if seen & _DAGGER else Slip.NONE.value
    return Slip.QURANIC.value if way == _QURANIC else Slip.STRETCHED.value
