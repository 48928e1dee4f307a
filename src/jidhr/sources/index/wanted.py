"""A query, analysed: its distinct words, and what each clause asks of them."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from jidhr.morphology import analyze_texts
from jidhr.sources.index.kernels.layout import IS_STOP_WORD, Array
from jidhr.sources.index.keys import keys_of
from jidhr.sources.query import Clause, is_question, parse_query

MOST_KEYWORDS = 3
_DISPENSABLE = re.compile(r"ﷺ|(?<!\S)و(?!\S)")

Phrase = tuple[int, ...]  # words, by their numbers, that must follow each other; often just one


class Demand(NamedTuple):
    """A document meets it if it has all the phrases of any one of the `choices`."""

    choices: list[list[Phrase]]
    clause: Clause

    @property
    def is_quoted(self) -> bool:
        return all(part.is_phrase for part in self.clause.parts)


class Wanted:
    """The distinct words of a query, each with its `keys` and `traits`, and its `demands`.

    `scored` holds the words that rank documents, in the order in which they were typed. Stop words
    count only in phrases, after a sign, or when there is nothing else.
    """

    def __init__(self, query: str) -> None:
        clauses = parse_query(_DISPENSABLE.sub(" ", query)) or parse_query(query)
        found = analyze_texts([part.text for clause in clauses for part in clause.parts])
        self.words = found.words.written.tolist()
        self.keys, self.traits = keys_of(found.words)
        self.is_stop_word = (self.traits & IS_STOP_WORD > 0).tolist()
        tokens = list(
            zip(
                found.word_of_token.tolist(),
                found.tokens.starts.tolist(),
                found.tokens.is_word.tolist(),
                strict=True,
            )
        )
        parts = (tokens[start:end] for start, end in pairwise(found.tokens.bounds.tolist()))
        self.demands = []
        for clause in clauses:
            is_whole = bool(clause.sign) or len(clause.parts) > 1
            choices = [
                self._phrases(next(parts), is_whole or part.is_phrase) for part in clause.parts
            ]
            if any(choices):
                self.demands.append(Demand(list(filter(None, choices)), clause))
        typed = self._words_of([each for each in self.demands if each.clause.sign != "-"])
        if content := [word for word in typed if not self.is_stop_word[word]]:
            self.demands = list(filter(None, map(self._without_stop_words, self.demands)))
        self.scored = list(dict.fromkeys(content or typed))
        places = [(at, word) for at, word in enumerate(typed) if word in self.scored]
        # Each pair of scored words that were typed together, and how far apart.
        self.pairs = [(one, other, to - at) for (at, one), (to, other) in pairwise(places)]
        unsigned = [each for each in self.demands if not each.clause.sign]
        is_asked = is_question(query) and not all(each.is_quoted for each in unsigned)
        self.is_keywords = len(unsigned) <= MOST_KEYWORDS and not is_asked
        self.excluded = [each for each in self.demands if each.clause.sign == "-"]
        self.required = [each for each in self.demands if each.clause.sign == "+"]
        # A question quotes a name or a title, which its answer may give in other words.
        self.required += [each for each in unsigned if each.is_quoted and not is_asked]
        self.optional = [each for each in unsigned if each not in self.required]

    def counted(self) -> Array:
        """Return which words' documents must be known: the scored, and some of each phrase."""
        is_counted = np.zeros(len(self.words), bool)
        is_counted[self.scored] = True
        for demand in self.demands:
            for phrase in (phrase for choice in demand.choices for phrase in choice):
                for word in self.telling(phrase):
                    is_counted[word] = True
        return is_counted

    def telling(self, phrase: Phrase) -> list[int]:
        """Return the words of a phrase that are no stop words, or all if there are none."""
        return [word for word in phrase if not self.is_stop_word[word]] or list(phrase)

    def _phrases(self, tokens: list[tuple[int, int, bool]], is_whole: bool) -> list[Phrase]:
        """Return a part as one phrase, or else word by word; a glued word is a phrase of two."""
        by_start: dict[int, list[int]] = {}
        for word, start, is_word in tokens:
            if is_word:
                by_start.setdefault(0 if is_whole else start, []).append(word)
        return [
            tuple([word for word in words if self.words[word] != "و"] or words[:1])
            for words in by_start.values()
        ]

    def _without_stop_words(self, demand: Demand) -> Demand | None:
        if demand.clause.sign or demand.is_quoted or len(demand.choices) > 1:
            return demand
        kept = [each for each in demand.choices[0] if not self.is_stop_word[self.telling(each)[0]]]
        return demand._replace(choices=[kept]) if kept else None

    @staticmethod
    def _words_of(demands: list[Demand]) -> list[int]:
        phrases = (phrase for each in demands for choice in each.choices for phrase in choice)
        return [word for phrase in phrases for word in phrase]
