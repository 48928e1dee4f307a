"""Normalising and tokenising one text, for callers who want strings."""

from typing import NamedTuple

from jidhr.characters import Kind
from jidhr.text import kernels
from jidhr.text.alphabets import FOLDED, PLAIN
from jidhr.text.scan import check_text, scan
from jidhr.text.words import to_text, to_units

_KIND_NAMES = [kind.name.lower() for kind in Kind]


class Token(NamedTuple):
    """A token as it was written: `text` is the caller's string from `start` to `end`."""

    text: str
    start: int
    end: int
    kind: str  # arabic, letter, number, punctuation, symbol or link


def normalize(text: str, *, fold: bool = False) -> str:
    """Return `text` in one Unicode form, without vowels, tatweel or invisible marks.

    `fold` also writes أإآ as ا, ى as ي and ة as ه.
    """
    units, _, _ = kernels.normalize(to_units(check_text(text)), FOLDED if fold else PLAIN, 0)
    return to_text(units)


def tokenize(text: str) -> list[Token]:
    """Return the words, numbers, links, punctuation and emoji of `text`, with their offsets."""
    scanned = scan([check_text(text)])
    tokens: list[Token] = []
    columns = scanned.starts.tolist(), scanned.ends.tolist(), scanned.kinds.tolist()
    for start, end, kind in zip(*columns, strict=True):
        if tokens and start < tokens[-1].end:  # One character, such as ﷺ, spells several words.
            start, name = tokens[-1].start, tokens.pop().kind
        else:
            name = _KIND_NAMES[kind]
        tokens.append(Token(text[start:end], start, end, name))
    return tokens
