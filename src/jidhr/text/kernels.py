"""The loops under all work on text: normalise it, cut it into tokens, number the distinct words.

Text is an array of code points. A list of words is such an array with the start and the end of
each word. Indexes are unsigned in the tight loops, or numba would test each one for being negative.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jidhr._native.kernel import as_int, inner_kernel, kernel, lean_kernel, prefetch
from jidhr.text import characters as c
from jidhr.text.characters import Kind

Units = NDArray[np.uint32]
Ints = NDArray[np.int32]
Kinds = NDArray[np.uint8]
Slots = NDArray[Any]

SLOT = np.dtype([("key", "i8"), ("number", "i4")])  # `number` is a word's id plus one, or 0

_BEFORE_LETTERS = ord("ء") - 1
_SHORT_WORD = 9
_LOOK_AHEAD = 64  # how many words' slots are fetched from memory together
_NEWLINE, _DOT, _COLON, _SLASH, _W = map(ord, "\n.:/w")
_TEH_MARBUTA = ord("ة")
_INSIDE_NUMBER = tuple(map(ord, ".,٫٬"))
_INSIDE_WORD = tuple(map(ord, "'’"))
_NOT_ENDING_LINK = tuple(map(ord, ".,;:!?)\"'"))
_UNLISTED = Kind.LETTER << c.KIND_SHIFT


@inner_kernel
def _entry(alphabet: Units, unit: int) -> int:
    return int(alphabet[unit]) if unit < c.CODE_POINTS else _UNLISTED | unit


@inner_kernel
def _apply_accent(alphabet: Units, listed: int, units: Units, kinds: Kinds, size: int) -> int:
    """Compose an accent with the letter before it, or return the entry to write in its place."""
    base = size - 1
    while base > 0 and kinds[base] == Kind.VOWEL and size - base < 4:
        base -= 1
    pair = listed + 1
    while base >= 0 and alphabet[pair] != 0:
        if alphabet[pair] == units[base]:
            units[base] = alphabet[pair + 1]
            return Kind.DROPPED.value << c.KIND_SHIFT
        pair += 2
    return int(alphabet[listed])


@inner_kernel
def _is_in_emoji(units: Units, kinds: Kinds, at: int) -> bool:
    if at > 0 and kinds[at] == Kind.MARK and units[at] != c.ZERO_WIDTH_JOINER:
        at -= 1
    return bool(at >= 0 and kinds[at] == Kind.SYMBOL)


@inner_kernel
def _is_run_too_long(units: Units, kinds: Kinds, at: int, longest_run: int) -> bool:
    run = 1
    while run <= min(longest_run, at) and units[at - run] == units[at]:
        run += 1
    return bool(run > longest_run and kinds[at] == Kind.ARABIC)


@inner_kernel
def _normalize(
    source: Units, alphabet: Units, longest_run: int, units: Units, kinds: Kinds, origins: Ints
) -> int:
    """Write the normalised text, each unit's kind and its place in `source`.

    Return its size, or -1 if its ligatures need more room.
    """
    size, tatweel_at = as_int(0), as_int(-1)
    for origin in range(len(source)):
        entry, part = _entry(alphabet, source[origin]), 0
        kind, at = entry >> c.KIND_SHIFT, np.uint64(size)
        if kind <= Kind.SYMBOL:  # nearly all text
            units[at], kinds[at], origins[at] = entry & c.VALUE_MASK, kind, origin
            size += not (longest_run and _is_run_too_long(units, kinds, size, longest_run))
            continue
        if kind == Kind.LIGATURE:
            if size + c.LONGEST_LIGATURE + len(source) - origin > len(units):
                return -1
            part = entry & c.VALUE_MASK
            entry = alphabet[part]
        while entry:
            if entry >> c.KIND_SHIFT == Kind.ACCENT:
                listed = entry & c.VALUE_MASK
                is_hamza = alphabet[listed] >> c.KIND_SHIFT == Kind.ARABIC.value
                is_seated = is_hamza and tatweel_at == size
                entry = _apply_accent(alphabet, listed, units, kinds, 0 if is_seated else size)
            kind = entry >> c.KIND_SHIFT
            if kind == Kind.JOINER and _is_in_emoji(units, kinds, size - 1):
                kind = Kind.MARK.value
            if kind == Kind.TATWEEL or (kind == Kind.VOWEL and tatweel_at == size):
                tatweel_at = size + (kind == Kind.VOWEL)
            if kind <= Kind.MARK:
                units[size], kinds[size], origins[size] = entry & c.VALUE_MASK, kind, origin
                size += not (longest_run and _is_run_too_long(units, kinds, size, longest_run))
            part += part > 0
            entry = alphabet[part] if part else 0
    kinds[size], origins[size] = Kind.SPACE.value, len(source)
    return size


@kernel
def normalize(source: Units, alphabet: Units, longest_run: int) -> tuple[Units, Kinds, Ints]:
    """Return the normalised text, and each unit's kind and place in `source`, with a spare last."""
    room = len(source) + len(source) // 16 + 2 * c.LONGEST_LIGATURE
    while True:
        units, kinds = np.empty(room, np.uint32), np.empty(room, np.uint8)
        origins = np.empty(room, np.int32)
        size = _normalize(source, alphabet, longest_run, units, kinds, origins)
        if size >= 0:
            return units[:size], kinds, origins
        room *= 2


@inner_kernel
def _arabic_end(units: Units, kinds: Kinds, start: int) -> int:
    """Find the end of an Arabic word. Nothing follows ة, so مدينةالرياض is two words."""
    end, is_closed = np.uint64(start + 1), False
    while kinds[end] == Kind.ARABIC or kinds[end] >= Kind.VOWEL:
        if units[end] == _TEH_MARBUTA:
            is_closed = True
        elif is_closed and kinds[end] == Kind.ARABIC:
            break
        end += np.uint64(1)
    return as_int(end)


@inner_kernel
def _word_end(units: Units, kinds: Kinds, start: int) -> int:
    """Find the end of a number or of a word in another script, such as 3.5, mp3 or don't."""
    end = start + 1
    while True:
        kind = kinds[end]
        if kind == Kind.LETTER or kind == Kind.NUMBER or kind == Kind.MARK:
            end += 1
        elif kind == Kind.PUNCTUATION and (
            (kinds[end - 1] == kinds[end + 1] == Kind.NUMBER and units[end] in _INSIDE_NUMBER)
            or (kinds[end - 1] == kinds[end + 1] == Kind.LETTER and units[end] in _INSIDE_WORD)
        ):
            end += 2
        else:
            return end


@inner_kernel
def _link_end(units: Units, start: int, end: int) -> int:
    """Return where the link that opens with the word from `start` to `end` ends, or else `end`."""
    is_www = end == start + 3 and units[start] == units[start + 1] == units[start + 2] == _W
    rest = end + (1 if is_www else 3)
    if rest >= len(units) or not 0x20 < units[rest] < 0x7F:
        return end
    if not (
        units[end] == _DOT
        if is_www
        else units[end] == _COLON and units[end + 1] == units[end + 2] == _SLASH
    ):
        return end
    while end < len(units) and 0x20 < units[end] < 0x7F:
        end += 1
    while units[end - 1] in _NOT_ENDING_LINK:
        end -= 1
    return end


@inner_kernel
def _symbol_end(units: Units, kinds: Kinds, start: int) -> int:
    """Find the end of a sign or an emoji, which may be a flag or several emoji joined."""
    end = start + 1
    if kinds[end] == Kind.SYMBOL and (
        c.FIRST_FLAG_LETTER <= units[start] <= c.LAST_FLAG_LETTER
        and c.FIRST_FLAG_LETTER <= units[end] <= c.LAST_FLAG_LETTER
    ):
        end += 1
    while kinds[end] == Kind.MARK or (
        kinds[end] == Kind.SYMBOL and units[end - 1] == c.ZERO_WIDTH_JOINER
    ):
        end += 1
    return end


@kernel
def split(source: Units, alphabet: Units, longest_run: int) -> tuple[Units, Ints, int]:
    """Normalise and tokenise. Return the text, five rows with a column a token, and their count.

    The rows are: start and end in the normalised text, kind, and start and end in `source`.
    """
    units, kinds, origins = normalize(source, alphabet, longest_run)
    tokens = np.empty((5, len(units)), np.int32)
    count = start = as_int(0)
    while start < len(units):
        kind = int(kinds[np.uint64(start)])
        end = start + 1
        if kind == Kind.ARABIC:
            end = _arabic_end(units, kinds, start)
        elif kind == Kind.SPACE or kind >= Kind.VOWEL:
            start = end
            continue
        elif kind == Kind.LETTER or kind == Kind.NUMBER:
            word_end = _word_end(units, kinds, start)
            end = _link_end(units, start, word_end)
            kind = Kind.LINK.value if end > word_end else kind
        else:
            end = _symbol_end(units, kinds, start)
        # A token owns the vowels that were dropped after it, but not the invisible marks.
        last_origin, origin_end = origins[np.uint64(end - 1)], origins[np.uint64(end)]
        while origin_end > last_origin + 1 and (
            Kind.INVISIBLE
            <= _entry(alphabet, source[origin_end - 1]) >> c.KIND_SHIFT
            <= Kind.JOINER
        ):
            origin_end -= 1
        at = np.uint64(count)
        tokens[0, at], tokens[1, at], tokens[2, at] = start, end, kind
        tokens[3, at], tokens[4, at] = origins[np.uint64(start)], max(origin_end, last_origin + 1)
        count, start = count + 1, end
    return units, tokens, count


@lean_kernel
def total_length(starts: Ints, ends: Ints) -> int:
    """Return how many units some words have in all."""
    total = 0
    for word in range(len(starts)):
        total += ends[word] - starts[word]
    return total


@kernel
def respell(units: Units, starts: Ints, ends: Ints, alphabet: Units) -> tuple[Units, Ints, Ints]:
    """Copy words, a line each, through `alphabet` unless that is empty."""
    out, size = np.empty(total_length(starts, ends) + len(starts), np.uint32), 0
    new_starts, new_ends = np.empty(len(starts), np.int32), np.empty(len(starts), np.int32)
    for word in range(len(starts)):
        new_starts[word] = size
        for at in range(np.uint64(starts[word]), np.uint64(ends[word])):
            entry = _entry(alphabet, units[at]) if len(alphabet) else int(units[at])
            kind = entry >> c.KIND_SHIFT
            if kind != Kind.DROPPED:
                out[np.uint64(size)] = entry & c.VALUE_MASK if kind <= Kind.MARK else units[at]
                size += 1
        new_ends[word], out[size] = size, _NEWLINE
        size += 1
    return out[:size], new_starts, new_ends


@kernel
def are_arabic(units: Units, starts: Ints, ends: Ints, alphabet: Units) -> NDArray[np.bool_]:
    """Return which words start with an Arabic letter."""
    found = np.empty(len(starts), np.bool_)
    for word in range(len(starts)):
        found[word] = starts[word] < ends[word] and (
            _entry(alphabet, units[starts[word]]) >> c.KIND_SHIFT == Kind.ARABIC
        )
    return found


@kernel
def share_out(starts: Ints, ends: Ints, lengths: NDArray[np.intp]) -> NDArray[np.intp]:
    """Make offsets into texts that were joined by line breaks offsets into each token's own text.

    Return where each text's tokens begin.
    """
    bounds, token, offset = np.empty(len(lengths) + 1, np.intp), 0, 0
    for text in range(len(lengths)):
        bounds[text] = token
        while token < len(starts) and starts[token] - offset < lengths[text]:
            starts[token] -= offset
            ends[token] -= offset
            token += 1
        offset += lengths[text] + 1
    bounds[-1] = token
    return bounds


@inner_kernel
def _key(units: Units, start: int, end: int, multiplier: int) -> int:
    """Return a short word's letters as a positive number, or any other word's hash, negative."""
    packed, beyond = end - start, 0
    if packed == 1:
        return int(units[start]) + 1
    if 0 < packed <= _SHORT_WORD:
        for offset in range(_SHORT_WORD):  # Repeating the last letter saves guessing where it ends.
            letter = (
                units[np.uint64(start + offset if start + offset < end else end - 1)]
                - _BEFORE_LETTERS
            )
            packed, beyond = packed << 6 | letter, beyond | letter
        if beyond >> 6 == 0:  # They are all Arabic letters or vowels.
            return packed
    for at in range(np.uint64(start), np.uint64(end)):
        packed = (packed ^ packed >> 32) * multiplier + units[at]
    return packed | -1 << 63


@inner_kernel
def _home(key: int, multiplier: int, slots: Slots) -> int:
    return (key ^ key >> 29) * multiplier >> 32 & len(slots) - 1


@inner_kernel
def _is_same(units: Units, start: int, end: int, known: Units, other: int, other_end: int) -> bool:
    if end - start != other_end - other:
        return False
    for offset in range(end - start):  # noqa: SIM110, since numba has no generators
        if units[start + offset] != known[other + offset]:
            return False
    return True


@kernel
def number_words(
    units: Units,
    starts: Ints,
    ends: Ints,
    slots: Slots,
    known: Units,
    bounds: Ints,
    count: int,
    multiplier: int,
    adds: bool,
) -> tuple[Ints, int]:
    """Look each word up in a hash table of `count` words. Return their ids, and the new count.

    A word that is not there is added if `adds`, and otherwise gets the id -1. Where a key is only
    a hash the letters are compared, so two words are never confused.
    """
    ids, keys = np.empty(len(starts), np.int32), np.empty(_LOOK_AHEAD, np.int64)
    for first in range(0, len(starts), _LOOK_AHEAD):
        stop = min(first + _LOOK_AHEAD, len(starts))
        for word in range(first, stop):
            keys[word - first] = _key(units, starts[word], ends[word], multiplier)
            prefetch(slots, _home(keys[word - first], multiplier, slots))
        for word in range(first, stop):
            key, start, end = keys[word - first], starts[word], ends[word]
            at = _home(key, multiplier, slots)
            while slots[at].number:
                if slots[at].key == key:
                    other = slots[at].number
                    if key >= 0 or _is_same(
                        units, start, end, known, bounds[other - 1], bounds[other]
                    ):
                        break
                at = (at + 1) & (len(slots) - 1)
            if adds and not slots[at].number:
                for offset in range(end - start):
                    known[bounds[count] + offset] = units[start + offset]
                bounds[count + 1] = bounds[count] + end - start
                count += 1
                slots[at].key, slots[at].number = key, count
            ids[word] = slots[at].number - 1
    return ids, count
