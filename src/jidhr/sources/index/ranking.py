"""Turns what a user typed into a tantivy query, which ranks closer matches strictly first."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from tantivy import Occur
from tantivy import Query as Clause

from jidhr.sources.index.entries import ROOT_MARK, SCHEMA, SPELLING_MARK
from jidhr.sources.index.terms import Term, content_terms, terms_of, word_tokens
from jidhr.sources.query import split_phrases

# More than BM25 can add, so that it only orders the documents within a tier.
_TIER = 1_000.0
_TITLE_WEIGHT = 1.0
_NEIGHBOURS_WEIGHT = 0.3
_OTHER_READING_WEIGHT = 0.5


class Query:
    """Words and quoted phrases. Punctuation means nothing, and stop words count only in phrases."""

    def __init__(self, text: str, *, roots: bool) -> None:
        outside, quoted = split_phrases(text)
        tokens = word_tokens([outside, *quoted])
        terms = terms_of(tokens.words)
        self._run, *phrases = [terms[start:end] for start, end in pairwise(tokens.bounds.tolist())]
        self._phrases = list(filter(None, phrases))
        self._roots = roots
        self.words = content_terms(terms)

    def with_all_words(self) -> Clause:
        """Match documents that have every word and phrase."""
        if not self.words:
            return Clause.empty_query()
        tiers = [
            [*map(_same_form, self.words), *map(_exact_phrase, self._phrases)],
            [*map(_same_spelling, self.words), *map(_phrase, self._phrases)],
            [_any([_same_spelling(word), _term("lemmas", word.lemma)]) for word in self.words],
        ]
        if self._roots:
            tiers.append([*map(_inflection, self.words)])
        bonuses = [Clause.const_score_query(_all(tier), _TIER) for tier in tiers]
        return self._ranked(map(self._word, self.words), bonuses)

    def with_some_words(self) -> Clause:
        """Match documents that have every phrase and any word, those with the most words first."""
        words = [self._word(word) for word in self.words]
        return self._ranked([_any(words)], [Clause.const_score_query(w, _TIER) for w in words])

    def _ranked(self, required: Iterable[Clause], bonuses: Sequence[Clause]) -> Clause:
        titles = _any(_term("title", lemma) for word in self.words for lemma in word.lemmas)
        neighbours = _any(map(_phrase, pairwise(self._run)))
        helpful = [
            Clause.boost_query(titles, _TITLE_WEIGHT),
            Clause.boost_query(neighbours, _NEIGHBOURS_WEIGHT),
        ]
        relevance = _all([*required, *map(_phrase, self._phrases)], helpful)
        length = len(self._run) + sum(map(len, self._phrases))
        return _all([Clause.boost_query(relevance, 1 / length)], bonuses)

    def _word(self, word: Term) -> Clause:
        if not (self._roots and word.root):
            return _inflection(word)
        return _best([_inflection(word), _term("kin", ROOT_MARK + word.root)])


def _same_form(word: Term) -> Clause:
    return _term("forms", word.form)


def _same_spelling(word: Term) -> Clause:
    variants = _term("kin", SPELLING_MARK + word.spelling)
    return _any([_same_form(word), _term("forms", word.spelling), variants])


def _inflection(word: Term) -> Clause:
    """Match what `Term.is_inflection_of` does, scored by the likeliest reading that is there."""
    others = [_term("kin", word.lemma), *(_term("lemmas", lemma) for lemma in word.other_lemmas)]
    return _best(
        [
            _term("lemmas", word.lemma),
            Clause.boost_query(_best([*others, _same_spelling(word)]), _OTHER_READING_WEIGHT),
        ]
    )


def _exact_phrase(words: Sequence[Term]) -> Clause:
    if len(words) == 1:
        return _same_form(words[0])
    return Clause.phrase_query(SCHEMA, "forms", [word.form for word in words])


def _phrase(words: Sequence[Term]) -> Clause:
    if len(words) == 1:
        return _inflection(words[0])
    readings = ["|".join(map(re.escape, word.lemmas)) for word in words]
    return _best([Clause.regex_phrase_query(SCHEMA, "lemmas", [*readings]), _exact_phrase(words)])


def _term(field: str, term: str) -> Clause:
    return Clause.term_query(SCHEMA, field, term, index_option="freq")


def _any(clauses: Iterable[Clause]) -> Clause:
    return _all([], clauses)


def _best(clauses: Sequence[Clause]) -> Clause:
    return Clause.disjunction_max_query(clauses)


def _all(required: Iterable[Clause], optional: Iterable[Clause] = ()) -> Clause:
    musts = [(Occur.Must, clause) for clause in required]
    return Clause.boolean_query([*musts, *((Occur.Should, clause) for clause in optional)])
