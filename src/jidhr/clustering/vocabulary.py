"""What clustering needs to know about each distinct word of a list of results."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from jidhr.clustering.arrays import Floats, Indexes, Mask
from jidhr.morphology import best_readings, word_frequencies
from jidhr.text import BARE, KEYS, StopWords, Words, WordTable

_COMMON_WORDS = 100_000
_WORDS_IN_A_TEXT = 100
_ALIF, _LAM, _S = map(ord, "الs")


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """Facts about some distinct words. Spellings and inflections of a word share a term."""

    words: Words
    terms: Indexes
    term_words: Words
    is_stop: Mask
    is_arabic: Mask
    is_verb: Mask
    is_definite: Mask
    particle_lengths: Indexes  # of an attached و, ف, ب, ل or ك


def study(words: Words, stop_words: StopWords) -> Vocabulary:
    """Analyse distinct VOWELLED words."""
    readings = best_readings(words)
    bare = words.respelled(BARE)
    table = WordTable()
    terms = table.add(_terms(bare, readings.stems)).astype(np.int64)
    proclitics = readings.proclitic_lengths.astype(np.int64)
    last, second_last = (bare.units[bare.starts + proclitics - back] for back in (1, 2))
    is_definite = (
        (proclitics >= 2) & (last == _LAM) & ((second_last == _ALIF) | (second_last == _LAM))
    )
    return Vocabulary(
        words=words,
        terms=terms,
        term_words=table.words,
        is_stop=stop_words.among(bare),
        is_arabic=words.is_arabic,
        is_verb=np.zeros(len(words), np.bool_),
        is_definite=is_definite,
        particle_lengths=proclitics - is_definite * (1 + (second_last == _ALIF)),
    )


def _terms(bare: Words, stems: Words) -> Words:
    """Return each word's stem, or for an English word its singular, as a folded key."""
    last, second_last = bare.units[bare.ends - 1], bare.units[bare.ends - 2]
    is_plural = (last == _S) & (second_last != _S) & (bare.lengths > 3)
    is_possessive = is_plural & ((second_last == ord("'")) | (second_last == ord("’")))
    singulars = Words(bare.units, bare.starts, bare.ends - is_plural - is_possessive)
    found = stems.lengths > 0
    return singulars.replaced(found, stems[found]).respelled(KEYS)


def rarities(terms: Words) -> Floats:
    """Return each term's inverse document frequency in the language at large."""
    table, known = _rarity_table()
    return known[table.find(terms)]


@cache
def _rarity_table() -> tuple[WordTable, Floats]:
    """Return the common terms and their rarities. One more, at the end, is any other term's."""
    table, terms, frequencies = WordTable(), [], []
    for language in ("ar", "en"):
        words, frequency = (part[:_COMMON_WORDS] for part in word_frequencies(language))
        terms.append(table.add(_terms(words, best_readings(words).stems)))
        frequencies.append(frequency)
    totals = np.bincount(np.concatenate(terms), np.concatenate(frequencies), len(table) + 1)
    return table, -np.log(-np.expm1(-_WORDS_IN_A_TEXT * (totals + 1e-6)))
