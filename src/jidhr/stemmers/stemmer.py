"""`Stemmer`: words and running text to terms, by any method."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jidhr.morphology import split_glued
from jidhr.stemmers.analyzer_terms import AnalyzerTerms
from jidhr.stemmers.method_terms import MethodTerms, with_remembered
from jidhr.stemmers.methods import ANALYZER_PARTS, ROOT_METHODS, build_method
from jidhr.stemmers.own_words import OwnWords, OwnWordSetting, as_mapping
from jidhr.text import (
    BARE,
    StopWords,
    StopWordSetting,
    Tokens,
    Words,
    WordTable,
    check_text,
    is_missing,
    listed,
    normalize,
    scan,
    scan_words,
)


class Stemmer:
    """Reduces words, and turns texts into terms.

    `method` is one of METHODS, or a function from a word to its term. `stop_words` is True for the
    built-in ones, False, or a list. `roots` and `k` are for the papers' methods. `words` maps the
    caller's own words to their roots, or to None to leave them alone.

    A missing value, such as None or NaN, gives None in place of an answer.
    """

    def __init__(
        self,
        method: str | Callable[[str], str | None] = "stem",
        *,
        stop_words: StopWordSetting = True,
        roots: Iterable[str] | None = None,
        k: float | None = None,
        words: OwnWordSetting | None = None,
    ) -> None:
        self.method, self.k = method, k
        self.stop_words = (
            stop_words if isinstance(stop_words, bool) else listed(stop_words, "words")
        )
        self.roots = None if roots is None else listed(roots, "roots")
        self.words = None if words is None else as_mapping(words)
        self._method = build_method(method, self.roots, k)
        self._own_words = self.words and OwnWords(self.words, gives_roots=method in ROOT_METHODS)
        self._texts, self._words = self._pipeline(self.stop_words), self._pipeline(False)
        self._terms: dict[str, str] = {}  # of single words

    def __repr__(self) -> str:
        return f"Stemmer({self.method!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        settings = {name: getattr(self, name) for name in ("stop_words", "roots", "k", "words")}
        return partial(Stemmer, **settings), (self.method,)

    def __call__(self, text: str) -> list[str]:
        """Return the terms of one text, so that a stemmer can be a vectoriser's `analyzer`."""
        if isinstance(text, str):
            return self._texts.terms_of(text)
        return self.terms([text])[0]

    def terms(self, texts: Iterable[str]) -> list[list[str]]:
        """Return each text's terms: its words and numbers, less the stop words, reduced."""
        texts = listed(texts)
        if len(texts) == 1 and isinstance(texts[0], str):
            return [self._texts.terms_of(texts[0])]
        return _around_missing(texts, self._texts.terms)

    def lines(self, texts: Iterable[str]) -> list[str]:
        """Return each text's terms joined by spaces, which is quicker than joining `terms`."""
        return _around_missing(listed(texts), self._texts.lines)

    def stem(self, word: str) -> str:
        """Return the term that a word has in running text, even if it is a stop word.

        What running text reads as two words, such as عبدالله, gives both with a space between.
        """
        try:
            return self._terms[word]
        except (KeyError, TypeError):
            if not isinstance(word, str):
                return self.stem_words([word])[0]
        terms = self._words.terms_of(word)
        term = terms[0] if len(terms) == 1 else self.stem_words([word])[0]
        self._terms = with_remembered(self._terms, {word: term})
        return term

    def stem_words(self, words: Iterable[str]) -> list[str]:
        """Return the term of each word, as `stem` does."""
        return _around_missing(listed(words, "words"), self._stem_words)

    def reduce_words(self, words: Iterable[str]) -> list[str | None]:
        """Return the method's answer for each word, or None where it has none."""
        return _around_missing(listed(words, "words"), self._reduce_words)

    def reduce(self, words: Words) -> Words:
        """Return the term of each of some VOWELLED words."""
        answers, fallbacks = self._answers(words)
        (unanswered,) = (answers.starts == answers.ends).nonzero()
        if not len(unanswered):
            return answers
        return answers.replaced(unanswered, fallbacks[unanswered].respelled(BARE))

    def _pipeline(self, stop_words: bool | list[str]) -> AnalyzerTerms | MethodTerms:
        """Return what turns texts into terms with these stop words."""
        if not isinstance(self.method, str) or self.method not in ANALYZER_PARTS:
            return MethodTerms(scan, self.reduce, StopWords(stop_words))
        if isinstance(stop_words, bool) and not self._own_words:
            return AnalyzerTerms(ANALYZER_PARTS[self.method], drops_stop_words=stop_words)
        dropped = StopWords(stop_words)

        def is_users(words: Words) -> NDArray[np.bool_]:
            is_own = self._own_words.find(words) >= 0 if self._own_words else False
            return dropped.among(words) | is_own

        def scan_and_split(texts: list[str]) -> Tokens:
            return split_glued(scan(texts), keeps=is_users)

        return MethodTerms(scan_and_split, self.reduce, dropped)

    def _answers(self, words: Words) -> tuple[Words, Words]:
        """Return an answer for each word, empty where there is none, and what to show instead."""
        is_arabic = words.is_arabic
        if np.count_nonzero(is_arabic) == len(is_arabic):
            answers = self._method(words)
        else:
            nothing = Words(words.units[:0], *np.zeros((2, len(words)), np.int32))
            answers = nothing.replaced(is_arabic, self._method(words[is_arabic]))
        return (
            self._own_words.overrule(words, answers, words) if self._own_words else (answers, words)
        )

    def _stem_words(self, words: list[str]) -> list[str]:
        terms = self._words.lines(words)
        if odd := [at for at, term in enumerate(terms) if not term or " " in term]:
            scan_words([words[at] for at in odd])  # which refuses a sentence
            for at in odd:
                terms[at] = terms[at] or normalize(words[at])
        return terms

    def _reduce_words(self, words: list[str]) -> list[str | None]:
        found, places = scan_words(words)
        table = WordTable()
        ids, terms = table.add(found), np.full(len(words), None, object)
        answers = [answer or None for answer in self._answers(table.words)[0].tolist()]
        terms[places] = np.array(answers, object).take(ids)
        return terms.tolist()  # type: ignore[no-any-return]


def _around_missing(values: list[Any], answer: Callable[[list[str]], list[Any]]) -> list[Any]:
    """Answer for the strings among `values`, and give None for the missing values."""
    if set(map(type, values)) <= {str}:
        return answer(values)
    answers = iter(answer([check_text(value) for value in values if not is_missing(value)]))
    return [None if is_missing(value) else next(answers) for value in values]
