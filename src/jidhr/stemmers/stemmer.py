"""`Stemmer`: words and running text to terms, by any method."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from jidhr.morphology import lemma, root, stem
from jidhr.stemmers.methods import ROOT_METHODS, build_method
from jidhr.stemmers.own_words import OwnWords, OwnWordSetting, as_mapping
from jidhr.stemmers.term_table import TermTable
from jidhr.text import (
    BARE,
    StopWords,
    StopWordSetting,
    Words,
    WordTable,
    batches,
    check_text,
    is_missing,
    listed,
    normalize,
    scan,
    scan_words,
)

Answer = TypeVar("Answer")

_MOST_REMEMBERED, _LONGEST_REMEMBERED = 300_000, 40
_FUNCTIONS = {"root": root, "lemma": lemma, "stem": stem}  # quicker than a batch of one word
_SHORT_TEXT = 600  # Up to this length, a dict of the words seen lately beats the arrays.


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
        self._stop_words = StopWords(self.stop_words)
        self._own_words = self.words and OwnWords(self.words, gives_roots=method in ROOT_METHODS)
        self._one_word = None if self.words else _FUNCTIONS.get(str(method))
        self._idle_tables: list[TermTable] = []
        self._pieces: dict[str, list[str]] = {}  # the terms of what stands between spaces
        self._terms: dict[str, str] = {}  # of single words

    def __repr__(self) -> str:
        return f"Stemmer({self.method!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        settings = {name: getattr(self, name) for name in ("stop_words", "roots", "k", "words")}
        return partial(Stemmer, **settings), (self.method,)

    def __call__(self, text: str) -> list[str]:
        """Return the terms of one text, so that a stemmer can be a vectoriser's `analyzer`."""
        if not isinstance(text, str) or len(text) > _SHORT_TEXT:
            return self._each_text([text], TermTable.terms)[0]
        known, pieces = self._pieces, text.split()
        try:
            return [term for piece in pieces for term in known[piece]]
        except KeyError:
            new = [piece for piece in pieces if piece not in known]
            found = dict(zip(new, self._terms_of_few(new), strict=True))
            self._pieces = _remember(known, found)
            return [
                term for piece in pieces for term in (found if piece in found else known)[piece]
            ]

    def terms(self, texts: Iterable[str]) -> list[list[str]]:
        """Return each text's terms: its words and numbers, less the stop words, reduced."""
        texts = listed(texts)
        return [self(texts[0])] if len(texts) == 1 else self._each_text(texts, TermTable.terms)

    def lines(self, texts: Iterable[str]) -> list[str]:
        """Return each text's terms joined by spaces, which is quicker than joining `terms`."""
        return self._each_text(listed(texts), TermTable.lines)

    def stem(self, word: str) -> str:
        """Return a word's term. A word that the method cannot reduce comes back normalised."""
        try:
            return self._terms[word]
        except (KeyError, TypeError):
            if not (self._one_word and (term := self._one_word(word))):
                (term,) = self.stem_words([word])
            if isinstance(word, str):
                self._terms = _remember(self._terms, {word: term})
            return term

    def stem_words(self, words: Iterable[str]) -> list[str]:
        """Return the term of each word."""
        return _around_missing(listed(words, "words"), partial(self._each_word, falls_back=True))

    def reduce_words(self, words: Iterable[str]) -> list[str | None]:
        """Return the method's answer for each word, or None where it has none."""
        return _around_missing(listed(words, "words"), partial(self._each_word, falls_back=False))

    def reduce(self, words: Words) -> Words:
        """Return the term of each of some VOWELLED words."""
        answers, fallbacks = self._answers(words)
        (unanswered,) = (answers.starts == answers.ends).nonzero()
        if not len(unanswered):
            return answers
        return answers.replaced(unanswered, fallbacks[unanswered].respelled(BARE))

    def _terms_of_few(self, pieces: list[str]) -> list[list[str]]:
        """Return the terms of a few short texts, on which a table would save nothing."""
        tokens = scan(pieces)
        (kept,) = (tokens.is_word & ~self._stop_words.among(tokens.words)).nonzero()
        terms = self.reduce(tokens.words[kept]).tolist()
        return [terms[a:b] for a, b in pairwise(kept.searchsorted(tokens.bounds).tolist())]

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

    def _each_word(self, words: list[str], *, falls_back: bool) -> list[Any]:
        found, places = scan_words(words)
        table = WordTable()
        ids, distinct = table.add(found), table.words
        if falls_back:
            answers = self.reduce(distinct).tolist()
            places, ids = places[is_arabic := found.is_arabic], ids[is_arabic]
        else:
            answers = self._answers(distinct)[0].tolist()
        terms = np.full(len(words), "", object)
        terms[places] = np.array(answers, object).take(ids)
        if falls_back:
            return [
                term or normalize(word) for term, word in zip(terms.tolist(), words, strict=True)
            ]
        return [term or None for term in terms.tolist()]

    def _each_text(
        self, texts: list[str], answer: Callable[[TermTable, list[str]], list[Answer]]
    ) -> list[Answer]:
        def answer_all(present: list[str]) -> list[Answer]:
            # Each thread borrows a table of its own, so none ever waits for another.
            try:
                table = self._idle_tables.pop()
            except IndexError:
                table = TermTable(self.reduce, self._stop_words)
            answers = []
            for batch in batches(present):
                answers += answer(table, batch)
                if len(table) > _MOST_REMEMBERED:
                    table = TermTable(self.reduce, self._stop_words)
            self._idle_tables.append(table)
            return answers

        return _around_missing(texts, answer_all)


def _remember(known: dict[str, Answer], found: dict[str, Answer]) -> dict[str, Answer]:
    """Add to a cache, or start a new one if it is full: another thread may be reading the old."""
    cache = known if len(known) < _MOST_REMEMBERED else {}
    cache.update((key, value) for key, value in found.items() if len(key) <= _LONGEST_REMEMBERED)
    return cache


def _around_missing(values: list[Any], answer: Callable[[list[str]], list[Any]]) -> list[Any]:
    """Answer for the strings among `values`, and give None for the missing values."""
    if set(map(type, values)) <= {str}:
        return answer(values)
    answers = iter(answer([check_text(value) for value in values if not is_missing(value)]))
    return [None if is_missing(value) else next(answers) for value in values]
