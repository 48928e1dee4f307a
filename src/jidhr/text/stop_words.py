"""Stop words, with their clitics and their usual misspellings.

Each form is spelled out, and matched before letters are folded. Folding first would take the name
علي for على.
"""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from jidhr.text.alphabets import BARE
from jidhr.text.clitics import CONJUNCTIONS, PREPOSITIONS, PRONOUNS, attach
from jidhr.text.scanning import check_text, listed, scan
from jidhr.text.words import Words, WordTable

StopWordSetting = bool | Iterable[str]

_HAMZA_SLIPS = (str.maketrans("أإآ", "ااا"), str.maketrans("أإ", "إأ"))
_LAST_LETTER_SLIPS = {"ى": "ي", "ي": "ى", "ة": "ه"}


@cache
def _groups() -> dict[str, list[str]]:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return {name: words.split() for name, words in tomllib.loads(text).items()}


def _as_written(words: Iterable[str]) -> frozenset[str]:
    forms = attach(["", *CONJUNCTIONS], words)
    forms |= {form.translate(slip) for form in forms for slip in _HAMZA_SLIPS}
    forms |= {form[:-1] + _LAST_LETTER_SLIPS.get(form[-1], form[-1]) for form in forms}
    return frozenset(forms.difference(_groups()["content"]))


@cache
def negators() -> frozenset[str]:
    """Return the stop words that negate, such as لا and مش, in all their forms."""
    return _as_written(_groups()["negators"]).union(_groups()["english_negators"])


@cache
def default_stop_words() -> frozenset[str]:
    """Return the built-in Arabic and English stop words, in all their forms."""
    groups = _groups()
    words = {*groups["plain"], *groups["dialect"], *groups["other"]}
    words |= attach([""], groups["with_pronoun"], ["", *PRONOUNS])
    words |= attach([""], groups["before_pronoun"], PRONOUNS)
    words |= attach(["", *PREPOSITIONS], groups["with_preposition"])
    words |= attach(["", *PREPOSITIONS], groups["with_both"], ["", *PRONOUNS])
    return _as_written(words).union(negators(), groups["english"])


@cache
def _default_table() -> WordTable:
    return WordTable(Words.of(list(default_stop_words())))


class StopWords:
    """The built-in stop words (True), none (False), or exactly the caller's own."""

    def __init__(self, setting: StopWordSetting = True) -> None:
        self._own: WordTable | None = None
        if setting is not True:
            own = [] if setting is False or setting is None else listed(setting, "stop words")
            self._own = WordTable(scan([check_text(word) for word in own], BARE).words)

    def among(self, words: Words) -> NDArray[np.bool_]:
        """Return which of some VOWELLED or BARE words are stop words."""
        table = _default_table() if self._own is None else self._own
        return table.find(words.respelled(BARE)) >= 0
