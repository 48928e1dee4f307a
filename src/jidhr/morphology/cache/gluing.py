"""Finds the two words in one that has lost a space, such as وزيرالخارجية or عبدالله.

Both must be among the words that every cache starts with, whose ids are their ranks in written
Arabic. So the answer does not depend on what has been read before.
"""

from typing import Any

from jidhr._native.kernel import inner_kernel
from jidhr.lexicon.format import WordClass
from jidhr.morphology.cache.tables import (
    FATHER,
    GLUED,
    NAME_ENDING,
    SERVANT,
    STOP_WORD,
    Tables,
    fixed_id,
)
from jidhr.morphology.kernels.records import Table

_ALIF, _LAM, _HEH = map(ord, "اله")
_NON_JOINING = tuple(map(ord, "اأإآدذرزوؤءى"))  # A space after one of these is hard to miss.
_SHORTEST, _LONGEST = 6, 24
_COMMON, _FAMILIAR, _RARE = 10_000, 50_000, 200_000  # ranks


@inner_kernel
def _is_name(head_roles: int, tail_roles: int, tail: Table) -> bool:
    """Return whether two words make a name that is written both with a space and without."""
    has_article = len(tail) > 3 and tail[0] == _ALIF and tail[1] == _LAM
    return bool(
        tail_roles & NAME_ENDING or head_roles & FATHER or (head_roles & SERVANT and has_article)
    )


@inner_kernel
def _has_lost_space(letters: Table, at: int, rarer_rank: int, head_roles: int) -> bool:
    """Return whether a word is likelier to be two than a foreign name that looks like two."""
    tail_length, is_unseen = len(letters) - at, letters[at - 1] in _NON_JOINING
    if letters[at] == _ALIF and letters[at + 1] == _LAM and tail_length > 4:
        is_long = at > 3 or head_roles & STOP_WORD or (is_unseen and at > 2)
        return bool(is_long and rarer_rank < _FAMILIAR)
    return bool(is_unseen and rarer_rank < _COMMON and min(at, tail_length) > 3)


@inner_kernel
def find_parts(letters: Table, word: int, row: Any, tables: Tables) -> None:
    """Give a word's row the ids of its two parts, if it has any. `letters` has no vowels."""
    if not _SHORTEST <= len(letters) <= _LONGEST:
        return
    ends_in_allah = letters[-1] == _HEH and letters[-2] == letters[-3] == _LAM
    is_verb = WordClass.PERFECT.value <= row.word_class <= WordClass.IMPERATIVE.value
    if is_verb and not (ends_in_allah and letters[-4] == _ALIF):  # يتخلله is a verb.
        return
    if row.word_class < WordClass.NAME.value and not ends_in_allah:
        return
    is_strange = row.word_class >= WordClass.WEB.value and word >= _FAMILIAR
    for at in range(2, len(letters) - 2):
        head = fixed_id(letters, 0, at, tables)
        tail = fixed_id(letters, at, len(letters), tables) if head >= 0 else -1
        if not 0 <= tail < _RARE:
            continue
        head_roles, tail_roles = tables.roles[head], tables.roles[tail]
        if (at > 2 and head < _FAMILIAR and _is_name(head_roles, tail_roles, letters[at:])) or (
            is_strange and _has_lost_space(letters, at, max(head, tail), head_roles)
        ):
            row.head, row.tail = head, tail
            tables.roles[word] |= GLUED
            return
