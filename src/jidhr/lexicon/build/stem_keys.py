"""Works out the key of every row of some paradigms at once."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jidhr.lexicon.build.paradigms import Paradigms
from jidhr.lexicon.build.spelling import unvowelled, vowel_bits
from jidhr.lexicon.format import CODES, pack

Keys = NDArray[np.uint64]

_RADICALS_AS_ONE = str.maketrans("1234", "بببب")


@dataclass
class Stems:
    """The key, the spelling and the vowels of each row's stem."""

    keys: Keys
    spellings: Keys
    vowels: Keys

    def __add__(self, other: "Stems") -> "Stems":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Stems(*map(np.concatenate, pairs))


def _describe(spelled: str) -> list[int]:
    """Return a shape's spelling, vowels, key without radicals, and each radical's multiplier."""
    bare = unvowelled(spelled)
    key, spelling = pack(bare.translate(_RADICALS_AS_ONE))
    places = [0, 0, 0, 0]
    if not bare.isalpha():
        for distance, letter in enumerate(reversed(bare)):
            if letter.isdigit():
                places[int(letter) - 1] += 1 << 5 * distance
    return [spelling, vowel_bits(spelled), key - CODES["ب"] * sum(places), *places]


def stems_of(paradigms: Paradigms) -> Stems:
    """Return each row's stem. A key is a sum over the radicals, so no stem is ever spelled out."""
    described = {spelled: _describe(spelled) for spelled in {s.spelled for s in paradigms.shapes}}
    columns = np.array([described[shape.spelled] for shape in paradigms.shapes], np.uint64).T.copy()
    codes = {
        root: [CODES[radical] for radical in root] + [0] * (4 - len(root))
        for root in {sense.root for sense in paradigms.senses}
    }
    radicals = np.array([codes[sense.root] for sense in paradigms.senses], np.uint8).T.copy()
    spellings, vowels, keys = (column[paradigms.shape_of_row] for column in columns[:3])
    for places, radical in zip(columns[3:], radicals, strict=True):
        keys += places[paradigms.shape_of_row] * radical[paradigms.sense_of_row]
    return Stems(keys, spellings, vowels)
