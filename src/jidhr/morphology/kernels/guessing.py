"""Reads a word that no entry explains: as a foreign word, or as a new derivation."""

from typing import Any

import numpy as np

from jidhr._native import keys
from jidhr._native.kernel import as_int, inner_kernel
from jidhr.lexicon import format as layout
from jidhr.lexicon.format import Slip, WordClass
from jidhr.morphology.kernels.records import (
    CODES,
    FIRST_RADICAL,
    Lexicon,
    Table,
)
from jidhr.morphology.kernels.scoring import find, home, keep, keep_entries

_ADDED_LETTERS = sum(1 << layout.CODES[letter] for letter in "استمنويه")  # by regular patterns


@inner_kernel
def keep_unknown(cut: Any, letters: Table, best: Table, lexicon: Lexicon) -> None:
    """Read all that follows a cut's proclitic as an unknown word, by how foreign it looks."""
    model, before = lexicon.model, 0
    score = np.float64(lexicon.affixes[cut.proclitic].scores[WordClass.UNKNOWN.value])
    for at in range(cut.start, len(letters) + 1):
        code = CODES[letters[at]] if at < len(letters) else 0
        score, before = score + model.letter_pair_scores[before, code], code
        if score <= best[-1].score:  # It only falls from here.
            return
    # Vowels must not count against the listed readings alone.
    slips = (1 << Slip.OTHER_VOWEL.value) * (cut.vowels != 0)
    keep(cut, as_int(-1), as_int(WordClass.UNKNOWN.value), score, slips, best, model)


@inner_kernel
def _keep_derivation(
    cut: Any, first: int, second: int, third: int, best: Table, lexicon: Lexicon
) -> None:
    """If the letters at three places make a root, look the stem up with stand-ins for them."""
    key, radicals, pattern = cut.key, as_int(0), cut.key
    for number, place in enumerate((first, second, third)):
        radicals = keys.with_letter(radicals, keys.letter_at(key, place))
        pattern = keys.with_letter_at(pattern, place, FIRST_RADICAL + number)
    if lexicon.model.is_root[radicals]:
        cut.slot = find(pattern, home(pattern, lexicon), lexicon.slots)
        if cut.slot >= 0:
            cut.key, cut.radicals = pattern, radicals
            keep_entries(cut, best, lexicon)
            cut.key = key


@inner_kernel
def keep_guesses(cut: Any, best: Table, lexicon: Lexicon) -> None:
    """Read a stem as a new derivation, of any three letters that leave only added ones over."""
    length, must_be_radicals = keys.key_length(cut.key), 0  # a bit for each such place
    for place in range(length):
        must_be_radicals |= (~_ADDED_LETTERS >> keys.letter_at(cut.key, place) & 1) << place
    for first in range(length - 1, 1, -1):
        for second in range(first - 1, 0, -1):
            for third in range(second - 1, -1, -1):
                if not must_be_radicals & ~(1 << first | 1 << second | 1 << third):
                    _keep_derivation(cut, first, second, third, best, lexicon)
        if must_be_radicals >> first & 1:  # No root can start later than this letter.
            break
