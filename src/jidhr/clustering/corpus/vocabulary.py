"""Looks up the traits of words. The commonest are studied once, since rarities come from them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jidhr.clustering.corpus.traits import Traits, study
from jidhr.lexicon.loading import word_frequencies
from jidhr.text import Words, WordTable

Rows = NDArray[Any]  # a record a word, with the fields of Traits

_COMMON_ARABIC, _COMMON_ENGLISH = 70_000, 20_000
_WORDS_IN_A_TEXT = 100
_LEAST_FREQUENCY = 1e-6
_FORMATS = ["i4"] * 4 + ["f4"] * 3 + ["i1"] * 3 + ["?"] * 7
_ROW = np.dtype({"names": Traits._fields, "formats": _FORMATS}, align=True)


def look_up(words: Words) -> Rows:
    """Return the traits of BARE words, as records."""
    return _vocabulary().look_up(words)


def columns(rows: Rows) -> Traits:
    """Return records as arrays, with the four numberings wide enough to be paired."""
    numberings: list[Any] = [rows[name].astype(np.int64) for name in Traits._fields[:4]]
    return Traits(*numberings, *(rows[name].copy() for name in Traits._fields[4:]))


class _Vocabulary:
    """The common words' records, and what is known of each of their keys.

    Each array about keys has one more item, at the end, for every other key.
    """

    def __init__(self) -> None:
        arabic, english = word_frequencies("ar"), word_frequencies("en")
        common = arabic[0][:_COMMON_ARABIC].lines() + english[0][:_COMMON_ENGLISH].lines()
        self._words, self._keys = WordTable(), WordTable()
        shares = np.bincount(
            self._words.add(Words.from_lines(common)),
            np.append(arabic[1][:_COMMON_ARABIC], english[1][:_COMMON_ENGLISH]),
        )
        keys, grammar = study(self._words.words)
        numbers = self._keys.add(keys).reshape(4, -1)
        lists = [self._read_lists(file) for file in ("subjects.toml", "label_words.toml")]
        size = len(self._keys) + 1
        self._subjects, self._roles = tables = np.full((2, size), -1)
        for table, terms in zip(tables, lists, strict=True):
            table[list(terms)] = list(terms.values())
        totals = np.array([np.bincount(numbers[row], shares, size) for row in (0, 2, 3)])
        self._rarities = -np.log(-np.expm1(-_WORDS_IN_A_TEXT * (totals + _LEAST_FREQUENCY)))
        self._rows = self._rows_of(numbers, grammar)

    def _read_lists(self, file: str) -> dict[int, int]:
        """Return, for each term of a file's lists, the number of the first list that has it."""
        text = Path(__file__).with_name(file).read_text(encoding="utf-8")
        lists = [words.split() for words in tomllib.loads(text).values()]
        listed = [(word, number) for number, words in enumerate(lists) for word in words][::-1]
        keys, _ = study(Words.of([word for word, _ in listed]))
        terms = self._keys.add(keys).reshape(4, -1)[1].tolist()
        return {term: number for term, (_, number) in zip(terms, listed, strict=True)}

    def look_up(self, words: Words) -> Rows:
        found = self._words.find(words)
        rows, rare = self._rows.take(found), np.flatnonzero(found < 0)
        distinct = WordTable()
        which = distinct.add(words[rare])
        keys, grammar = study(distinct.words)
        numbers = self._keys.find(keys)
        new = np.flatnonzero(numbers < 0)
        numbers[new] = len(self._keys) + WordTable().add(keys[new])
        rows.put(rare, self._rows_of(numbers.reshape(4, -1), grammar).take(which))
        return rows

    def _rows_of(self, numbers: NDArray[np.int32], grammar: dict[str, NDArray[Any]]) -> Rows:
        rows = np.empty(numbers.shape[1], _ROW)
        rows["spellings"], rows["terms"], rows["families"], rows["roots"] = numbers
        spellings, terms, families, roots = np.minimum(numbers, len(self._keys))
        rows["spelling_rarities"] = self._rarities[0, spellings]
        rows["family_rarities"] = self._rarities[1, families]
        rows["root_rarities"] = self._rarities[2, roots]
        rows["subjects"], rows["roles"] = self._subjects[terms], self._roles[terms]
        for name, values in grammar.items():
            rows[name] = values
        return rows


_vocabulary = cache(_Vocabulary)
