"""The steps from a text's tokens to what each counts, which training and predicting share.

A word is an id, or -1 if it is out of vocabulary. `terms` has a row for each id, and a last row of
zeros that -1 picks. Feature 0 stands for none, and has no weight.
"""

import numpy as np
from numpy import uint64 as unsigned
from numpy.typing import NDArray

from jidhr._native.kernel import as_int, inner_kernel, kernel
from jidhr.features.rows import Bounds, Floats, Ints
from jidhr.text.characters import Kind
from jidhr.text.kernels import Units

Marks = NDArray[np.uint8]

# The bits of a word's role, and of a token's mark.
NEGATOR, BREAK, BEFORE_MA, MINOR, SKIPPED, NEGATED = 1, 2, 4, 8, 16, 32
# The columns of `terms`: three features, the number by which the word's pairs know it, and the
# percentage of it that a negator acts on.
STEM, ROOT, VECTOR, PARTNER, NEGATABLE = range(5)
COLUMNS = 5

MOST_LETTERS = 14
MOST_LETTER_KEYS = 2 * MOST_LETTERS + 2
SPELLING, PAIR = 1 << 61, 1 << 62  # the top bit of such a key
NOT = 1  # the PARTNER of every negator

_MA = 0  # the id of ما
_SCOPE = 2  # the words after a negator that it negates, other than stop words
_WAW, _FEH, _MEEM, _ALIF, _SHEEN = map(ord, "وفماش")
_EMPHATIC = tuple(map(ord, "!?؟"))
_FIRST_LETTER = ord("ء")
_FOLDED = np.array(
    [ord(chr(_FIRST_LETTER + at).translate(str.maketrans("أإآىة", "ااايه"))) for at in range(42)]
)
_EDGE, _LETTER_BITS = 1, 20
THREE_LETTERS = 1 << 2 * _LETTER_BITS  # the least such key


@kernel
def cut_circumfixes(units: Units, starts: Ints, ends: Ints, ids: Ints, with_roles: int) -> Bounds:
    """Cut the dialects' ما…ش off words such as معجبنيش, in place, and return which those are.

    The first `with_roles` ids are left whole.
    """
    cut, count = np.empty(len(ids), np.int64), 0
    for token in range(len(ids)):
        start, end = starts[token], ends[token] - 1
        if units[unsigned(end)] == _SHEEN and end - start > 3 and not 0 <= ids[token] < with_roles:
            start += units[start] in (_WAW, _FEH)
            core = start + 1 + (units[start + 1] == _ALIF)
            if units[start] == _MEEM and end - core >= 3:
                starts[token], ends[token] = core, end
                cut[count], count = token, count + 1
    return cut[:count]


@kernel
def mark(
    bounds: Bounds, ids: Ints, kinds: Ints, units: Units, starts: Ints, cut: Bounds, roles: Marks
) -> tuple[Bounds, Ints, Marks, Ints]:
    """Drop links and skipped words, put ما before each word that was `cut`, and find the negated.

    Return the texts' new bounds, and each token's word, its mark and its place before.
    """
    room, new_bounds = len(ids) + len(cut), np.zeros(len(bounds), np.int64)
    words, marks, places = (
        np.empty(room, np.int32),
        np.empty(room, np.uint8),
        np.empty(room, np.int32),
    )
    size = cuts = 0
    for text in range(len(bounds) - 1):
        scope = before = 0
        for token in range(bounds[text], bounds[text + 1]):
            word, kind = ids[unsigned(token)], kinds[unsigned(token)]
            role, first = roles[word] if 0 <= word < len(roles) else 0, units[starts[token]]
            if kind >= Kind.NUMBER:
                is_minor = kind != Kind.SYMBOL and first not in _EMPHATIC
                role |= BREAK | MINOR * is_minor | SKIPPED * (kind == Kind.LINK)
            if cuts < len(cut) and cut[cuts] == token:
                words[size], marks[size], places[size] = _MA, NEGATOR, token
                size, cuts, scope = size + 1, cuts + 1, _SCOPE
            if role & NEGATOR:
                scope = 0 if word == _MA and before & BEFORE_MA else _SCOPE
            elif scope and (role & BREAK or (first == _WAW and before & NEGATED)):
                scope = 0
            elif scope and not role & MINOR:
                role, scope = role | NEGATED, scope - 1
            at, before = unsigned(size), role
            words[at], marks[at], places[at] = word, role, token
            size += not role & SKIPPED
        new_bounds[text + 1] = size
    return new_bounds, words[:size], marks[:size], places[:size]


@kernel
def weigh(
    bounds: Bounds,
    words: Ints,
    marks: Marks,
    terms: Ints,
    idf: Floats,
    lead: Floats,
    minor: float,
    totals: Floats,
) -> tuple[Floats, Floats]:
    """Return what each token counts, and what each text's counts were multiplied by.

    Token `i` starts as `lead[i]`. The tokens of one stem share `1 + ln` of their total, and those
    are scaled so that, times the stems' idf, they have unit length. `totals` is all zeros.
    """
    amounts, scales = np.empty(len(words), np.float32), np.empty(len(bounds) - 1, np.float32)
    stems = np.empty(len(words), np.uint32)
    for text in range(len(scales)):
        start, end = unsigned(bounds[text]), unsigned(bounds[text + 1])
        for at in range(start, end):
            amounts[at] = lead[at - start] if at - start < len(lead) else np.float32(1)
            stems[at] = terms[words[at], STEM]
            totals[stems[at]] += amounts[at]
        square = np.float32(1e-12)
        for at in range(start, end):
            total = totals[stems[at]] if stems[at] else amounts[at]
            weight = np.float32(1) + np.log(total)
            weight *= np.float32(minor) if marks[at] & MINOR else np.float32(1)
            amounts[at] *= weight / total
            square += amounts[at] * weight * idf[stems[at]] * idf[stems[at]]
        scales[text] = np.float32(1) / np.sqrt(square)
        for at in range(start, end):
            amounts[at] *= scales[text]
            totals[stems[at]] = 0
    return amounts, scales


@inner_kernel
def negated_share(word: int, marked: int, terms: Ints) -> np.float32:
    """Return how much of a token a negator acts on."""
    return np.float32(terms[word, NEGATABLE] / 100 if marked & NEGATED else 0)


@kernel
def pair_keys(
    bounds: Bounds, words: Ints, marks: Marks, terms: Ints, opening: int, window: int
) -> tuple[Bounds, Bounds]:
    """Return where each token's pairs begin, and their keys.

    A negated word pairs with NOT. Each of a text's `opening` tokens pairs with the `window` before
    it, in either order, since dialects order a question's words as they please.
    """
    starts, size = np.zeros(len(words) + 1, np.int64), 0
    keys = np.empty(len(words) + window * min(len(words), opening * len(bounds)), np.int64)
    for text in range(len(bounds) - 1):
        for at in range(bounds[text], bounds[text + 1]):
            is_opening, is_negated = at < bounds[text] + opening, marks[unsigned(at)] & NEGATED > 0
            partner = terms[words[at], PARTNER] if is_opening or is_negated else 0
            if partner:
                if is_negated:
                    keys[size], size = PAIR | partner, size + 1
                first = max(at - window, bounds[text]) if is_opening else at
                for before in range(first, at):
                    other = terms[words[before], PARTNER]
                    keys[size] = PAIR | min(partner, other) << 30 | max(partner, other)
                    size += other > 0
            starts[unsigned(at + 1)] = size
    return starts, keys[:size]


@kernel
def list_units(
    bounds: Bounds,
    words: Ints,
    marks: Marks,
    terms: Ints,
    amounts: Floats,
    scales: Floats,
    pair_starts: Bounds,
    pairs: Ints,
) -> tuple[Bounds, Ints, Floats]:
    """Return rows of words and pairs. Unit `u` is column `2u`, and its negated share `2u + 1`."""
    room, new_bounds = 2 * len(words) + len(pairs) + 1, np.zeros(len(bounds), np.int64)
    columns, values, size = np.empty(room, np.int32), np.empty(room, np.float32), 0
    for text in range(len(scales)):
        for at in range(unsigned(bounds[text]), unsigned(bounds[text + 1])):
            share = negated_share(words[at], marks[at], terms)
            columns[size], values[size] = 2 * words[at], amounts[at] * (1 - share)
            size += int(share < 1)
            columns[size], values[size] = 2 * words[at] + 1, amounts[at] * share
            size += int(share > 0)
            for pair in range(pair_starts[at], pair_starts[at + unsigned(1)]):
                columns[size], values[size] = 2 * pairs[pair], scales[text]
                size += pairs[pair] >= 0
        new_bounds[text + 1] = size
    return new_bounds, columns[:size], values[:size]


@inner_kernel
def write_letter_keys(units: Units, start: int, end: int, keys: Bounds, size: int) -> int:
    """Write from `keys[size]` on the key of a word's spelling, then of its runs of 2 and 3 letters.

    The word's edges count as letters, and أ, ة and ى are folded. Return the new size.
    """
    first, spelling, before, last = size, 0, 0, _EDGE
    for at in range(start, end + 1):
        letter = as_int(units[at]) if at < end else _EDGE
        if 0 <= letter - _FIRST_LETTER < len(_FOLDED):
            letter = _FOLDED[letter - _FIRST_LETTER]
        spelling = (spelling ^ spelling >> 31) * 0x5851F42D4C957F2D + letter
        if at - start <= MOST_LETTERS and end - start > 1:
            keys[size + 1] = last << _LETTER_BITS | letter & (1 << _LETTER_BITS) - 1
            keys[size + 2] = before << 2 * _LETTER_BITS | keys[size + 1]
            size += 2 if before else 1
        before, last = last, letter & (1 << _LETTER_BITS) - 1
    keys[first] = SPELLING | spelling & SPELLING - 1
    return size + 1


@kernel
def letter_keys(units: Units, starts: Ints, ends: Ints) -> tuple[Bounds, Bounds]:
    """Return where each word's letter keys begin, and the keys."""
    bounds = np.zeros(len(starts) + 1, np.int64)
    keys = np.empty(len(starts) * MOST_LETTER_KEYS, np.int64)
    for word in range(len(starts)):
        bounds[word + 1] = write_letter_keys(units, starts[word], ends[word], keys, bounds[word])
    return bounds, keys[: bounds[-1]]
