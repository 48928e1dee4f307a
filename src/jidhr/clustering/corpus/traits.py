"""What clustering needs to know of a word, and the part of it that the word itself shows."""

from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jidhr.clustering.arrays import Floats, Indexes, Mask
from jidhr.morphology import PartOfSpeech, best_readings
from jidhr.text import KEYS, StopWords, Words

_ALIF, _LAM, _MEEM, _HEH, _S, _QUOTE, _CURLY_QUOTE = map(ord, "المهs'’")
_SHORTEST_FAMILY = 3
_ENDINGS = "ه ي ا يه يا e y ed er ie ing".split()
_ENDING_LENGTHS = np.array([[len(ending)] for ending in _ENDINGS], np.int32)
_ENDING_CODES = np.array([[int.from_bytes(ending.encode("utf-16-be"))] for ending in _ENDINGS])
_ENDING_MASKS = (1 << 16 * _ENDING_LENGTHS.astype(np.int64)) - 1


class Traits(NamedTuple):
    """Some words, with an item for each in every array.

    Words are numbered in four ever wider ways. A spelling ignores vowels and usual misspellings,
    a term is a word in all its inflections, and a family also takes in its relative adjective. A
    word without a root has its term for one. A rarity is an inverse document frequency in the
    language at large.
    """

    spellings: Indexes
    terms: Indexes
    families: Indexes
    roots: Indexes
    spelling_rarities: Floats
    family_rarities: Floats
    root_rarities: Floats
    subjects: Indexes  # which list of subjects.toml has the term, or -1
    roles: Indexes  # likewise for label_words.toml
    particle_lengths: Indexes  # of an attached و, ف, ب, ل or ك
    is_arabic: Mask
    is_letter: Mask
    is_function: Mask  # one of the built-in stop words
    is_verb: Mask
    is_name: Mask
    is_definite: Mask
    has_suffix: Mask  # a pronoun or an accusative alif, which make sense only in a sentence


class Role:
    """The lists of label_words.toml, in their order there."""

    JOINING, OPENING, LINKING, VAGUE = range(4)


def study(words: Words) -> tuple[Words, dict[str, NDArray[Any]]]:
    """Return all the spellings, terms, families and roots of BARE words, and their grammar."""
    readings = best_readings(words)
    is_arabic = words.is_arabic
    terms = _singulars(words).replaced(is_arabic, readings.lemmas[is_arabic]).respelled(KEYS)
    has_root = readings.roots.lengths > 0
    roots = terms.replaced(has_root, readings.roots[has_root])
    keys = _end_to_end(words.respelled(KEYS), terms, _without_endings(terms), roots)

    proclitics, parts_of_speech = readings.proclitic_lengths, readings.parts_of_speech
    last, second_last = (words.units[words.starts + proclitics - back] for back in (1, 2))
    has_alif = second_last == _ALIF
    is_definite = (proclitics >= 2) & (last == _LAM) & (has_alif | (second_last == _LAM))
    final = words.units[words.ends - 1]
    has_ending = proclitics + readings.stems.lengths < words.lengths
    return keys, {
        "particle_lengths": proclitics - is_definite * (1 + has_alif),
        "is_arabic": is_arabic,
        "is_letter": words.lengths == 1,
        "is_function": StopWords().among(words),
        "is_verb": parts_of_speech == PartOfSpeech.VERB.value,
        "is_name": parts_of_speech >= PartOfSpeech.NAME.value,
        "is_definite": is_definite,
        "has_suffix": has_ending & ((final == _ALIF) | (final == _HEH) | (final == _MEEM)),
    }


def _singulars(words: Words) -> Words:
    """Take the s of a plural or a possessive off English words."""
    last, second_last = words.units[words.ends - 1], words.units[words.ends - 2]
    has_s = (last == _S) & (second_last != _S) & (words.lengths > _SHORTEST_FAMILY)
    has_quote = has_s & ((second_last == _QUOTE) | (second_last == _CURLY_QUOTE))
    return Words(words.units, words.starts, words.ends - has_s - has_quote)


def _without_endings(terms: Words) -> Words:
    """Cut what tells فرنسي from فرنسا, or skiing from ski."""
    tails = np.zeros(len(terms), np.int64)
    for back in (3, 2, 1):
        tails = tails << 16 | terms.units.take(terms.ends - back, mode="clip")
    is_match = tails & _ENDING_MASKS == _ENDING_CODES
    is_match &= terms.lengths >= _ENDING_LENGTHS + _SHORTEST_FAMILY
    return Words(terms.units, terms.starts, terms.ends - (is_match * _ENDING_LENGTHS).max(axis=0))


def _end_to_end(*lists: Words) -> Words:
    offsets = list(accumulate((len(words.units) for words in lists[:-1]), initial=0))
    return Words(
        np.concatenate([words.units for words in lists]),
        np.concatenate([words.starts + at for words, at in zip(lists, offsets, strict=True)]),
        np.concatenate([words.ends + at for words, at in zip(lists, offsets, strict=True)]),
    )
