"""Texts to the analyser's own roots, lemmas or stems, straight from the word cache."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from jidhr.morphology.cache import WordCache, line_of, remembered
from jidhr.morphology.cache.kernels import term_words
from jidhr.text import batches, scan
from jidhr.text.kernels import Ints

_SHORT_TEXT = 4_000  # Up to this length, one call to a kernel beats sharing strings.


class AnalyzerTerms:
    """Gives each word's ROOT, LEMMA or STEM, with or without the built-in stop words."""

    def __init__(self, part: int, *, drops_stop_words: bool) -> None:
        self._part, self._drops_stop_words = part, drops_stop_words

    def terms_of(self, text: str) -> list[str]:
        """Return the terms of one text."""
        if len(text) <= _SHORT_TEXT:
            line = line_of(text, self._part, self._drops_stop_words)
            if line is not None:
                return line.split()
        return self.terms([text])[0]

    def terms(self, texts: Sequence[str]) -> list[list[str]]:
        """Return the terms of each text."""
        terms = []
        for batch in batches(texts):
            cache, ids, bounds = self._words(batch)
            strings = cache.strings(ids, self._part)
            terms += [strings[start:end].tolist() for start, end in pairwise(bounds.tolist())]
        return terms

    def lines(self, texts: Sequence[str]) -> list[str]:
        """Return the terms of each text, joined by spaces."""
        lines = []
        for batch in batches(texts):
            cache, ids, bounds = self._words(batch)
            lines += cache.terms(ids, self._part).joined(bounds)
        return lines

    def _words(self, texts: list[str]) -> tuple[WordCache, Ints, NDArray[np.intp]]:
        """Return the words that give terms, and where each text's begin."""
        tokens = scan(texts)
        cache, ids = remembered(tokens.words)
        kept = term_words(ids, tokens.kinds, tokens.bounds, cache.arrays, self._drops_stop_words)
        return cache, kept, tokens.bounds
