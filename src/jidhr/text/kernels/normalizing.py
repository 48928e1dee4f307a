"""Rewrites text, or a list of words, through an alphabet."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jidhr._native.kernel import as_int, inner_kernel, kernel, lean_kernel
from jidhr.text import characters as c
from jidhr.text.characters import Kind
from jidhr.text.kernels import Ints, Kinds, Units

_NEWLINE = ord("\n")
_UNLISTED = Kind.LETTER << c.KIND_SHIFT


@inner_kernel
def entry_of(alphabet: Units, unit: int) -> int:
    """Return what an alphabet says of a code point."""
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
def normalize_into(
    source: Units, alphabet: Units, longest_run: int, units: Units, kinds: Kinds, origins: Ints
) -> int:
    """Write the normalised text, each unit's kind and its place in `source`.

    Return its size, or -1 if its ligatures need more room.
    """
    size, tatweel_at = as_int(0), as_int(-1)
    for origin in range(len(source)):
        entry, part = entry_of(alphabet, source[origin]), 0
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
        size = normalize_into(source, alphabet, longest_run, units, kinds, origins)
        if size >= 0:
            return units[:size], kinds, origins
        room *= 2


@kernel
def normalized_text(text: Any, alphabet: Units) -> Units:
    """Return UTF-32 text normalised. On a short text, each array to or from Python counts."""
    return normalize(np.frombuffer(text, np.uint32), alphabet, as_int(0))[0]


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
            entry = entry_of(alphabet, units[at]) if len(alphabet) else int(units[at])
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
            entry_of(alphabet, units[starts[word]]) >> c.KIND_SHIFT == Kind.ARABIC
        )
    return found
