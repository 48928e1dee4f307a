"""The analyser's affixes as the tagger sees them, and the cutting of a written word at them."""

from functools import cache
from zlib import crc32

import numpy as np

from jidhr._native.kernel import as_int, inner_kernel
from jidhr.lexicon.grammar import Clitic
from jidhr.morphology.kernels.records import Table
from jidhr.morphology.whole import affix_clitics
from jidhr.text.characters import KIND_SHIFT, VALUE_MASK, Kind
from jidhr.text.kernels.normalizing import entry_of

MOST_CLITICS = 5  # at one end of a word
# The `lengths` are those of an affix's `count` segments. The article is no segment: Universal
# Dependencies leaves it on its noun. Affixes are numbered anew by each build of the lexicon, so
# the model knows one only by the hashes of its clitics' letters (`name`) and of their `tags`.
AFFIX = np.dtype(
    [
        ("name", "i4"),
        ("tags", "i4"),
        ("lengths", "u1", MOST_CLITICS),
        ("count", "u1"),
        ("letters", "u1"),
    ],
    align=True,
)

_ALIF = ord("ا")


def _is_article(clitic: Clitic) -> bool:
    return clitic.upos == "DET" and clitic.letters in ("ال", "ل", "ا")


def _hash(parts: list[str]) -> int:
    return crc32(" ".join(parts).encode()) >> 1


@cache
def segment_tags() -> list[tuple[str, ...]]:
    """Return the tags of each affix's segments."""
    return [tuple(x.upos for x in some if not _is_article(x)) for some in affix_clitics()]


@cache
def affix_table() -> Table:
    """Return an AFFIX for each of the analyser's."""
    table = np.zeros(len(affix_clitics()), AFFIX)
    for row, clitics, tags in zip(table, affix_clitics(), segment_tags(), strict=True):
        row["name"], row["tags"] = _hash([x.letters + x.upos for x in clitics]), _hash([*tags])
        row["lengths"][: len(tags)] = [len(x.letters) for x in clitics if not _is_article(x)]
        row["count"], row["letters"] = len(tags), sum(len(x.letters) for x in clitics)
    return table


@inner_kernel
def _letters_in(unit: int, alphabet: Table) -> int:
    """Return how many letters a written character spells: none if it is a vowel or a tatweel."""
    entry = as_int(entry_of(alphabet, unit))
    if entry >> KIND_SHIFT != Kind.LIGATURE:
        return as_int(entry >> KIND_SHIFT == Kind.ARABIC)
    count, part = 0, entry & VALUE_MASK
    while alphabet[part]:
        count, part = count + (as_int(alphabet[part]) >> KIND_SHIFT == Kind.ARABIC), part + 1
    return count


@inner_kernel
def _past_run(written: Table, at: int, step: int) -> int:
    """Return the far end of the run at `at` if it is one letter stretched, or else `at`."""
    end = at
    while 0 <= end + step < len(written) and written[end + step] == written[at]:
        end += step
    return end if abs(end - at) > 1 or written[at] == _ALIF else at


@inner_kernel
def cut_after(written: Table, start: int, letters: int, alphabet: Table) -> int:
    """Return the place after so many letters and their marks, or -1 if it is inside a ligature."""
    at = start
    while at < len(written):
        count = _letters_in(written[at], alphabet)
        if count and letters <= 0:
            return at if letters == 0 else -1
        letters, at = letters - count, at + 1
    return -1


@inner_kernel
def cut_before(written: Table, stop: int, letters: int, alphabet: Table) -> int:
    """Return the place so many letters before `stop`, or -1 if it is inside a ligature."""
    at = stop
    while at > 0 and letters > 0:
        at = _past_run(written, at - 1, -1)
        letters -= _letters_in(written[at], alphabet)
    return at if letters == 0 else -1
