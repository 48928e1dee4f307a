"""Cuts normalised text into tokens.

A saved model records the version of the rules that it was trained with, and keeps them for ever. So
a change to where tokens end, or to how they are spelled, needs a new version.
"""

from html.entities import name2codepoint
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jidhr._native.kernel import as_int, inner_kernel, kernel
from jidhr.text import characters as c
from jidhr.text.characters import Kind
from jidhr.text.kernels import Ints, Kinds, Units
from jidhr.text.kernels.normalizing import entry_of, normalize

TOKEN_RULES = 2  # Version 1 knew no HTML entities, and left numbers as they were typed.

_NEWLINE = ord("\n")
_DOT, _COLON, _SLASH, _W, _AMPERSAND, _HASH, _SEMICOLON, _ZERO = map(ord, ".:/w&#;0")
_TEH_MARBUTA, _REH, _COMMA, _ARABIC_COMMA, _THOUSANDS = map(ord, "ةر,،٬")
_INSIDE_NUMBER = tuple(map(ord, ".,٫٬"))
_INSIDE_WORD = tuple(map(ord, "'’"))
_NOT_ENDING_LINK = tuple(map(ord, ".,;:!?)\"'"))
_LONGEST_ENTITY = 8  # as many letters as one integer holds
_ENTITIES = np.array([int.from_bytes(name.lower().encode()) for name in [*name2codepoint, "apos"]])
_AMP, _QUOT, _NBSP = map(int.from_bytes, (b"amp", b"quot", b"nbsp"))  # These often lose their ;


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
def _opens_thousands(kinds: Kinds, at: int) -> bool:
    """Return whether exactly three digits follow a place."""
    digits = 0
    while digits < 4 and kinds[at + 1 + digits] == Kind.NUMBER:
        digits += 1
    return digits == 3


@inner_kernel
def _joins_digits(units: Units, kinds: Kinds, at: int, rules: int) -> bool:
    """Return whether a character is a number's separator. Newspapers print ر for the point."""
    if kinds[at] == Kind.SPACE or not kinds[at - 1] == kinds[at + 1] == Kind.NUMBER:
        return False
    if rules >= 2 and units[at] == _ARABIC_COMMA:
        return _opens_thousands(kinds, at)
    return units[at] in _INSIDE_NUMBER or (rules >= 2 and units[at] == _REH)


@inner_kernel
def _word_end(units: Units, kinds: Kinds, start: int, rules: int) -> int:
    """Find the end of a number or of a word in another script, such as 3.5, mp3 or don't."""
    end = start + 1
    while True:
        kind = kinds[end]
        if kind == Kind.LETTER or kind == Kind.NUMBER or kind == Kind.MARK:
            end += 1
        elif _joins_digits(units, kinds, end, rules) or (
            kind == Kind.PUNCTUATION
            and kinds[end - 1] == kinds[end + 1] == Kind.LETTER
            and units[end] in _INSIDE_WORD
        ):
            end += 2
        else:
            return end


@inner_kernel
def _respell_number(units: Units, kinds: Kinds, start: int, end: int) -> int:
    """Write a number with one kind of point and nothing between thousands. Return its new end."""
    size = start + 1
    for at in range(start + 1, end):
        unit = units[at]
        if kinds[at - 1] == Kind.NUMBER and kinds[at] in (
            Kind.PUNCTUATION.value,
            Kind.ARABIC.value,
        ):
            is_comma = unit in (_COMMA, _ARABIC_COMMA, _THOUSANDS)
            if is_comma and units[start] != _ZERO and _opens_thousands(kinds, at):
                continue
            unit = _DOT
        units[size], size = unit, size + 1
    return size


@inner_kernel
def _entity_end(units: Units, kinds: Kinds, start: int) -> int:
    """Find the end of an HTML entity such as &quot;, &#1548; or &amp;lt;, or else of the &."""
    end, name = start + 1, _AMP
    while name == _AMP and end < len(units):
        is_numeric = units[end] == _HASH
        stop, name = end + is_numeric, 0
        while Kind.LETTER <= kinds[stop] <= Kind.NUMBER and units[stop] < 0x80:
            name = name << 8 | units[stop] if stop - end < _LONGEST_ENTITY else 0
            stop += 1
        is_closed = stop < len(units) and units[stop] == _SEMICOLON
        is_known = is_numeric and name != 0
        for known in _ENTITIES:
            is_known |= known == name
        if not ((is_known and is_closed) or name in (_AMP, _QUOT, _NBSP)):
            break
        end = stop + is_closed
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


@inner_kernel
def token_at(units: Units, kinds: Kinds, start: int, rules: int) -> tuple[int, int, int]:
    """Return the kind of the token at `start`, the end of its spelling, and where the text goes on.

    The kind is SPACE if no token starts there. A number is respelled in place, and may shrink.
    """
    kind = as_int(kinds[np.uint64(start)])
    if kind == Kind.ARABIC:
        end = _arabic_end(units, kinds, start)
    elif kind == Kind.SPACE or kind >= Kind.VOWEL:
        kind, end = Kind.SPACE.value, start + 1
    elif kind == Kind.LETTER or kind == Kind.NUMBER:
        word_end = _word_end(units, kinds, start, rules)
        end = _link_end(units, start, word_end)
        if end > word_end:
            kind = Kind.LINK.value
        elif rules >= 2 and kind == Kind.NUMBER:
            return kind, _respell_number(units, kinds, start, end), end
    elif rules >= 2 and units[start] == _AMPERSAND:
        end = _entity_end(units, kinds, start)
    else:
        end = _symbol_end(units, kinds, start)
    return kind, end, end


@kernel
def split(source: Units, alphabet: Units, longest_run: int, rules: int) -> tuple[Units, Ints, int]:
    """Normalise and tokenise. Return the text, five rows with a column a token, and their count.

    The rows are: start and end in the normalised text, kind, and start and end in `source`.
    """
    units, kinds, origins = normalize(source, alphabet, longest_run)
    tokens = np.empty((5, len(units)), np.int32)
    count = start = as_int(0)
    while start < len(units):
        kind, spelled_end, end = token_at(units, kinds, start, rules)
        if kind == Kind.SPACE:
            start = end
            continue
        # A token owns the vowels that were dropped after it, but not the invisible marks.
        last_origin, origin_end = origins[np.uint64(end - 1)], origins[np.uint64(end)]
        while origin_end > last_origin + 1 and (
            Kind.INVISIBLE
            <= entry_of(alphabet, source[origin_end - 1]) >> c.KIND_SHIFT
            <= Kind.JOINER
        ):
            origin_end -= 1
        at = np.uint64(count)
        tokens[0, at], tokens[1, at], tokens[2, at] = start, spelled_end, kind
        tokens[3, at], tokens[4, at] = origins[np.uint64(start)], max(origin_end, last_origin + 1)
        count, start = count + 1, end
    return units, tokens, count


@kernel
def written_tokens(text: Any, alphabet: Units) -> tuple[Units, Ints]:
    """Return the written tokens of UTF-32 text, a line each, and their starts, ends and kinds."""
    source = np.frombuffer(text, np.uint32)
    _, tokens, found = split(source, alphabet, as_int(0), as_int(TOKEN_RULES))
    count = 0
    for token in range(found):
        # One character, such as ﷺ, may spell many words.
        if not count or tokens[3, token] >= tokens[4, count - 1]:
            tokens[2, count], tokens[3, count] = tokens[2, token], tokens[3, token]
            count += 1
        tokens[4, count - 1] = tokens[4, token]
    lines, rows, size = np.empty(len(source) + count, np.uint32), np.empty((3, count), np.int32), 0
    for token in range(count):
        rows[0, token], rows[1, token], rows[2, token] = (
            tokens[3, token],
            tokens[4, token],
            tokens[2, token],
        )
        for at in range(tokens[3, token], tokens[4, token]):
            lines[size], size = source[at], size + 1
        lines[size], size = _NEWLINE, size + 1
    return lines[:size], rows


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
