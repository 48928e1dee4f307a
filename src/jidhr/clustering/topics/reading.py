"""Reads a collection a batch at a time, as counts of lemmas without the footers."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil

import numpy as np

from jidhr.clustering.corpus.boilerplate import BOILERPLATE, find_listed
from jidhr.clustering.corpus.footers import find_footers
from jidhr.features.rows import Rows
from jidhr.features.terms import add_up
from jidhr.morphology import analyze_texts
from jidhr.records import Result
from jidhr.text import Kind, StopWords, WordTable

_LONGEST_TEXT = 2000  # characters that are read: a long text says early what it is about
_BATCH_CHARACTERS = 500_000
_LEAD, _REACH = 4, 15  # The first words count five times, and that fades over about 15 tokens.


class Reader:
    """Counts lemmas, which keep their numbers from one batch to the next.

    `stop_words` is None for the built-in ones.
    """

    def __init__(self, ignore: Sequence[str] = (), stop_words: StopWords | None = None) -> None:
        self.lemmas = WordTable()
        self._ignored, self._stop_words = [*ignore, *BOILERPLATE], stop_words

    def batches(self, records: Sequence[Result]) -> Iterator[Rows]:
        """Yield the counts of texts, in batches of like size, since footers are found in each."""
        size = sum(min(len(each.title) + len(each.snippet), _LONGEST_TEXT) + 1 for each in records)
        cuts = np.linspace(0, len(records), ceil(size / _BATCH_CHARACTERS) + 1, dtype=int)
        for first, last in pairwise(cuts.tolist()):
            yield self._count([_text(record) for record in records[first:last]])

    def _count(self, texts: list[str]) -> Rows:
        analysis = analyze_texts([*texts, *self._ignored])
        tokens, words, which = analysis.tokens, analysis.words, analysis.word_of_token
        lemmas, bounds = self.lemmas.add(words.lemmas)[which], tokens.bounds[: len(texts) + 1]
        is_stop = (self._stop_words.among(words.written) if self._stop_words else words.is_stop)[
            which
        ]
        is_dropped = is_stop | (tokens.kinds >= Kind.NUMBER.value)
        is_dropped |= find_footers(tokens, bounds[:-1], bounds[1:], which, is_stop)
        parts = np.arange(len(tokens.bounds) - 1).repeat(np.diff(tokens.bounds))
        is_dropped[find_listed(lemmas, tokens.is_word, parts, bounds[-1], bounds[-1])] = True
        lemmas[is_dropped] = -1
        position = np.arange(len(lemmas)) - tokens.bounds[parts]
        amounts = (1 + _LEAD * np.exp(-position / _REACH)).astype(np.float32)
        return add_up(Rows(bounds, lemmas, amounts), len(self.lemmas))


def _text(record: Result) -> str:
    text = f"{record.title}|{record.snippet[:_LONGEST_TEXT]}" if record.title else record.snippet
    return text[:_LONGEST_TEXT].replace("\n", "|")
