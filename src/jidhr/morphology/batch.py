"""The batch analysis: texts to their distinct words, each with its root, lemma and stem."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jidhr.morphology.cache import WordCache, remembered
from jidhr.morphology.cache.kernels import unglued
from jidhr.morphology.cache.tables import STOP_WORD
from jidhr.morphology.kernels.writing import LEMMA, ROOT, STEM
from jidhr.morphology.readings import PARTS_OF_SPEECH
from jidhr.text import Tokens, Words, scan
from jidhr.text.kernels import Ints


@dataclass(slots=True)
class AnalyzedWords:
    """The likeliest reading of each of some words. Each property has an item a word."""

    cache: WordCache
    ids: Ints

    def __len__(self) -> int:
        return len(self.ids)

    def part(self, part: int) -> Words:
        """Return each word's ROOT, LEMMA or STEM, which is empty if it has none."""
        bounds = self.cache.rows["bounds"]
        starts, ends = bounds[self.ids, part], bounds[self.ids, part + 1]
        return Words(self.cache.tables.terms, starts, ends).packed()

    @property
    def written(self) -> Words:
        """The words, VOWELLED."""
        return self.cache.written(self.ids)

    @property
    def roots(self) -> Words:
        """The roots. A word that has none has an empty one."""
        return self.part(ROOT)

    @property
    def lemmas(self) -> Words:
        """The unvowelled dictionary forms. A word in another script is its own."""
        return self.cache.terms(self.ids, LEMMA)

    @property
    def stems(self) -> Words:
        """The light stems. A word in another script is its own."""
        return self.cache.terms(self.ids, STEM)

    @property
    def is_stop(self) -> NDArray[np.bool_]:
        """Which are built-in stop words."""
        return np.asarray(self.cache.tables.roles[self.ids] & STOP_WORD > 0)

    @property
    def is_listed(self) -> NDArray[np.bool_]:
        """Which the lexicon has."""
        return self.cache.rows["is_listed"][self.ids]

    @property
    def parts_of_speech(self) -> NDArray[np.uint8]:
        """The PartOfSpeech of each."""
        return PARTS_OF_SPEECH.take(self.cache.rows["word_class"][self.ids])

    @property
    def proclitic_lengths(self) -> NDArray[np.int32]:
        """How many letters come before each stem, the article's among them."""
        return self.cache.rows["proclitic_length"][self.ids].astype(np.int32)


@dataclass(slots=True)
class AnalyzedTexts:
    """Some texts' tokens, their distinct words, and each token's place among those."""

    tokens: Tokens
    words: AnalyzedWords
    word_of_token: Ints


def analyzed(words: Words) -> AnalyzedWords:
    """Analyse VOWELLED or BARE words, each as a whole."""
    return AnalyzedWords(*remembered(words))


def analyze_texts(texts: Sequence[str], *, split: bool = True) -> AnalyzedTexts:
    """Tokenise and analyse texts. `split` cuts glued words, as `split_glued` does."""
    tokens = scan(texts)
    cache, ids = remembered(tokens.words)
    if split:
        tokens, ids = _unglued(tokens, cache, ids, np.zeros(len(ids), bool))
    distinct, places = cache.distinct(ids)
    return AnalyzedTexts(tokens, AnalyzedWords(cache, distinct), places)


def split_glued(
    tokens: Tokens, keeps: Callable[[Words], NDArray[np.bool_]] | None = None
) -> Tokens:
    """Cut each word that has lost a space, such as عبدالله. Both parts keep the whole's offsets.

    `keeps` says which of the glued words are to stay whole.
    """
    cache, ids = remembered(tokens.words)
    stays_whole = np.zeros(len(ids), bool)
    if keeps is not None and len(glued := np.flatnonzero(cache.rows["head"][ids] >= 0)):
        stays_whole[glued] = keeps(tokens.words[glued])
    return _unglued(tokens, cache, ids, stays_whole)[0]


def _unglued(
    tokens: Tokens, cache: WordCache, ids: Ints, stays_whole: NDArray[np.bool_]
) -> tuple[Tokens, Ints]:
    parts, owners = unglued(ids, stays_whole, cache.arrays)
    if len(parts) == len(ids):
        return tokens, ids
    columns = tokens.kinds[owners], tokens.starts[owners], tokens.ends[owners]
    return Tokens(cache.written(parts), *columns, owners.searchsorted(tokens.bounds)), parts
