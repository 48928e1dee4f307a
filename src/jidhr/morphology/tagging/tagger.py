"""Reads each word of a text."""

from collections.abc import Iterable

from jidhr.morphology.analyser import analyze_words
from jidhr.morphology.tagging.words import Features, Word
from jidhr.text import listed, normalize, tokenize

_TAGS = {"noun": "NOUN", "verb": "VERB", "particle": "PART", "name": "PROPN", "foreign": "PROPN"}
_TAGS |= {"number": "NUM", "punctuation": "PUNCT", "symbol": "SYM"}


def tag(text: str) -> list[Word]:
    """Return a Word for each token of `text`."""
    tokens, words = tokenize(text), []
    arabic = [
        token.text if token.kind == "arabic" and len(token.text) > 1 else "" for token in tokens
    ]
    for token, readings in zip(tokens, analyze_words(arabic), strict=True):
        root, lemma, kind = None, normalize(token.text), token.kind
        if readings:
            root, lemma, kind = readings[0].root, readings[0].lemma, readings[0].pos
        upos = _TAGS.get(kind, "X")
        words.append(Word(*token[:3], root, lemma, lemma, upos, Features(), token[:1], (upos,), 0))
    return words


def tag_texts(texts: Iterable[str]) -> list[list[Word]]:
    """Return the words of each text."""
    return list(map(tag, listed(texts)))
