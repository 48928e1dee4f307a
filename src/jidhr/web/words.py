"""A text's words in their context, their other readings, and each stemmer's answer for them."""

from functools import cache
from typing import NamedTuple

from jidhr.morphology import Analysis, Word, analyze_words, tag
from jidhr.stemmers import ROOT_METHODS, Stemmer
from jidhr.text import Token, tokenize
from jidhr.web.limits import MAX_ANALYSED, check_limit

_COMPARED = (*ROOT_METHODS, "light10")
_MOST_OTHERS = 8
_LEAST_PROBABILITY = 0.001


class ReadWord(NamedTuple):
    """A tagged word, its reading out of context if it has one, and its other likely readings."""

    word: Word
    reading: Analysis | None
    others: list[Analysis]


class ReadText(NamedTuple):
    """Every token in order, and each stemmer's answers for the distinct Arabic words."""

    words: list[ReadWord]
    distinct: list[str]
    answers: dict[str, list[str | None]]


def read_text(text: str) -> ReadText:
    """Return all that the page shows of a text."""
    words = tagged(text)
    readings = read_words([word.text for word in words])
    distinct = list(readings)
    answers = {method: stemmer(method, True).reduce_words(distinct) for method in _COMPARED}
    return ReadText([_read(word, readings.get(word.text, [])) for word in words], distinct, answers)


def tagged(text: str) -> list[Word]:
    """Tag a text that was pasted into the page."""
    check_limit(len(text), MAX_ANALYSED, "characters")
    return tag(text)


def arabic_tokens(text: str) -> list[Token]:
    """Return the Arabic words of a visitor's text."""
    check_limit(len(text), MAX_ANALYSED, "characters")
    return [token for token in tokenize(text) if token.kind == "arabic"]


def read_words(words: list[str]) -> dict[str, list[Analysis]]:
    """Return the readings of each distinct Arabic word, in order."""
    distinct = dict.fromkeys(words)
    return {word: its for word, its in zip(distinct, analyze_words(distinct), strict=True) if its}


@cache
def stemmer(method: str, stop_words: bool) -> Stemmer:
    """Return the stemmer that all requests share."""
    return Stemmer(method, stop_words=stop_words)


def _read(word: Word, readings: list[Analysis]) -> ReadWord:
    def likeness(reading: Analysis) -> tuple[bool, int]:
        return reading.upos == word.upos, len(reading.features.items() & word.features.items())

    same = [each for each in readings if (each.vowelled, each.root) == (word.vowelled, word.root)]
    chosen = max(same, key=likeness, default=None)
    others = [r for r in readings if r is not chosen and r.probability > _LEAST_PROBABILITY]
    return ReadWord(word, chosen, others[:_MOST_OTHERS])
