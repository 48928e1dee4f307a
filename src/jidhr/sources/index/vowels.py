"""Compares the vowels of two words that have the same letters."""

import re

_MARKS = re.compile("[^\u064b-\u0652\u0670]([\u064b-\u0652\u0670]*)")
_VOWELS = frozenset("\N{ARABIC FATHA}\N{ARABIC DAMMA}\N{ARABIC KASRA}\N{ARABIC SUKUN}")
_SHADDA = "\N{ARABIC SHADDA}"


def vowel_agreement(one: str, other: str) -> bool | None:
    """Tell whether two words have the same vowels wherever both have any, or None if nowhere.

    The last letter's vowel is a case ending, and says nothing of the word.
    """
    agrees = None
    for own, others in list(zip(_MARKS.findall(one), _MARKS.findall(other), strict=False))[:-1]:
        vowel, other_vowel = _VOWELS.intersection(own), _VOWELS.intersection(others)
        if vowel and other_vowel:
            if vowel != other_vowel or (_SHADDA in own) != (_SHADDA in others):
                return False
            agrees = True
        elif _SHADDA in own and _SHADDA in others:
            agrees = True
    return agrees
