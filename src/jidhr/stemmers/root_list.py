"""The list of roots that a method chooses from: the user's, or else the lexicon's."""

import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from jidhr.errors import InputError, LimitError
from jidhr.lexicon.loading import lexicon_roots
from jidhr.stemmers.letters import LETTERS, UNSEATED
from jidhr.text import Words, check_text, listed, normalize

MAX_ROOTS = 100_000
SHORTEST_ROOT, LONGEST_ROOT = 3, 6

# Dictionaries often print a root as ك ت ب or ك-ت-ب.
SEPARATORS = re.compile(r"[\s\u2010-\u2015-]+")
_RADICALS = re.compile(f"[{LETTERS}]{{{SHORTEST_ROOT},{LONGEST_ROOT}}}")


def radicals_of(root: str) -> str:
    """Return a root's letters alone, with ء for every hamza."""
    return SEPARATORS.sub("", normalize(root)).translate(UNSEATED)


class RootList:
    """Roots in order of preference: `entries` as they were given, and their `radicals`."""

    def __init__(self, roots: Iterable[str] | None = None) -> None:
        entries = {root: root for root in lexicon_roots()} if roots is None else _checked(roots)
        self.radicals = list(entries)
        self.entries = list(entries.values())
        self._answers = Words.of([*self.entries, ""])

    def pick(self, indexes: NDArray[np.int32]) -> Words:
        """Return the entries at these indexes, with an empty word for -1."""
        return self._answers[indexes]


def _checked(roots: Iterable[str]) -> dict[str, str]:
    """Return the first entry for each set of radicals."""
    given = listed(roots, "roots")
    if not given:
        raise InputError("The list of roots is empty: leave it out to use the lexicon's.")
    if len(given) > MAX_ROOTS:
        raise LimitError(f"The list has {len(given):,} roots; the limit is {MAX_ROOTS:,}.")
    entries: dict[str, str] = {}
    for root in map(check_text, given):
        radicals = radicals_of(root)
        if not _RADICALS.fullmatch(radicals):
            raise InputError(
                f"A root has 3 to {LONGEST_ROOT} Arabic letters, with a doubled one written twice "
                f"(مدد), but the list has {root!r:.60}."
            )
        entries.setdefault(radicals, SEPARATORS.sub("", root))
    return entries
