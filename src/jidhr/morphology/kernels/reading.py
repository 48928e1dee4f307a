"""Runs the analyser's steps on each word."""

from jidhr._native.kernel import as_int, inner_kernel, lean_kernel, prefetch
from jidhr.lexicon import format as layout
from jidhr.lexicon.format import IMPOSSIBLE, WordClass
from jidhr.morphology.kernels.cutting import cut_word
from jidhr.morphology.kernels.guessing import keep_guesses, keep_unknown
from jidhr.morphology.kernels.records import LONGEST_WORD, MOST_CUTS, Lexicon, Table
from jidhr.morphology.kernels.repairs import DOUBTFUL, NO_REPAIR, repair
from jidhr.morphology.kernels.respelling import (
    AS_TYPED,
    EVERY_WAY,
    FOREIGN,
    REPAIRED,
    VOWELS,
    respell,
    slip_of,
)
from jidhr.morphology.kernels.scoring import find, home, keep_entries
from jidhr.morphology.kernels.vowels import pack_vowels

SPARE_BYTES = 2 * LONGEST_WORD


@inner_kernel
def _keep_listed(cuts: Table, best: Table, lexicon: Lexicon) -> None:
    """Keep the entries of all the cuts. Each step asks for memory that only the next one reads."""
    for at in range(len(cuts)):
        cuts[at].slot = home(cuts[at].key, lexicon)
        prefetch(lexicon.slots, cuts[at].slot)
    for at in range(len(cuts)):
        cuts[at].slot = find(cuts[at].key, cuts[at].slot, lexicon.slots)
        prefetch(lexicon.entries, lexicon.slots[cuts[at].slot].first)
    for at in range(len(cuts)):
        if cuts[at].slot >= 0:
            keep_entries(cuts[at], best, lexicon)


@inner_kernel
def _keep_unlisted(letters: Table, cuts: Table, best: Table, lexicon: Lexicon) -> None:
    """Keep the word as a foreign one, and then as a new derivation if nothing reads better."""
    for at in range(len(cuts)):
        start, has_ending = cuts[at].start, cuts[at].stop < len(letters)
        if not has_ending and (start == 0 or len(letters) - start > 2):
            keep_unknown(cuts[at], letters, best, lexicon)
    for at in range(len(cuts) if best[0].word_class >= WordClass.WEB.value else 0):
        keep_guesses(cuts[at], best, lexicon)


@inner_kernel
def read_word(units: Table, best: Table, cuts: Table, spare: Table, lexicon: Lexicon) -> int:
    """Fill `best` with a word's readings, best first, and return how many it has."""
    letters, marks = spare[:LONGEST_WORD], spare[LONGEST_WORD:]
    for at in range(len(best)):
        best[at].score = IMPOSSIBLE / 2
    way = ways = as_int(AS_TYPED)
    repaired = as_int(NO_REPAIR)
    while way <= ways & EVERY_WAY:
        if way & ways:
            length, seen = respell(units, way, letters, marks)
            slip = slip_of(way, seen)
            if way == REPAIRED:
                repaired, slip = repair(letters[:length], repaired + 1)
                if repaired == NO_REPAIR:
                    break
            count = cut_word(letters[:length], cuts, lexicon)
            for at in range(count):
                cut = cuts[at]
                cut.slips, cut.radicals = 1 << slip, 0
                cut.key = 0 if seen & FOREIGN else cut.key
                cut.vowels = pack_vowels(marks, cut.start, cut.stop, length) if seen & VOWELS else 0
            _keep_listed(cuts[:count], best, lexicon)
            if way != REPAIRED:
                _keep_unlisted(letters[:length], cuts[:count], best, lexicon)
            if way == AS_TYPED:
                ways = seen | (REPAIRED if best[0].score < DOUBTFUL else 0)
        way <<= way != REPAIRED  # which is tried until no repair is left
    count = 0
    while count < len(best) and best[count].score > IMPOSSIBLE / 2:
        count += 1
    return count


@lean_kernel
def read_words(
    units: Table,
    starts: Table,
    ends: Table,
    most: int,
    tables: Table,
    readings: Table,
    spare: Table,
) -> tuple[int, int]:
    """Fill `readings` with up to `most` for each word, best first.

    Return their number, and how many units one part of them all may need. `readings` ends in
    MOST_CUTS records to work in, and `spare` has SPARE_BYTES.
    """
    lexicon, cuts = tables[0], readings[-MOST_CUTS:]
    count = room = 0
    for word in range(len(starts)):
        best = readings[count : count + most]
        for at in range(read_word(units[starts[word] : ends[word]], best, cuts, spare, lexicon)):
            best[at].word = word
            count, room = count + 1, room + layout.LONGEST_STEM + 2 + ends[word] - starts[word]
            prefetch(lexicon.lexemes, lexicon.entries[best[at].entry].lexeme)
    return count, room
