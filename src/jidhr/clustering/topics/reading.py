"""Reads a collection a batch at a time, as counts of lemmas without the footers."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil

import numpy as np

from jidhr.clustering.corpus.boilerplate import BOILERPLATE, blank_listed
from jidhr.clustering.corpus.footers import find_footers
from jidhr.clustering.results import Passage
from jidhr.features.kernels import count, scratch
from jidhr.features.rows import Rows
from jidhr.morphology import analyze_texts
from jidhr.text import Kind, StopWords, WordTable

_LONGEST_TEXT = 2000  # characters that are read: a long text says early what it is about
_BATCH_CHARACTERS = 500_000
_LEAD = 1 + 4 * np.exp(-np.arange(80, dtype=np.float32) / 15)  # what the first tokens count


class Reader:
    """Counts lemmas, which keep their numbers from one batch to the next.

    `stop_words` is None for the built-in ones.
    """

    def __init__(self, ignore: Sequence[str] = (), stop_words: StopWords | None = None) -> None:
        self.lemmas = WordTable()
        self._ignored, self._stop_words = [*ignore, *BOILERPLATE], stop_words

    def batches(self, records: Sequence[Passage]) -> Iterator[Rows]:
        """Yield the counts of texts, in batches of like size, since footers are found in each."""
        size = sum(min(len(title) + len(text), _LONGEST_TEXT) + 1 for title, text, _ in records)
        cuts = np.linspace(0, len(records), ceil(size / _BATCH_CHARACTERS) + 1, dtype=int)
        for first, last in pairwise(cuts.tolist()):
            yield self._count([_text(title, text) for title, text, _ in records[first:last]])

    def _count(self, texts: list[str]) -> Rows:
        analysis = analyze_texts([*texts, *self._ignored])
        tokens, words, which = analysis.tokens, analysis.words, analysis.word_of_token
        lemmas, bounds = self.lemmas.add(words.lemmas).take(which), tokens.bounds[: len(texts) + 1]
        stops = self._stop_words.among(words.written) if self._stop_words else words.is_stop
        is_stop, is_word, room = stops.take(which), tokens.is_word, np.zeros(len(self.lemmas), bool)
        blank_listed(lemmas, is_word, tokens.bounds[len(texts) :], bounds[-1], room)
        is_word &= ~find_footers(tokens, bounds[:-1], bounds[1:], which, is_stop)
        lemmas[~is_word | is_stop | (tokens.kinds == Kind.NUMBER.value)] = -1
        return Rows(*count(bounds, lemmas, _LEAD, scratch(len(self.lemmas))))


def _text(title: str, text: str) -> str:
    whole = f"{title}|{text[:_LONGEST_TEXT]}" if title else text
    return whole[:_LONGEST_TEXT].replace("\n", "|")
