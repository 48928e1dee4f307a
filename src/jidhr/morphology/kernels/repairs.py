"""Undoes what a hurried writer or a PDF did to a word that reads badly as it stands.

A repair rewrites two neighbouring letters. Repairs are numbered, so that a word can be tried with
each in turn: first alone, and then after putting back an article that a PDF has turned round.
"""

import numpy as np

from jidhr._native.kernel import as_int, inner_kernel
from jidhr.lexicon.format import TYPED_LETTERS, Slip, WordClass
from jidhr.morphology.kernels.records import LONGEST_WORD, Table, typed

DOUBTFUL = 2.0  # A word is repaired only if its best reading scores less.
NO_REPAIR = -1
_COMMON = 3.0  # the score of an everyday word
_SEAT_SLIPS = 1 << Slip.YEH_FOR_HAMZA | 1 << Slip.BARE_SEAT

_PAIRS = {
    Slip.YEH_FOR_HAMZA: "اي:ائ",  # نتايج, as the dialects say it
    Slip.BARE_SEAT: "يي:ئي يي:يئ مو:مؤ وا:ؤا وو:ؤو او:اؤ وي:ؤي",  # رييس, موسسة
    # A PDF holds a ligature as one glyph, whose letters are then copied in the wrong order.
    Slip.LIGATURE_SWAPPED: "ال:لا أل:لأ إل:لإ آل:لآ ىل:لى",
}
_CHOICES = 2  # for one pair of letters
_ALIF, _LAM = typed("ال")
_JOINED_TO_LAM, _BEFORE_ARTICLE = typed("اأإآمحجخه"), typed("وفبك")
_WITH_ARTICLE = LONGEST_WORD * _CHOICES  # the number of the article's own repair


def _tabulate() -> Table:
    """Return the two letters meant and the slip, by the two letters typed and the choice."""
    table = np.zeros((TYPED_LETTERS, TYPED_LETTERS, _CHOICES, 3), np.uint8)
    for slip, pairs in _PAIRS.items():
        for written, meant in (pair.split(":") for pair in pairs.split()):
            choices = table[typed(written)]
            choices[np.count_nonzero(choices[:, 2])] = *typed(meant), slip
    return table


_MEANT = _tabulate()


@inner_kernel
def _turn_article(letters: Table) -> bool:
    """Make املدرسة المدرسة, or لألمم للأمم. Return whether the word starts in such a way."""
    at = 0
    while at < min(2, len(letters)) and letters[at] in _BEFORE_ARTICLE:
        at += 1
    if at + 3 >= len(letters) or letters[at] not in (_ALIF, _LAM):
        return False
    if letters[at + 1] not in _JOINED_TO_LAM or letters[at + 2] != _LAM:
        return False
    letters[at + 1], letters[at + 2] = _LAM, letters[at + 1]
    return True


@inner_kernel
def _repair_pair(letters: Table, first: int) -> tuple[int, int]:
    """Do as `repair` does, but leave the article alone."""
    for number in range(first, (len(letters) - 1) * _CHOICES):
        at = number // _CHOICES
        meant = _MEANT[letters[at], letters[at + 1], number % _CHOICES]
        # The first ال is the article, and a last ي or وا is an ending.
        is_edge = at == 0 if meant[2] == Slip.LIGATURE_SWAPPED else at + 2 == len(letters)
        if meant[2] and not is_edge:
            letters[at], letters[at + 1] = meant[0], meant[1]
            return number, as_int(meant[2])
    return NO_REPAIR, Slip.NONE.value


@inner_kernel
def repair(letters: Table, first: int) -> tuple[int, int]:
    """Make the first repair that applies, from this number on, and return it with its slip."""
    if first < _WITH_ARTICLE:
        number, slip = _repair_pair(letters, first)
        if number != NO_REPAIR:
            return number, slip
    if not _turn_article(letters):
        return NO_REPAIR, Slip.NONE.value
    if first <= _WITH_ARTICLE:
        return _WITH_ARTICLE, Slip.LIGATURE_SWAPPED.value
    number, slip = _repair_pair(letters, first - _WITH_ARTICLE - 1)
    return (NO_REPAIR if number == NO_REPAIR else number + _WITH_ARTICLE + 1), slip


@inner_kernel
def is_worth_repair(slips: int, word_class: int, score: float) -> bool:
    """Return whether a reading may stand. With a hamza put back, many a name spells a rare word."""
    is_verb = WordClass.PERFECT.value <= word_class <= WordClass.IMPERATIVE.value
    return not slips & _SEAT_SLIPS or (score > _COMMON and not is_verb)
