"""Which terms a word gives: the default blend of several kinds, or those of one stemmer."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jidhr.characters import CODE_POINTS, KIND_SHIFT
from jidhr.classification.counting import WordCounter
from jidhr.errors import InputError
from jidhr.morphology import best_readings, word_frequencies
from jidhr.stemmers import METHODS, Stemmer
from jidhr.text import BARE, KEYS, Kind, StopWords, StopWordSetting, Words, WordTable, negators

StemmerSetting = str | Stemmer | Callable[[str], str | None]

BLEND = "blend"
_COMMON_WORDS = 200_000
_BLEND_BLOCKS = {"word": 1.0, "stem": 1.0, "root": 0.5}
_PLAIN_COUNTER = WordCounter(BARE, 0, np.empty(0, np.float32))
# A title and its first lines say most about a text.
_BLEND_COUNTER = WordCounter(BARE, 2, 1 + 8 * np.exp(-np.arange(160, dtype=np.float32) / 20))


class Terms(NamedTuple):
    """One kind of term for a list of words: `terms[i]` comes from the word `owners[i]`."""

    owners: NDArray[np.intp]
    terms: Words


def common_words() -> Words:
    """Return the words that a model can read although it never met them in training."""
    return word_frequencies("ar")[0][:_COMMON_WORDS]


@cache
def _table(words: frozenset[str]) -> WordTable:
    return WordTable(Words.of(list(words)))


def _kinds(words: Words) -> NDArray[np.integer]:
    return BARE.take(np.minimum(words.units[words.starts], CODE_POINTS - 1)) >> KIND_SHIFT


class Recipe:
    """A choice of stemmer and stop words. Each kind of term that it gives is a block."""

    def __init__(self, stemmer: StemmerSetting, stop_words: StopWordSetting) -> None:
        if isinstance(stemmer, Stemmer):
            stop_words = stemmer.stop_words if stop_words is True else stop_words
        elif not callable(stemmer) and stemmer not in (BLEND, *METHODS):
            choices = ", ".join((BLEND, *METHODS))
            raise InputError(f"There is no stemmer {stemmer!r}. Choose from {choices}.")
        elif stemmer != BLEND:
            stemmer = Stemmer(stemmer)
        self._stemmer = stemmer if isinstance(stemmer, Stemmer) else None
        self._stop_words = StopWords(stop_words)
        self._keeps_negators = stop_words is True

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "common_terms"}

    @property
    def is_blend(self) -> bool:
        """Whether this is the default recipe."""
        return self._stemmer is None

    @property
    def is_users_code(self) -> bool:
        """Whether the stemmer is the user's own function."""
        return self._stemmer is not None and callable(self._stemmer.method)

    @property
    def counter(self) -> WordCounter:
        """How texts are counted."""
        return _BLEND_COUNTER if self.is_blend else _PLAIN_COUNTER

    @property
    def blocks(self) -> dict[str, float]:
        """The name of each block, and the length that it is scaled to."""
        return _BLEND_BLOCKS if self.is_blend else {"term": 1.0}

    @property
    def main_block(self) -> int:
        """The block whose terms are nearest to what a reader calls a word."""
        return 1 if self.is_blend else 0

    @cached_property
    def common_terms(self) -> list[Terms]:
        """The terms of `common_words`."""
        return self.terms(common_words())

    def terms(self, words: Words) -> list[Terms]:
        """Return the terms of some BARE words, for each block."""
        kinds = _kinds(words)
        is_content = (kinds <= Kind.LETTER.value) & ~self._stop_words.among(words)
        if self._stemmer is not None:
            content = np.flatnonzero(is_content)
            return [Terms(content, self._stemmer.reduce(words[content]))]
        is_content |= (kinds == Kind.SYMBOL.value) | (_table(frozenset("!?؟")).find(words) >= 0)
        if self._keeps_negators:
            is_content |= _table(negators()).find(words) >= 0
        content = np.flatnonzero(is_content)
        words = words[content]
        readings = best_readings(words)
        return [
            Terms(content, _or_word(terms, words).respelled(KEYS))
            for terms in (words, readings.stems, readings.roots)
        ]


def _or_word(terms: Words, words: Words) -> Words:
    """Return the terms, with the word itself where it has none."""
    absent = terms.lengths == 0
    return terms.replaced(absent, words[absent])
