"""What clustering needs to know about each distinct word of a list of results."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from jidhr.clustering.arrays import Indexes, Mask
from jidhr.morphology import PartOfSpeech, best_readings
from jidhr.text import BARE, KEYS, StopWords, Words, WordTable

_ALIF, _LAM, _S, _QUOTE, _CURLY_QUOTE = map(ord, "الs'’")
_SUFFIX_ENDS = np.array([[ord(letter)] for letter in "اهم"])
_SHORTEST_FAMILY = 3
_ENDINGS = "ه ي ا يه يا e y ed er ie ing".split()
_ENDING_LENGTHS = np.array([len(ending) for ending in _ENDINGS])[:, None]
_ENDING_CODES = np.array([int.from_bytes(ending.encode("utf-16-be")) for ending in _ENDINGS])[
    :, None
]


class Numbering(NamedTuple):
    """One way to count words as the same: word `i` has the key `keys[numbers[i]]`."""

    numbers: Indexes
    keys: Words


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """Some distinct words, with an item for each in every array.

    Words are numbered in four ever wider ways. A spelling ignores vowels and usual misspellings,
    a term is a word in all its inflections, and a family also takes in its relative adjective. A
    word without a root has its term for one.
    """

    words: Words
    spellings: Numbering
    terms: Numbering
    families: Numbering
    roots: Numbering
    is_arabic: Mask
    is_function: Mask  # one of the built-in stop words
    is_verb: Mask
    is_name: Mask
    is_definite: Mask
    has_suffix: Mask  # a pronoun or an accusative alif, which make sense only in a sentence
    particle_lengths: Indexes  # of an attached و, ف, ب, ل or ك


def study(words: Words) -> Vocabulary:
    """Analyse distinct VOWELLED words."""
    readings = best_readings(words)
    keys, is_arabic = words.respelled(KEYS), words.is_arabic
    terms = _singulars(keys).replaced(is_arabic, readings.lemmas[is_arabic]).respelled(KEYS)
    has_root = readings.roots.lengths > 0

    proclitics = readings.proclitic_lengths.astype(np.int64)
    last, second_last = (keys.units[keys.starts + proclitics - back] for back in (1, 2))
    has_alif = second_last == _ALIF
    is_definite = (proclitics >= 2) & (last == _LAM) & (has_alif | (second_last == _LAM))
    bare = words.respelled(BARE)
    ends_like_suffix = (bare.units[bare.ends - 1] == _SUFFIX_ENDS).any(axis=0)
    parts_of_speech = readings.parts_of_speech
    return Vocabulary(
        words=words,
        spellings=_numbered(keys),
        terms=_numbered(terms),
        families=_numbered(_without_endings(terms)),
        roots=_numbered(terms.replaced(has_root, readings.roots[has_root])),
        is_arabic=is_arabic,
        is_function=StopWords().among(words),
        is_verb=parts_of_speech == PartOfSpeech.VERB.value,
        is_name=parts_of_speech >= PartOfSpeech.NAME.value,
        is_definite=is_definite,
        has_suffix=is_arabic
        & ends_like_suffix
        & (proclitics + readings.stems.lengths < keys.lengths),
        particle_lengths=proclitics - is_definite * (1 + has_alif),
    )


def _numbered(words: Words) -> Numbering:
    table = WordTable()
    return Numbering(table.add(words).astype(np.int64), table.words)


def _singulars(words: Words) -> Words:
    """Take the s of a plural or a possessive off English words."""
    last, second_last = words.units[words.ends - 1], words.units[words.ends - 2]
    has_s = (last == _S) & (second_last != _S) & (words.lengths > _SHORTEST_FAMILY)
    has_quote = has_s & ((second_last == _QUOTE) | (second_last == _CURLY_QUOTE))
    return Words(words.units, words.starts, words.ends - has_s - has_quote)


def _without_endings(terms: Words) -> Words:
    """Cut what tells فرنسي from فرنسا, or skiing from ski."""
    tails = np.zeros(len(terms), np.int64)
    for back in range(_ENDING_LENGTHS.max(), 0, -1):
        tails = tails << 16 | terms.units.take(terms.ends - back, mode="clip")
    is_match = tails & (1 << 16 * _ENDING_LENGTHS) - 1 == _ENDING_CODES
    is_match &= terms.lengths >= _ENDING_LENGTHS + _SHORTEST_FAMILY
    cuts = (is_match * _ENDING_LENGTHS).max(axis=0).astype(np.int32)
    return Words(terms.units, terms.starts, terms.ends - cuts)
