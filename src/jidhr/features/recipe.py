"""Which terms a word gives: its stem, spelling and root together, or those of one stemmer."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jidhr.errors import InputError
from jidhr.features.counting import WordCounter
from jidhr.features.rows import Mask
from jidhr.lexicon.loading import word_frequencies
from jidhr.morphology import AnalyzedWords, analyzed
from jidhr.stemmers import METHODS, Stemmer
from jidhr.text import (
    BARE,
    KEYS,
    Kind,
    StopWords,
    StopWordSetting,
    Words,
    WordTable,
    negators,
    scan,
)
from jidhr.text.characters import CODE_POINTS, KIND_SHIFT

StemmerSetting = str | Stemmer | Callable[[str], str | None]

BLEND = "blend"
_COMMON_WORDS = 200_000
_BLEND_BLOCKS = {"stem": 1.0, "word": 1.0, "root": 0.5}
_PLAIN_COUNTER = WordCounter(BARE, 0, np.empty(0, np.float32))
# A title and its first lines say most about a text.
LEADING_COUNTER = WordCounter(BARE, 2, 1 + 16 * np.exp(-np.arange(120, dtype=np.float32) / 12))


class Terms(NamedTuple):
    """One kind of term for a list of words: `terms[i]` comes from the word `owners[i]`."""

    owners: NDArray[np.intp]
    terms: Words


def common_words() -> Words:
    """Return the words that a model can read although it never met them in training."""
    return word_frequencies("ar")[0][:_COMMON_WORDS]


def stems_and_roots(words: AnalyzedWords) -> tuple[Words, Words]:
    """Return each word's stem and root, folded. One with no root has its stem for that."""
    stems, roots = words.stems.respelled(KEYS), words.roots.respelled(KEYS)
    absent = roots.lengths == 0
    return stems, roots.replaced(absent, stems[absent])


@cache
def _table(words: frozenset[str]) -> WordTable:
    return WordTable(Words.of(list(words)))


def _kinds(words: Words) -> NDArray[np.integer]:
    return BARE.take(np.minimum(words.units[words.starts], CODE_POINTS - 1)) >> KIND_SHIFT


def is_word_or_emoji(words: Words) -> Mask:
    """Return which of some tokens are neither numbers nor punctuation."""
    kinds = _kinds(words)
    is_either: Mask = (kinds <= Kind.LETTER.value) | (kinds == Kind.SYMBOL.value)
    return is_either


class Recipe:
    """A choice of stemmer and stop words, for TF-IDF. Each kind of term that it gives is a block.

    `stop_words=None` takes those of a `Stemmer`, or else the built-in ones.
    """

    def __init__(self, stemmer: StemmerSetting, stop_words: StopWordSetting | None) -> None:
        if isinstance(stemmer, Stemmer):
            stop_words = stemmer.stop_words if stop_words is None else stop_words
        elif not callable(stemmer) and stemmer not in (BLEND, *METHODS):
            choices = ", ".join((BLEND, *METHODS))
            raise InputError(f"There is no stemmer {stemmer!r}. Choose from {choices}.")
        elif stemmer != BLEND:
            stemmer = Stemmer(stemmer)
        self._stemmer = stemmer if isinstance(stemmer, Stemmer) else None
        self._stop_words = StopWords(True if stop_words is None else stop_words)
        self._has_built_in_list = stop_words is None or stop_words is True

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
        return LEADING_COUNTER if self.is_blend else _PLAIN_COUNTER

    @property
    def blocks(self) -> dict[str, float]:
        """The name and weight of each block. The first is nearest to what a reader calls a word."""
        return _BLEND_BLOCKS if self.is_blend else {"term": 1.0}

    @property
    def own_words(self) -> Words:
        """The words for which the user gave the stemmer an answer."""
        return scan(list((self._stemmer and self._stemmer.words) or ()), BARE).words

    @cached_property
    def common_terms(self) -> list[Terms]:
        """The terms of `common_words`."""
        return self.terms(common_words())

    def terms(self, words: Words) -> list[Terms]:
        """Return the terms of some BARE words, for each block."""
        kept = np.flatnonzero(self._counts_as_word(words))
        words = words[kept]
        if self._stemmer is not None:
            return [Terms(kept, self._stemmer.reduce(words))]
        stems, roots = stems_and_roots(analyzed(words))
        return [Terms(kept, stems), Terms(kept, words.respelled(KEYS)), Terms(kept, roots)]

    def _counts_as_word(self, words: Words) -> Mask:
        is_stop_word = self._stop_words.among(words)
        if not self.is_blend:
            return (_kinds(words) <= Kind.LETTER.value) & ~is_stop_word
        if self._has_built_in_list:
            is_stop_word &= _table(negators()).find(words) < 0
        is_emphatic = _table(frozenset("!?؟")).find(words) >= 0
        return (is_word_or_emoji(words) | is_emphatic) & ~is_stop_word
