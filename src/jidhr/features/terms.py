"""A collection as counts of its terms, and TF-IDF of any such counts."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jidhr.features import kernels
from jidhr.features.recipe import Recipe, StemmerSetting
from jidhr.features.rows import Bounds, Floats, Ints, Rows
from jidhr.text import StopWordSetting, Words, WordTable


class TermCounts(NamedTuple):
    """How often each text has each term. `terms[i]` is most often written as `written[i]`."""

    rows: Rows
    terms: Words
    written: Words


def count_terms(
    texts: Iterable[str], stemmer: StemmerSetting = "lemma", stop_words: StopWordSetting = True
) -> TermCounts:
    """Count one stemmer's terms, without stop words, numbers, signs or links."""
    recipe = Recipe(stemmer, stop_words)
    counts, table = recipe.counter.count(texts), WordTable()
    owners, terms = recipe.terms(counts.table.words)[0]
    term_of_word = np.full(len(counts.table), -1, np.int32)
    term_of_word[owners] = table.add(terms)
    words = Rows.stacked(counts.chunks)
    rows = add_up(Rows(words.bounds, term_of_word[words.columns], words.values), len(table))
    uses = np.bincount(words.columns, words.values, len(counts.table))
    written = commonest(term_of_word[owners], owners, uses, len(table))
    return TermCounts(rows, table.words, counts.table.words[written])


def commonest(terms: Ints, words: NDArray[Any], uses: Any, width: int) -> Bounds:
    """Return the most used word that gives each term, where `words[i]` gives `terms[i]`."""
    best = np.zeros(width, np.int64)  # a word's uses, then its id, in one number
    np.maximum.at(best, terms, uses[words].astype(np.int64) << 32 | words)
    return best & 0xFFFFFFFF


def add_up(rows: Rows, width: int) -> Rows:
    """Sum each row's positive values by column, and leave out the column -1."""
    return Rows(*kernels.add_up(*rows, kernels.scratch(width)))


def document_frequencies(counts: Rows, width: int) -> Ints:
    """Return how many rows have each column."""
    return np.bincount(counts.columns, minlength=width).astype(np.int32)


def inverse_frequencies(documents: Ints, height: int) -> Floats:
    """Return the smoothed idf of terms that are in this many of `height` texts."""
    idf: Floats = (1 + np.log((1 + height) / (1 + documents))).astype(np.float32)
    return idf


def tf_idf(counts: Rows, idf: Floats) -> Rows:
    """Return `(1 + ln count)·idf` in rows of unit length. `idf` is any positive weight a column."""
    own = np.arange(len(idf) + 1, dtype=np.int32)
    one_block = np.zeros(len(idf), np.uint8), np.ones(1, np.float32)
    return Rows(*kernels.weigh(*counts, own, own, idf, *one_block, kernels.scratch(len(idf))))
