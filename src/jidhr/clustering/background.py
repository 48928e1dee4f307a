"""What is known of words from outside the results: their rarity, subject and use in a label."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from jidhr.clustering.arrays import Floats, Indexes
from jidhr.clustering.vocabulary import Numbering, Vocabulary, study
from jidhr.morphology import word_frequencies
from jidhr.text import Words, WordTable

_COMMON_WORDS = {"ar": 60_000, "en": 20_000}
_WORDS_IN_A_TEXT = 100
_LEAST_FREQUENCY = 1e-6


class Role:
    """The lists of label_words.toml, in their order there."""

    JOINING, OPENING, LINKING, VAGUE = range(4)


class Rarities(NamedTuple):
    """Inverse document frequencies in the language at large, with an item for each word."""

    spellings: Floats
    families: Floats
    roots: Floats


def rarities(vocabulary: Vocabulary) -> Rarities:
    """Return how rare each word's spelling, family and root are."""
    pairs = zip(_rarity_tables(), _numberings(vocabulary), strict=True)
    return Rarities(
        *(known[table.find(keys)][numbers] for (table, known), (numbers, keys) in pairs)
    )


def subjects(vocabulary: Vocabulary) -> Indexes:
    """Return the number of the subject that each word points to, or -1."""
    return _list_numbers("subjects.toml", vocabulary)


def roles(vocabulary: Vocabulary) -> Indexes:
    """Return each word's `Role` in a label, or -1 for an ordinary word."""
    return _list_numbers("label_words.toml", vocabulary)


def _numberings(vocabulary: Vocabulary) -> tuple[Numbering, ...]:
    return vocabulary.spellings, vocabulary.families, vocabulary.roots


@cache
def _rarity_tables() -> list[tuple[WordTable, Floats]]:
    """Return each numbering's common keys, their rarities, and last the rarity of any other."""
    lines, shares = "", []
    for language in ("ar", "en"):
        words, frequencies = word_frequencies(language)
        lines += words[: _COMMON_WORDS[language]].lines()
        shares.append(frequencies[: _COMMON_WORDS[language]])
    tables = []
    for numbers, keys in _numberings(study(Words.from_lines(lines))):
        totals = np.bincount(numbers, np.concatenate(shares), len(keys) + 1) + _LEAST_FREQUENCY
        tables.append((WordTable(keys), -np.log(-np.expm1(-_WORDS_IN_A_TEXT * totals))))
    return tables


def _list_numbers(file: str, vocabulary: Vocabulary) -> Indexes:
    table, known = _lists(file)
    return known[table.find(vocabulary.terms.keys)][vocabulary.terms.numbers]


@cache
def _lists(file: str) -> tuple[WordTable, Indexes]:
    """Return the terms of a file's lists, the first list that has each, and last -1 for any other."""
    text = Path(__file__).with_name(file).read_text(encoding="utf-8")
    lists = [words.split() for words in tomllib.loads(text).values()]
    terms = study(Words.of([word for words in lists for word in words])).terms
    numbers = np.repeat(np.arange(len(lists)), [len(words) for words in lists])
    _, firsts = np.unique(terms.numbers, return_index=True)
    return WordTable(terms.keys), np.append(numbers[firsts], -1)
