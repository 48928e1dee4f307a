"""Normalising and tokenising one text, for callers who want strings."""

from codecs import utf_32_le_encode
from itertools import repeat
from typing import NamedTuple

from jidhr._native.untracked import untracked
from jidhr.text.alphabets import FOLDED, PLAIN, VOWELLED
from jidhr.text.characters import Kind
from jidhr.text.kernels import normalizing
from jidhr.text.kernels.splitting import written_tokens
from jidhr.text.scanning import check_text
from jidhr.text.words import to_text

_KIND_NAME = [kind.name.lower() for kind in Kind].__getitem__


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
    source = utf_32_le_encode(check_text(text), "surrogatepass")[0]
    return to_text(normalizing.normalized_text(source, FOLDED if fold else PLAIN))


def tokenize(text: str) -> list[Token]:
    """Return the words, numbers, links, punctuation and emoji of `text`, with their offsets."""
    units, rows = written_tokens(utf_32_le_encode(check_text(text), "surrogatepass")[0], VOWELLED)
    starts, ends, kinds = rows.tolist()
    fields = zip(to_text(units).split("\n"), starts, ends, map(_KIND_NAME, kinds), strict=False)
    return untracked(map(tuple.__new__, repeat(Token), fields))  # Token(*row), with no frame
