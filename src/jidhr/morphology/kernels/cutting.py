"""Cuts a word into a proclitic, a stem and an ending, in every way that the affixes allow."""

from typing import Any

import numpy as np

from jidhr._native import keys
from jidhr._native.kernel import as_int, inner_kernel
from jidhr.lexicon import format as layout
from jidhr.morphology.kernels.records import (
    ALIF_CODE,
    CODES,
    MAQSURA,
    TEH_MARBUTA,
    TYPED_LETTERS,
    Lexicon,
    Table,
)

_PROCLITICS, _ENDINGS = 0, 1  # the first node of each trie
_SEATS = np.array([layout.HAMZAS.find(letter) for letter in TYPED_LETTERS], np.int8)


@inner_kernel
def _restore(cut: Any, key: int, seats: int, last: int, ending: Any) -> None:
    """Give a cut the key and the spelling that its stem had before the ending changed it."""
    cut.key = 0  # which no stem has
    if cut.stop - cut.start + ending.restored_length <= layout.LONGEST_STEM:
        cut.key = keys.joined(key, as_int(ending.restored_key), as_int(ending.restored_length))
    cut.spelling = seats << keys.SEAT_BITS * ending.restored_hamzas + 1 | ending.restored_spelling
    if ending.restored_length == 0:
        cut.spelling |= last in (TEH_MARBUTA, MAQSURA)


@inner_kernel
def _cut_endings(
    letters: Table, number: int, start: int, cuts: Table, count: int, lexicon: Lexicon
) -> int:
    """Add a cut for each ending that may follow the proclitic `number`. Return the new count."""
    nodes, node, proclitic = lexicon.affix_nodes, _ENDINGS, lexicon.affixes[number]
    key = seats = as_int(0)
    for at in range(start, min(len(letters), start + layout.LONGEST_STEM)):
        key = keys.with_letter(key, as_int(CODES[letters[at]]))
        if keys.last_letter(key) == ALIF_CODE:
            seats = keys.with_seat(seats, as_int(_SEATS[letters[at]]))
    for stop in range(len(letters), start, -1):
        last = letters[stop - 1]
        for at in range(nodes[node].first, nodes[node].stop):
            offers = lexicon.affixes[at].offers
            clashes = (offers & proclitic.excludes) | (proclitic.requires & ~offers)
            if not clashes and count < len(cuts):
                cut, count = cuts[count], count + 1
                cut.proclitic, cut.ending, cut.start, cut.stop = number, at, start, stop
                _restore(cut, key, seats, last, lexicon.affixes[at])
        node = nodes[node].next[last]
        if node == 0:
            break
        if stop - start <= layout.LONGEST_STEM:
            if keys.last_letter(key) == ALIF_CODE:
                seats = keys.without_last_seat(seats)
            key = keys.without_last_letter(key)
    return count


@inner_kernel
def cut_word(letters: Table, cuts: Table, lexicon: Lexicon) -> int:
    """Fill `cuts` with each way to cut a word into proclitic, stem and ending. Return how many."""
    nodes, node, count = lexicon.affix_nodes, _PROCLITICS, as_int(0)
    for at in range(len(letters)):
        for number in range(as_int(nodes[node].first), as_int(nodes[node].stop)):
            start = at - lexicon.affixes[number].shared
            count = _cut_endings(letters, number, start, cuts, count, lexicon)
        node = nodes[node].next[letters[at]]
        if node == 0:
            break
    return count
