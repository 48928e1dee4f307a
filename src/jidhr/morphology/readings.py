"""The readings of many words at once, as arrays."""

import threading
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from jidhr.lexicon.format import WordClass
from jidhr.lexicon.loading import load_lexicon
from jidhr.morphology.kernels.reading import SPARE_BYTES, read_words
from jidhr.morphology.kernels.records import MOST_CUTS, READING, Table
from jidhr.morphology.kernels.writing import LEMMA, ROOT, STEM, write_part
from jidhr.text import Words
from jidhr.text.words import to_text

_MOST_LIKELY = 6


class PartOfSpeech(IntEnum):
    """What a word is. Adjectives are nouns, and a FOREIGN word is a loanword or is unknown."""

    NOUN = 0
    VERB = 1
    PARTICLE = 2
    NAME = 3
    FOREIGN = 4


PARTS_OF_SPEECH = np.full(len(WordClass), PartOfSpeech.FOREIGN, np.uint8)
PARTS_OF_SPEECH[[WordClass.PERFECT, WordClass.IMPERFECT, WordClass.IMPERATIVE]] = PartOfSpeech.VERB
PARTS_OF_SPEECH[WordClass.NOUN] = PartOfSpeech.NOUN
PARTS_OF_SPEECH[WordClass.PARTICLE] = PartOfSpeech.PARTICLE
PARTS_OF_SPEECH[WordClass.NAME] = PartOfSpeech.NAME


@dataclass(slots=True)
class Readings:
    """Readings in the order of their words, best first. A part that one lacks is an empty word."""

    words: Words
    lexicon: Table
    records: Table
    _room: int

    def part(self, part: int) -> Words:
        """Spell out the ROOT, the LEMMA or the STEM of each reading."""
        words, records = self.words, self.records
        out, bounds = np.empty(self._room, np.uint32), np.empty(len(records) + 1, np.int32)
        size = write_part(
            words.units, words.starts, words.ends, part, self.lexicon, records, out, bounds
        )
        return Words(out[:size], bounds[:-1], bounds[1:] - 1)

    @property
    def roots(self) -> Words:
        """The root of each reading."""
        return self.part(ROOT)

    @property
    def lemmas(self) -> Words:
        """The unvowelled dictionary form of each reading."""
        return self.part(LEMMA)

    @property
    def stems(self) -> Words:
        """The light stem of each reading."""
        return self.part(STEM)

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
        return PARTS_OF_SPEECH.take(self.records["word_class"])


def best_readings(words: Words, most: int = 1, lexicon: Table | None = None) -> Readings:
    """Return the likeliest reading of each word, or up to `most` of them.

    The words are VOWELLED or BARE, and none is empty. One in another script has empty parts.
    `lexicon` is for trying out one that is not installed.
    """
    lexicon = load_lexicon() if lexicon is None else lexicon
    records = np.empty(len(words.starts) * most + MOST_CUTS, READING)
    spare = np.empty(SPARE_BYTES, np.uint8)
    count, room = read_words(words.units, words.starts, words.ends, most, lexicon, records, spare)
    return Readings(words, lexicon, records[:count], room)


class _Desk(threading.local):
    """A thread's arrays for reading one word, which would take longer to make than to fill."""

    def __init__(self) -> None:
        records, spare = np.empty(1 + MOST_CUTS, READING), np.empty(SPARE_BYTES, np.uint8)
        self.arrays = records, records[:1], spare, np.empty(64, np.uint32), np.empty(2, np.int32)


_desk = _Desk()


def best_part(part: int, word: Words) -> str:
    """Return the ROOT, LEMMA or STEM of the likeliest reading of exactly one word."""
    (records, best, spare, out, bounds), lexicon = _desk.arrays, load_lexicon()
    _, room = read_words(word.units, word.starts, word.ends, 1, lexicon, records, spare)
    out = out if room <= len(out) else np.empty(room, np.uint32)
    size = write_part(word.units, word.starts, word.ends, part, lexicon, best, out, bounds)
    return to_text(out[: size - 1])


def likely_lemmas(words: Words, least_probability: float) -> tuple[NDArray[np.int32], Words]:
    """Return the word and the lemma of each reading that is at least so likely, or is the best."""
    readings = best_readings(words, _MOST_LIKELY)
    owners, scores = readings.records["word"], readings.records["score"]
    firsts = owners.searchsorted(owners)
    odds = np.exp(scores - scores[firsts])
    is_likely = odds >= np.minimum(least_probability * np.bincount(owners, odds)[owners], 1)
    return owners[is_likely], readings.lemmas[is_likely]
