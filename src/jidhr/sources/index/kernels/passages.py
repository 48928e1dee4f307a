"""Reads documents word by word, for phrases, neighbours and the best passage."""

import numpy as np

from jidhr._native.kernel import as_int, checked_kernel, inner_kernel, kernel
from jidhr.sources.index.kernels.layout import LOOSE_WAW, SAME_FORM, Array

MOST_WORDS = 31  # that one reading looks for: each has a bit, and another for its exact form
BETWEEN = 1 << MOST_WORDS - 1  # The last bit may stand for all the stop words of a query.
SNIPPET_WORDS, WORDS_BEFORE = 35, 12
_REACH = SNIPPET_WORDS - WORDS_BEFORE
_NEAR, _NEAR_SHARE = 2, 0.5
_BLESSING_WORDS = 4  # in the one character ﷺ, which a phrase may spell out or pass over
_EXACT_SHARE = 0.01
# What `read_passages` finds in a document.
NEIGHBOURS, DENSITY, START, MIDDLE, END = range(5)


@inner_kernel
def _slot(table: Array, word: int) -> int:
    last = len(table) - 1
    slot = word & last
    while table[slot, 1] and table[slot, 0] != word:
        slot = (slot + 1) & last
    return slot


@kernel
def mark_words(matches: Array, marks: Array) -> Array:
    """Return a hash table from words to the `marks` of the query's words that they match."""
    size = 256
    while size < 16 * len(matches):  # Nearly every look-up should end at an empty slot.
        size *= 2
    table = np.zeros((size, 2), np.int64)
    for match in range(len(matches)):
        word, mark = matches[match, 1], marks[matches[match, 0]]
        if matches[match, 2] & SAME_FORM:
            mark |= mark << MOST_WORDS
        slot = _slot(table, word)
        table[slot, 0] = word
        table[slot, 1] |= mark
    return table


@checked_kernel
def keep_with_phrase(
    table: Array, length: int, tokens: Array, steps: Array, bounds: Array, kept: Array
) -> None:
    """Leave `kept` the documents in whose title or text words marked 1, 2, 4 and so on run."""
    for document in range(len(kept)):
        if kept[document]:
            kept[document] = False
            for part in range(2 * document, 2 * document + 2):
                start, end = bounds[part], bounds[part + 1]
                kept[document] |= _has_phrase(table, length, tokens[start:end], steps[start:end])


@inner_kernel
def _has_phrase(table: Array, length: int, tokens: Array, steps: Array) -> bool:
    run = 0  # a bit for each start of the phrase that ends here
    before = together = 0  # the run before this place in the text, and the words in the place
    for at in range(len(tokens)):
        mark = table[_slot(table, as_int(tokens[at])), 1]
        if (run | before | mark & 1) and tokens[at] > LOOSE_WAW:
            if steps[at]:
                before, together = run, 0
            run, together = (run << 1 | 1) & mark, together + 1
            if together == _BLESSING_WORDS:
                run |= before
            if run >> (length - 1):
                return True
    return False


@checked_kernel
def read_passages(
    table: Array,
    rarities: Array,
    pairs: Array,
    tokens: Array,
    steps: Array,
    bounds: Array,
    documents: Array,
) -> Array:
    """Return a row for each document, of how closely it has the query's words, and where.

    NEIGHBOURS scores the `pairs` that stand together as in the query. The passage with the most
    rarity has that as its DENSITY, and its first match at MIDDLE. Its END is where the next word
    starts, or -1.
    """
    longest = 0
    for document in documents:
        longest = max(longest, bounds[2 * document + 2] - bounds[2 * document])
    places, marks = np.empty(longest, np.int64), np.empty(longest, np.int64)
    found = np.zeros((len(documents), 5))
    for row in range(len(documents)):
        title = 2 * documents[row]
        first, last = bounds[title + 1], bounds[title + 2]
        hits = _find_hits(table, tokens[bounds[title] : last], bounds[title], places, marks)
        found[row, NEIGHBOURS] = _neighbours(table, tokens, places[:hits], marks, pairs, rarities)
        middle, density = _densest(places, marks, hits, first, rarities)
        start = max(first, min(middle - WORDS_BEFORE, last - SNIPPET_WORDS))
        end = start + SNIPPET_WORDS
        offset = _distance(steps[first : min(start + 1, last)])
        found[row, DENSITY], found[row, END] = density, -1
        if start > first:
            found[row, START] = offset
        if density:
            found[row, MIDDLE] = offset + _distance(steps[start + 1 : middle + 1])
        if end < last:
            found[row, END] = offset + _distance(steps[start + 1 : end + 1])
    return found


@inner_kernel
def _find_hits(table: Array, tokens: Array, first: int, places: Array, marks: Array) -> int:
    hits = 0
    for at in range(len(tokens)):
        mark = table[_slot(table, as_int(tokens[at])), 1]
        places[hits], marks[hits] = first + at, mark
        hits += mark & ~(BETWEEN | BETWEEN << MOST_WORDS) != 0
    return hits


@inner_kernel
def _distance(steps: Array) -> int:
    total = 0
    for at in range(len(steps)):
        total += steps[at]
    return total


@inner_kernel
def _neighbours(
    table: Array, tokens: Array, places: Array, marks: Array, pairs: Array, rarities: Array
) -> float:
    """A pair counts in full if it stands as it was typed, and in part if it is only near."""
    score = 0.0
    for pair in range(len(pairs)):
        one, other, typed_apart = pairs[pair, 0], pairs[pair, 1], pairs[pair, 2]
        count = 0.0
        for hit in range(1, len(places)):
            apart = places[hit] - places[hit - 1]
            if marks[hit - 1] >> one & marks[hit] >> other & (apart <= max(typed_apart, _NEAR)):
                before = table[_slot(table, as_int(tokens[places[hit] - 1])), 1]
                is_as_typed = apart == typed_apart and (apart == 1 or before & BETWEEN != 0)
                count += 1 if is_as_typed else _NEAR_SHARE
        score += (rarities[one] + rarities[other]) * count / (count + 1)
    return score


@inner_kernel
def _densest(
    places: Array, marks: Array, hits: int, first: int, rarities: Array
) -> tuple[int, float]:
    best_place, best, best_marks = first, 0.0, 0
    for hit in range(hits):
        seen, after = 0, hit
        while after < hits and places[after] < places[hit] + _REACH:
            seen |= marks[after]
            after += 1
        if places[hit] >= first and seen & ~best_marks:
            density = 0.0
            for word in range(len(rarities)):
                is_exact = seen >> (word + MOST_WORDS) & 1
                density += rarities[word] * ((seen >> word & 1) + _EXACT_SHARE * is_exact)
            if density > best:
                best_place, best, best_marks = places[hit], density, seen
    return best_place, best
