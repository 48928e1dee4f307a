"""The kinds of characters and tokens, and the layout of an alphabet.

An alphabet is one array that says how to normalise. Entry `c` describes the code point `c`: a kind
in the top byte and a value below it. The value is the code point to write, except for ACCENT and
LIGATURE, whose value is the position of a zero-ended list further on in the array.

Saved models hold an alphabet, so these numbers are part of the model format.
"""

from enum import IntEnum

CODE_POINTS = 0x20000  # Those beyond are rare ideographs, which are kept as they are.
LONGEST_LIGATURE = 64  # in parts; ﷺ has 18
KIND_SHIFT = 24
VALUE_MASK = (1 << KIND_SHIFT) - 1


class Kind(IntEnum):
    """What a character is. A token has the kind of its first character, or LINK."""

    SPACE = 0
    ARABIC = 1
    LETTER = 2  # of any other script
    NUMBER = 3
    PUNCTUATION = 4
    SYMBOL = 5  # emoji among them
    LINK = 6
    VOWEL = 7  # an Arabic vowel that is kept
    MARK = 8  # belongs to whatever precedes it
    DROPPED = 9
    TATWEEL = 10
    INVISIBLE = 11  # dropped, and left outside a token's edges
    JOINER = 12  # kept in an emoji, and invisible elsewhere
    ACCENT = 13  # lists its entry when alone, then pairs of a base and what the two compose
    LIGATURE = 14  # lists the entries of its parts


FATHATAN, DAMMATAN, KASRATAN, FATHA, DAMMA, KASRA, SHADDA, SUKUN = range(0x064B, 0x0653)
HAMZA_ABOVE = 0x0654
DAGGER_ALIF = 0x0670
TATWEEL = 0x0640
ZERO_WIDTH_JOINER = 0x200D
FIRST_FLAG_LETTER, LAST_FLAG_LETTER = 0x1F1E6, 0x1F1FF
