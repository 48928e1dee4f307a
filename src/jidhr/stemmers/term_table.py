"""Remembers the term of each word that has been seen, so that each is reduced only once."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from jidhr._native.kernel import lean_kernel
from jidhr.text import StopWords, Words, WordTable, scan
from jidhr.text.kernels import Ints
from jidhr.text.words import grown, to_text

Indexes = NDArray[np.intp]

_DROPPED = -1


class TermTable:
    """Turns batches of texts into terms. It is for one thread."""

    def __init__(self, reduce: Callable[[Words], Words], stop_words: StopWords) -> None:
        self._reduce, self._stop_words = reduce, stop_words
        self._words, self._terms = WordTable(), WordTable()
        self._term_of_word = np.empty(0, np.int32)
        self._strings, self._string_count = np.empty(0, object), 0

    def __len__(self) -> int:
        return len(self._words)

    def terms(self, texts: list[str]) -> list[list[str]]:
        """Return the terms of each text."""
        ids, bounds = self._term_ids(texts)
        if len(self._terms) > self._string_count:
            self._strings = grown(self._strings, len(self._terms))
            new = self._terms.words[self._string_count :].tolist()
            self._strings[self._string_count : len(self._terms)] = new
            self._string_count = len(self._terms)
        strings = self._strings[ids]
        return [strings[start:end].tolist() for start, end in pairwise(bounds.tolist())]

    def lines(self, texts: list[str]) -> list[str]:
        """Return the terms of each text, joined by spaces."""
        ids, bounds = self._term_ids(texts)
        terms = self._terms.words[ids].packed()
        terms.units[terms.ends] = ord(" ")
        text, offsets = to_text(terms.units), np.append(terms.starts, len(terms.units))[bounds]
        return [text[start : max(start, end - 1)] for start, end in pairwise(offsets.tolist())]

    def _term_ids(self, texts: list[str]) -> tuple[Indexes, Indexes]:
        """Return the terms of all the texts, and where each text's begin."""
        tokens, known = scan(texts), len(self._words)
        word_ids = self._words.add(tokens.words)
        if len(self._words) > known:
            new, (uses,) = self._words.words[known:], (word_ids >= known).nonzero()
            is_word = np.empty(len(new), bool)
            is_word[word_ids[uses] - known] = tokens.is_word[uses]
            kept = is_word & ~self._stop_words.among(new)
            self._term_of_word = grown(self._term_of_word, len(self._words))
            ids = self._term_of_word[known : len(self._words)]
            ids[:], ids[kept] = _DROPPED, self._terms.add(self._reduce(new[kept]))
        term_ids = np.empty(len(word_ids), np.intp)
        count = _gather(word_ids, self._term_of_word, tokens.bounds, term_ids)
        return term_ids[:count], tokens.bounds


@lean_kernel
def _gather(word_ids: Ints, term_of_word: Ints, bounds: Indexes, term_ids: Indexes) -> int:
    """Write the terms of the words that are not dropped, and move the texts' bounds to match."""
    count = start = 0
    for text in range(1, len(bounds)):
        for token in range(start, bounds[text]):
            term_ids[count] = term = term_of_word[word_ids[token]]
            count += term != _DROPPED
        start, bounds[text] = bounds[text], count
    return count
