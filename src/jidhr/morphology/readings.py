"""The readings of many words at once, as arrays."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from jidhr.layout import WordClass
from jidhr.morphology import kernels
from jidhr.morphology.kernels import Table
from jidhr.morphology.lexicon import load_lexicon
from jidhr.text import Words

_MOST_LIKELY = 6


class PartOfSpeech(IntEnum):
    """What a word is. Adjectives are nouns, and a FOREIGN word is a loanword or is unknown."""

    NOUN = 0
    VERB = 1
    PARTICLE = 2
    NAME = 3
    FOREIGN = 4


_PARTS_OF_SPEECH = np.full(len(WordClass), PartOfSpeech.FOREIGN, np.uint8)
_PARTS_OF_SPEECH[[WordClass.PERFECT, WordClass.IMPERFECT, WordClass.IMPERATIVE]] = PartOfSpeech.VERB
_PARTS_OF_SPEECH[WordClass.NOUN] = PartOfSpeech.NOUN
_PARTS_OF_SPEECH[WordClass.PARTICLE] = PartOfSpeech.PARTICLE
_PARTS_OF_SPEECH[WordClass.NAME] = PartOfSpeech.NAME


@dataclass(slots=True)
class Readings:
    """Readings in the order of their words, best first. A part that one lacks is an empty word."""

    records: Table
    _units: Table
    _bounds: Table

    def part(self, part: int) -> Words:
        """Return the ROOT, the LEMMA or the STEM of each reading."""
        bounds = self._bounds[part]
        return Words(self._units, bounds[:-1], bounds[1:] - 1)

    @property
    def roots(self) -> Words:
        """The root of each reading."""
        return self.part(kernels.ROOT)

    @property
    def lemmas(self) -> Words:
        """The unvowelled dictionary form of each reading."""
        return self.part(kernels.LEMMA)

    @property
    def stems(self) -> Words:
        """The light stem of each reading."""
        return self.part(kernels.STEM)

    @property
    def proclitic_lengths(self) -> NDArray[np.int32]:
        """How many letters come before each stem, the article's among them."""
        return self.records["start"].astype(np.int32)

    @property
    def is_listed(self) -> NDArray[np.bool_]:
        """Which readings the lexicon has, as against those of words that it has never seen."""
        return np.asarray(self.records["entry"] >= 0)

    @property
    def parts_of_speech(self) -> NDArray[np.uint8]:
        """The PartOfSpeech of each reading."""
        return _PARTS_OF_SPEECH.take(self.records["word_class"])


def best_readings(words: Words, most: int = 1, parts: int = kernels.ALL_PARTS) -> Readings:
    """Return the likeliest reading of each word, or up to `most` of them.

    The words are VOWELLED or BARE, and none is empty. One in another script has empty parts.
    """
    arrays = words.units, words.starts, words.ends
    return Readings(*kernels.analyze(*arrays, most, parts, load_lexicon()))


def best_part(part: int, words: Words) -> Words:
    """Return the ROOT, the LEMMA or the STEM of each word, without spelling out the other two."""
    return best_readings(words, parts=1 << part).part(part)


def likely_lemmas(words: Words, least_probability: float) -> tuple[NDArray[np.int32], Words]:
    """Return the word and the lemma of each reading that is at least so likely, or is the best."""
    readings = best_readings(words, _MOST_LIKELY)
    owners, scores = readings.records["word"], readings.records["score"]
    firsts = owners.searchsorted(owners)
    odds = np.exp(scores - scores[firsts])
    is_likely = odds >= np.minimum(least_probability * np.bincount(owners, odds)[owners], 1)
    return owners[is_likely], readings.lemmas[is_likely]
