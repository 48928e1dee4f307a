"""The layout of the lexicon, which `jidhr.lexicon.build` writes and `jidhr.morphology` reads.

A stem is stored as a *key* and a *spelling*. The key has five bits a letter and ignores what
writers confuse: every alif and hamza is one letter, as are ي and ى, and ه and ة. The spelling holds
what the key ignores. So one look-up finds a stem however it was misspelt.
"""

from enum import IntEnum, IntFlag

import numpy as np

LETTERS = "ابتثجحخدذرزسشصضطظعغفقكلمنهوي"  # numbered from 1
HAMZAS = "اأإآءؤئ"  # A spelling has three bits for each of these in the stem...
LAST_LETTERS = {"ة": "ه", "ى": "ي"}  # ...above one bit that says it ends in one of these.
RADICALS = "123"  # These stand for any root's radicals, and are numbered after the letters.
LONGEST_STEM = 12
MOST_HAMZAS = 5
BEFORE_LETTERS = ord("ء") - 1  # A typed letter is its distance from this code point.
TYPED_LETTERS = ord("ي") - BEFORE_LETTERS + 1
KEY_MIXER = 0x9E3779B97F4A7C15  # Being odd, it scatters keys without ever merging two.
SIEVE_BITS = 23  # The sieve has a bit for each start of a mixed key, set if some key starts so.
SPARE_SLOTS = 256  # at the table's end, for keys that are pushed past their home
SCORE_STEPS = 256  # to a unit of log-odds
IMPOSSIBLE = -1000.0

CODES = {letter: code for code, letter in enumerate(LETTERS + RADICALS, 1)}
CODES |= dict.fromkeys(HAMZAS, 1) | {last: CODES[like] for last, like in LAST_LETTERS.items()}

# A stem's vowels have six bits for each of its first letters: what that letter may carry.
VOWELLED_LETTERS = 10
FATHA_BIT, DAMMA_BIT, KASRA_BIT, SUKUN_BIT, SHADDA_BIT, NO_SHADDA_BIT = (1 << n for n in range(6))


class WordClass(IntEnum):
    """What decides the affixes that a stem takes."""

    NOUN = 0
    PERFECT = 1
    IMPERFECT = 2
    IMPERATIVE = 3
    PARTICLE = 4
    NAME = 5
    FOREIGN = 6
    WEB = 7  # in no dictionary, but often written
    UNKNOWN = 8


class Takes(IntFlag):
    """What may be attached to a stem."""

    ARTICLE = 1
    PREPOSITION = 2
    PRONOUN = 4
    NISBA = 8
    ASPECT = 16  # a dialect's ب, ح or ك
    ELISION = 32  # one of those that swallow the first person's alif: بكتب
    NEGATION = 64  # a dialect's ش
    DIALECT = 128  # any clitic of a dialect


class Slip(IntEnum):
    """A way in which a typed word departs from a reading of it. Each has a score."""

    NONE = 0
    FORBIDDEN = 1
    HAMZA_OMITTED = 2
    MADDA_OMITTED = 3
    HAMZA_ADDED = 4
    HAMZA_MISPLACED = 5
    HAMZA_SEAT = 6
    HEH_FOR_TEH = 7
    TEH_FOR_HEH = 8
    MAQSURA_FOR_YEH = 9
    YEH_FOR_MAQSURA = 10
    DAGGER_IGNORED = 11
    QURANIC = 12
    STRETCHED = 13
    OTHER_VOWEL = 14
    SHADDA_OMITTED = 15
    BARE_ACCUSATIVE = 16  # no slip, but a last fatha is likelier to be a verb's
    YEH_FOR_HAMZA = 17
    BARE_SEAT = 18
    LIGATURE_SWAPPED = 19


# A hash table of keys, in order. A key's entries run from its slot's `first` to the next slot's.
SLOT = np.dtype([("mixed_key", "u8"), ("first", "u4")])
# One reading of one stem. The entries of a key are in order of score.
ENTRY = np.dtype([("lexeme", "u4"), ("form", "u2"), ("spelling", "u2"), ("score", "i2")])
LEXEME = np.dtype([("root", "u4"), ("lemma", "u8"), ("spelling", "u2")])
# `stem_length` counts the letters of the light stem, and is 0 if the lemma has to stand for it.
# A form `takes` some affixes, and `requires` those without which it is no word.
FORM = np.dtype(
    [
        ("vowels", "i8"),
        ("word_class", "u1"),
        ("takes", "u1"),
        ("requires", "u1"),
        ("stem_length", "u1"),
    ]
)
# Two tries: proclitics from node 0, and endings, backwards, from node 1.
NODE = np.dtype([("next", "u2", TYPED_LETTERS), ("first", "u2"), ("stop", "u2")])
# `restored` is what an ending changed in the stem; `shared`, the letters a proclitic lends it.
# An affix `needs` a stem that takes it, and `offers` what a stem or the other affix `requires`.
# Its `features` overrule those of the stem.
AFFIX = np.dtype(
    [
        ("scores", "f4", len(WordClass)),
        ("top_score", "f4"),
        ("features", "u2"),
        ("restored_key", "u2"),
        ("restored_spelling", "u1"),
        ("restored_hamzas", "u1"),
        ("restored_length", "u1"),
        ("excludes", "u1"),
        ("shared", "u1"),
        ("needs", "u1"),
        ("offers", "u1"),
        ("requires", "u1"),
        ("is_dialect", "?"),
    ]
)
# The one record of what else scoring needs.
MODEL = np.dtype(
    [
        ("slip_scores", "f4", len(Slip)),
        ("hamza_slips", "u1", (8, 8)),  # by the typed letter and the right one
        ("letter_pair_scores", "f4", (32, 32)),  # of an unknown word; 0 is its edge
        ("is_root", "u1", 1 << 15),  # by the key of three sound radicals
    ]
)

# The details are a table of their own, which only whole readings need. An entry stands for all the
# words with its letters, and its variants tell them apart. They run up to the one that `is_last`.
VARIANT = np.dtype([("description", "u4"), ("penalty", "u1"), ("is_last", "?")])
PENALTY_STEPS = 4  # to a unit of log-odds
# `lemma_marks` has four bits for each letter of the lemma: its place in MARKS, and SHADDA_MARK.
DESCRIPTION = np.dtype(
    [
        ("vowels", "i8"),
        ("lemma_marks", "i8"),
        ("pattern", "u2"),
        ("features", "u2"),
        ("upos", "u1"),
        ("is_dialect", "?"),
    ]
)
MARKS = " \u064b\u064c\u064d\u064e\u064f\u0650\u0652"
SHADDA_MARK = 8


def pack(stem: str) -> tuple[int, int]:
    """Return the key and the spelling of an unvowelled stem."""
    key = spelling = 0
    for letter in stem:
        code = CODES[letter]
        key = key << 5 | code
        if code == 1:
            spelling = spelling << 3 | HAMZAS.index(letter)
    return key, spelling << 1 | (stem[-1:] in LAST_LETTERS)


def fits(stem: str) -> bool:
    """Return whether an unvowelled stem can be packed."""
    return (
        0 < len(stem) <= LONGEST_STEM
        and not stem.strip(LETTERS + HAMZAS + "ةى")
        and not any(last in stem[:-1] for last in LAST_LETTERS)
        and sum(map(stem.count, HAMZAS)) <= MOST_HAMZAS
    )
