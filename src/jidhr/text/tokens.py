"""Normalising and tokenising one text, for callers who want strings."""

from itertools import repeat
from typing import NamedTuple

import numpy as np

from jidhr.text.alphabets import FOLDED, PLAIN
from jidhr.text.characters import Kind
from jidhr.text.kernels import normalizing
from jidhr.text.scanning import check_text, scan
from jidhr.text.words import to_text, to_units

_KIND_NAMES = np.array([kind.name.lower() for kind in Kind], object)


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
    units, _, _ = normalizing.normalize(to_units(check_text(text)), FOLDED if fold else PLAIN, 0)
    return to_text(units)


def tokenize(text: str) -> list[Token]:
    """Return the words, numbers, links, punctuation and emoji of `text`, with their offsets."""
    scanned = scan([check_text(text)])
    starts, ends, kinds = scanned.starts, scanned.ends, scanned.kinds
    if (continues := starts[1:] < ends[:-1]).any():  # One character, such as ﷺ, spells many words.
        firsts, lasts = np.append(True, ~continues), np.append(~continues, True)
        starts, ends, kinds = starts[firsts], ends[lasts], kinds[firsts]
    spans = starts.tolist(), ends.tolist()
    written = [text[start:end] for start, end in zip(*spans, strict=True)]
    rows = zip(written, *spans, _KIND_NAMES[kinds].tolist(), strict=True)
    return list(map(tuple.__new__, repeat(Token), rows))  # as Token(*row), in a third of the time
