"""Texts to terms by any method, remembering each word's term so that it is reduced only once."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from jidhr._native.kernel import lean_kernel
from jidhr.text import StopWords, Tokens, Words, WordTable, batches
from jidhr.text.kernels import Ints
from jidhr.text.words import grown

Indexes = NDArray[np.intp]

Answer = TypeVar("Answer")

_DROPPED = -1
_MOST_REMEMBERED, _LONGEST_REMEMBERED = 300_000, 40
_SHORT_TEXT = 600  # Up to this length, a dict of the words seen lately beats the arrays.


class MethodTerms:
    """Gives each word's term by `reduce`, less the stop words. Threads may share it."""

    def __init__(
        self,
        scan: Callable[[list[str]], Tokens],
        reduce: Callable[[Words], Words],
        stop_words: StopWords,
    ) -> None:
        self._scan, self._reduce, self._stop_words = scan, reduce, stop_words
        self._idle_tables: list[_Table] = []
        self._pieces: dict[str, list[str]] = {}  # the terms of what stands between spaces

    def terms_of(self, text: str) -> list[str]:
        """Return the terms of one text."""
        if len(text) > _SHORT_TEXT:
            return self.terms([text])[0]
        known, pieces = self._pieces, text.split()
        try:
            return [term for piece in pieces for term in known[piece]]
        except KeyError:
            new = [piece for piece in pieces if piece not in known]
            found = dict(zip(new, self._terms_of_few(new), strict=True))
            self._pieces = with_remembered(known, found)
            return [
                term for piece in pieces for term in (found if piece in found else known)[piece]
            ]

    def terms(self, texts: Sequence[str]) -> list[list[str]]:
        """Return the terms of each text."""
        return self._each_text(texts, _Table.terms)

    def lines(self, texts: Sequence[str]) -> list[str]:
        """Return the terms of each text, joined by spaces."""
        return self._each_text(texts, _Table.lines)

    def _terms_of_few(self, pieces: list[str]) -> list[list[str]]:
        """Return the terms of a few short texts, on which a table would save nothing."""
        tokens = self._scan(pieces)
        (kept,) = (tokens.is_word & ~self._stop_words.among(tokens.words)).nonzero()
        terms = self._reduce(tokens.words[kept]).tolist()
        return [terms[a:b] for a, b in pairwise(kept.searchsorted(tokens.bounds).tolist())]

    def _each_text(
        self, texts: Sequence[str], answer: Callable[["_Table", Tokens], list[Answer]]
    ) -> list[Answer]:
        # Each thread borrows a table of its own, so none ever waits for another.
        try:
            table = self._idle_tables.pop()
        except IndexError:
            table = _Table(self._reduce, self._stop_words)
        answers = []
        for batch in batches(texts):
            answers += answer(table, self._scan(batch))
            if len(table) > _MOST_REMEMBERED:
                table = _Table(self._reduce, self._stop_words)
        self._idle_tables.append(table)
        return answers


def with_remembered(known: dict[str, Answer], found: dict[str, Answer]) -> dict[str, Answer]:
    """Add to a cache, or start a new one if it is full: another thread may be reading the old."""
    cache = known if len(known) < _MOST_REMEMBERED else {}
    cache.update((key, value) for key, value in found.items() if len(key) <= _LONGEST_REMEMBERED)
    return cache


class _Table:
    """Turns batches of texts into terms. It is for one thread."""

    def __init__(self, reduce: Callable[[Words], Words], stop_words: StopWords) -> None:
        self._reduce, self._stop_words = reduce, stop_words
        self._words, self._terms = WordTable(), WordTable()
        self._term_of_word = np.empty(0, np.int32)
        self._strings, self._string_count = np.empty(0, object), 0

    def __len__(self) -> int:
        return len(self._words)

    def terms(self, tokens: Tokens) -> list[list[str]]:
        """Return the terms of each text."""
        ids, bounds = self._term_ids(tokens)
        if len(self._terms) > self._string_count:
            self._strings = grown(self._strings, len(self._terms))
            new = self._terms.words[self._string_count :].tolist()
            self._strings[self._string_count : len(self._terms)] = new
            self._string_count = len(self._terms)
        strings = self._strings[ids]
        return [strings[start:end].tolist() for start, end in pairwise(bounds.tolist())]

    def lines(self, tokens: Tokens) -> list[str]:
        """Return the terms of each text, joined by spaces."""
        ids, bounds = self._term_ids(tokens)
        return self._terms.words[ids].packed().joined(bounds)

    def _term_ids(self, tokens: Tokens) -> tuple[Indexes, Indexes]:
        """Return the terms of all the texts, and where each text's begin."""
        known = len(self._words)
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
