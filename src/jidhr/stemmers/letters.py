"""Letters as small numbers, which index the tables of the methods that search a root list."""

import numpy as np
from numpy.typing import NDArray

from jidhr.text import BARE, Words
from jidhr.text.words import to_units

Codes = NDArray[np.uint8]

LETTERS = "ءابةتثجحخدذرزسشصضطظعغفقكلمنهوىيپچژڤگ"
CODE_COUNT = len(LETTERS) + 1  # The last code stands for every other letter.
UNSEATED = str.maketrans("أإآؤئ", "ءءءءء")

_CODES = np.full(max(map(ord, LETTERS)) + 2, len(LETTERS), np.uint8)
_CODES[to_units(LETTERS)] = range(len(LETTERS))
_CODES[list(UNSEATED)] = LETTERS.index("ء")


def encode(words: Words) -> tuple[Codes, NDArray[np.int32], NDArray[np.int32]]:
    """Return the codes of the words' letters, and where each word starts and ends among them.

    Vowels are dropped. A hamza has one code on any seat, and it is not the code of alif.
    """
    bare = words.respelled(BARE)
    return _CODES.take(bare.units, mode="clip"), bare.starts, bare.ends
