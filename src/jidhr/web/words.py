"""The words of a text with their readings, and each stemmer's answer for them."""

from functools import cache

from jidhr.morphology import Analysis, analyze_words
from jidhr.stemmers import ROOT_METHODS, Stemmer
from jidhr.text import Token, tokenize
from jidhr.web.limits import MAX_ANALYSED, check_limit

_COMPARED = (*ROOT_METHODS, "light10")


def arabic_tokens(text: str) -> list[Token]:
    """Return the Arabic words of a visitor's text."""
    check_limit(len(text), MAX_ANALYSED, "characters")
    return [token for token in tokenize(text) if token.kind == "arabic"]


def read_words(text: str) -> dict[str, list[Analysis]]:
    """Return the readings of each distinct Arabic word, in the order of the text."""
    words = dict.fromkeys(token.text for token in arabic_tokens(text))
    return {word: its for word, its in zip(words, analyze_words(words), strict=True) if its}


def compare_stemmers(words: list[str]) -> dict[str, list[str | None]]:
    """Return each method's answer for each word."""
    return {method: stemmer(method, True).reduce_words(words) for method in _COMPARED}


@cache
def stemmer(method: str, stop_words: bool) -> Stemmer:
    """Return the stemmer that all requests share."""
    return Stemmer(method, stop_words=stop_words)
