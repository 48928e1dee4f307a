"""Remembers the term of each word that has been seen, so that each is reduced only once."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from jidhr.characters import Kind
from jidhr.text import StopWords, Words, WordTable, scan
from jidhr.text.words import grown, to_text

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

    def _term_ids(self, texts: list[str]) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
        """Return the terms of all the texts, and where each text's begin."""
        tokens, known = scan(texts), len(self._words)
        word_ids = self._words.add(tokens.words)
        if len(self._words) > known:
            new = self._words.words[known:]
            kinds = np.empty(len(self._words), np.int32)
            kinds[word_ids] = tokens.kinds
            kept = (kinds[known:] <= Kind.NUMBER.value) & ~self._stop_words.among(new)
            self._term_of_word = grown(self._term_of_word, len(self._words))
            ids = self._term_of_word[known : len(self._words)]
            ids[:], ids[kept] = _DROPPED, self._terms.add(self._reduce(new[kept]))
        term_ids = self._term_of_word.take(word_ids)
        (places,) = (term_ids != _DROPPED).nonzero()
        return term_ids.take(places), places.searchsorted(tokens.bounds)
