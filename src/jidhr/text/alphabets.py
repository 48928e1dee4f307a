"""The ways to normalise text. `jidhr.text.characters` describes an alphabet's layout."""

import numpy as np
from numpy.typing import NDArray

from jidhr._native.tables import load_table

Alphabet = NDArray[np.uint32]

PLAIN: Alphabet = load_table("alphabet_plain")
"""NFKC, with Arabic letters for their variants, and no vowels, tatweel or invisible marks."""

FOLDED: Alphabet = load_table("alphabet_folded")
"""PLAIN, with أإآ as ا, ى as ي and ة as ه."""

BARE: Alphabet = load_table("alphabet_bare")
"""PLAIN, in lower case and with ASCII digits: how terms are spelled."""

VOWELLED: Alphabet = load_table("alphabet_vowelled")
"""BARE with its vowels, which choose among a word's readings."""

KEYS: Alphabet = load_table("alphabet_keys")
"""BARE and FOLDED at once, so that a word's usual misspellings are one key."""
