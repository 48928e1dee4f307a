"""Finds a query's words in texts, in any inflection, and cuts snippets around them."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from jidhr.morphology import best_readings
from jidhr.sources.index.terms import Term, content_terms, terms_of, word_tokens
from jidhr.text import Tokens, Words, WordTable, batches, check_text, listed

SNIPPET_WORDS = 35
_SNIPPET_CHARACTERS = 1_000
_WORDS_BEFORE = 12
_UNSTABLE_LETTERS = frozenset("اأإآءئؤويىةه")


def match_spans(
    texts: Iterable[str], words: str, *, roots: bool = False
) -> list[list[tuple[int, int]]]:
    """Return, for each text, the (start, end) of every inflection of any word in `words`.

    Stop words count only when `words` has no others. `roots` adds all words of the same roots.
    """
    wanted = content_terms(terms_of(word_tokens([check_text(words)]).words))
    spans = []
    for _, tokens, hits, _ in _matches(listed(texts), wanted, roots):
        found = list(zip(tokens.starts[hits].tolist(), tokens.ends[hits].tolist(), strict=True))
        bounds = hits.searchsorted(tokens.bounds).tolist()
        # One character, such as ﷺ, may spell several words.
        spans += [list(dict.fromkeys(found[start:end])) for start, end in pairwise(bounds)]
    return spans


def cut_snippets(texts: Sequence[str], wanted: Sequence[Term], *, roots: bool) -> list[str]:
    """Return the passage of each text that shows the most of the wanted words."""
    snippets = []
    for batch, tokens, hits, marks in _matches(texts, wanted, roots):
        places, token_bounds = hits.tolist(), tokens.bounds.tolist()
        hit_bounds = hits.searchsorted(tokens.bounds).tolist()
        for number, text in enumerate(batch):
            first, last = token_bounds[number : number + 2]
            own = slice(*hit_bounds[number : number + 2])
            middle = _best_place(places[own], marks[own])
            start = max(first, min(middle - _WORDS_BEFORE, last - SNIPPET_WORDS))
            end = start + SNIPPET_WORDS
            left = tokens.starts[start] if start > first else 0
            right = tokens.ends[end - 1] if end < last else len(text)
            if middle >= first:
                left = max(left, tokens.starts[middle] - _SNIPPET_CHARACTERS // 2)
            right = min(right, left + _SNIPPET_CHARACTERS)
            passage = " ".join(text[left:right].split())
            snippets.append(f"{'… ' * bool(left)}{passage}{' …' * bool(right < len(text))}")
    return snippets


def _best_place(places: list[int], marks: list[int]) -> int:
    """Return the first hit that has the most distinct marks soon after it, or -1 for no hits."""
    best_place, best_rank = -1, (0, 0)
    for number, place in enumerate(places):
        seen = 0
        for mark in marks[number : bisect_left(places, place + SNIPPET_WORDS - _WORDS_BEFORE)]:
            seen |= mark
        side_by_side = bisect_left(places, place + seen.bit_count() // 2 + 1) - number
        if (rank := (seen.bit_count(), side_by_side)) > best_rank:
            best_place, best_rank = place, rank
    return best_place


def _matches(
    texts: Iterable[str], wanted: Sequence[Term], roots: bool
) -> Iterator[tuple[list[str], Tokens, NDArray[np.intp], list[int]]]:
    """Give batches of texts with their words, the indexes of those that match, and their marks."""
    skeletons = _skeletons(wanted)
    for batch in batches(texts):
        tokens = word_tokens(batch)
        candidates = _holding_any(tokens.words, skeletons)
        table = WordTable()
        ids = table.add(tokens.words[candidates]).tolist()
        marks = [_mark(term, wanted, roots) for term in terms_of(table.words)]
        hits = candidates[[bool(marks[word]) for word in ids]]
        yield batch, tokens, hits, [marks[word] for word in ids if marks[word]]


def _mark(term: Term, wanted: Sequence[Term], roots: bool) -> int:
    """Return a bit for each wanted word that `term` matches, and another if it does so exactly."""
    mark = 0
    for number, other in enumerate(wanted):
        if term.is_inflection_of(other) or (roots and term.root and term.root == other.root):
            mark |= (3 if term.form == other.form else 1) << 2 * number
    return mark


def _skeletons(wanted: Sequence[Term]) -> set[int]:
    """Return the radicals that no inflection loses, as a set of bits for each likely reading.

    Analysing only the words that have them all makes a search several times as fast.
    """
    readings = [(term.spelling, lemma) for term in wanted for lemma in term.lemmas]
    roots = best_readings(Words.of([lemma for _, lemma in readings])).roots.tolist()
    letters = [
        set(spelling).intersection(lemma, root or lemma)
        for (spelling, lemma), root in zip(readings, roots, strict=True)
    ]
    letters += [set(term.root).intersection(term.spelling) for term in wanted if term.root]
    return {
        sum({1 << ord(letter) % 64 for letter in each - _UNSTABLE_LETTERS if letter.isalpha()})
        for each in letters
    }


def _holding_any(words: Words, skeletons: set[int]) -> NDArray[np.intp]:
    letters = np.bitwise_or.reduceat(np.uint64(1) << (words.units & 63), words.starts)
    holds = np.zeros(len(words), bool)
    for skeleton in skeletons:
        holds |= letters & skeleton == skeleton
    return np.flatnonzero(holds)
