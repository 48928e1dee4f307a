"""Which terms a word gives: the default blend of several kinds, or those of one stemmer."""

from collections.abc import Callable
from copy import copy
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jidhr.errors import InputError
from jidhr.features.counting import WordCounter, WordCounts
from jidhr.features.rows import Mask, spans
from jidhr.lexicon.loading import word_frequencies
from jidhr.morphology import best_readings
from jidhr.stemmers import METHODS, Stemmer
from jidhr.text import BARE, KEYS, Kind, StopWords, StopWordSetting, Words, WordTable, negators
from jidhr.text.characters import CODE_POINTS, KIND_SHIFT

StemmerSetting = str | Stemmer | Callable[[str], str | None]

BLEND = "blend"
MANY_TEXTS, _SOME_TEXTS = 1000, 50
SHORT_TEXT = 50  # distinct tokens
_COMMON_WORDS = 200_000
_BLEND_BLOCKS = {"stem": 1.0, "word": 1.0, "root": 0.5}
_MOST_LETTERS = 14
_PLAIN_COUNTER = WordCounter(BARE, 0, np.empty(0, np.float32))
# A title and its first lines say most about a text.
_BLEND_COUNTER = WordCounter(BARE, 2, 1 + 16 * np.exp(-np.arange(120, dtype=np.float32) / 12))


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
    """A choice of stemmer and stop words. Each kind of term that it gives is a block.

    `stop_words=None` drops the built-in ones, unless the blend is given many texts.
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
        self._may_keep_stop_words = stop_words is None
        self._takes_all_tokens = self._has_letters = False
        self._forms: dict[tuple[bool, bool], Recipe] = {}  # kept for their `common_terms`

    def __getstate__(self) -> dict[str, object]:
        kept = {name: value for name, value in vars(self).items() if name != "common_terms"}
        return kept | {"_forms": {}}

    def suited_to(self, counts: WordCounts) -> "Recipe":
        """Return the form of this recipe that is best for these training texts."""
        if not self.is_blend:
            return self
        are_short = counts.mean_length < SHORT_TEXT and counts.height >= _SOME_TEXTS
        key = counts.height >= MANY_TEXTS, are_short
        form = self._forms.setdefault(key, copy(self))
        form._takes_all_tokens, form._has_letters = key
        return form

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
        """The name and weight of each block. The first is nearest to what a reader calls a word."""
        if not self.is_blend:
            return {"term": 1.0}
        return _BLEND_BLOCKS | ({"letters": 1.4} if self._has_letters else {})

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
        readings, keys = best_readings(words), words.respelled(KEYS)
        stems, roots = (_or_else(t.respelled(KEYS), keys) for t in (readings.stems, readings.roots))
        blocks = [Terms(kept, stems), Terms(kept, keys), Terms(kept, roots)]
        return [*blocks, _letter_runs(kept, keys)] if self._has_letters else blocks

    def _counts_as_word(self, words: Words) -> Mask:
        kinds, is_stop_word = _kinds(words), self._stop_words.among(words)
        if not self.is_blend:
            return (kinds <= Kind.LETTER.value) & ~is_stop_word
        if self._has_built_in_list:
            is_stop_word &= _table(negators()).find(words) < 0
        if self._takes_all_tokens:  # Given many texts, even particles and punctuation tell.
            return np.ones(len(words), bool) if self._may_keep_stop_words else ~is_stop_word
        is_sign = (kinds == Kind.SYMBOL.value) | (_table(frozenset("!?؟")).find(words) >= 0)
        is_word: Mask = (kinds <= Kind.LETTER.value) | is_sign
        return is_word & ~is_stop_word


def _or_else(terms: Words, others: Words) -> Words:
    absent = terms.lengths == 0
    return terms.replaced(absent, others[absent])


def _letter_runs(owners: NDArray[np.intp], words: Words) -> Terms:
    """Return each word's runs of 3 and 4 letters, which join spellings that no lexicon lists."""
    edged = Words.from_lines("\n" + words.lines())[1:]
    edged.units[edged.units == ord("\n")] = ord("_")
    lengths = np.minimum(edged.lengths, _MOST_LETTERS) + 2
    sizes = np.repeat([3, 4], len(words))
    counts = np.tile(lengths, 2) - sizes + 1
    starts = spans(np.tile(edged.starts - 1, 2), counts).astype(np.int32)
    runs = Words(edged.units, starts, starts + sizes.astype(np.int32).repeat(counts))
    return Terms(np.tile(owners, 2).repeat(counts), runs)
