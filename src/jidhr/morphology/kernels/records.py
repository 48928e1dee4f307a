"""What the analyser's steps pass to each other."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jidhr.lexicon import format as layout

Table = NDArray[Any]
Lexicon = Any  # the one record whose fields are the tables


# A cut of a word, which becomes a reading once it has an entry (-1 if unknown) and a score. `key`,
# `spelling` and `vowels` are its stem's, as typed, and `radicals` are those of a new derivation.
READING = np.dtype(
    [
        ("key", "i8"),
        ("vowels", "i8"),
        ("score", "f4"),
        ("word", "i4"),
        ("slot", "i4"),
        ("entry", "i4"),
        ("slips", "i4"),
        ("spelling", "i4"),
        ("radicals", "i4"),
        ("proclitic", "u2"),
        ("ending", "u2"),
        ("start", "u1"),
        ("stop", "u1"),
        ("word_class", "u1"),
    ],
    align=True,
)

LONGEST_WORD = 24  # Anything longer is unknown.
MOST_CUTS = 96


def typed(letters: str) -> tuple[int, ...]:
    """Return letters as the kernels hold them: by their distance from BEFORE_LETTERS."""
    return tuple(ord(letter) - layout.BEFORE_LETTERS for letter in letters)


MAQSURA, TEH_MARBUTA = typed("ىة")
TYPED_LETTERS = [chr(layout.BEFORE_LETTERS + letter) for letter in range(layout.TYPED_LETTERS)]
CODES = np.array([layout.CODES.get(letter, 0) for letter in TYPED_LETTERS], np.int8)  # in a key
ALIF_CODE = layout.CODES["ا"]  # which every hamza has too
FIRST_RADICAL = layout.CODES[layout.RADICALS[0]]
