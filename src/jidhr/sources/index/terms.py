"""The terms under which a word is indexed and looked for."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jidhr import __version__, morphology
from jidhr.lexicon import loading
from jidhr.text import BARE, KEYS, StopWords, Tokens, Words, scan

LIKELY = 0.1
LONGEST_TERM = 100
_STOP_MARK = "_"


class Term(NamedTuple):
    """One written word. All but its form are folded, so that misspellings meet."""

    form: str
    spelling: str
    lemma: str
    other_lemmas: tuple[str, ...]
    root: str

    @property
    def is_stop_word(self) -> bool:
        return self.lemma.startswith(_STOP_MARK)

    @property
    def lemmas(self) -> tuple[str, ...]:
        return self.lemma, *self.other_lemmas

    def is_inflection_of(self, other: "Term") -> bool:
        """The analyser may rank two inflections' readings differently, so one best is enough."""
        return (
            self.spelling == other.spelling
            or self.lemma in other.lemmas
            or other.lemma in self.other_lemmas
        )


def fingerprint() -> str:
    """Name all that terms depend on. Any release may change the tokeniser or the stop words."""
    return f"{__version__}/{loading.fingerprint()}"


def word_tokens(texts: Sequence[str]) -> Tokens:
    """Return the words and numbers of some texts, without what stands between them."""
    tokens = scan(texts)
    kept = np.flatnonzero(tokens.is_word)
    columns = tokens.kinds[kept], tokens.starts[kept], tokens.ends[kept]
    return Tokens(tokens.words[kept], *columns, kept.searchsorted(tokens.bounds))


def terms_of(words: Words) -> list[Term]:
    """Return a term for each word."""
    words = Words(words.units, words.starts, np.minimum(words.ends, words.starts + LONGEST_TERM))
    best = morphology.best_readings(words)
    forms, spellings = words.respelled(BARE).tolist(), _folded(words)
    lemmas = [lemma or word for lemma, word in zip(_folded(best.lemmas), spellings, strict=True)]
    others: list[tuple[str, ...]] = [()] * len(words)
    owners, likely = morphology.likely_lemmas(words, LIKELY)
    for owner, lemma in zip(owners.tolist(), _folded(likely), strict=True):
        if lemma and lemma != lemmas[owner] and lemma not in others[owner]:
            others[owner] += (lemma,)
    # Folding alone would take the name علي for على.
    for stop in np.flatnonzero(StopWords().among(words)).tolist():
        for column in (forms, spellings, lemmas):
            column[stop] = _STOP_MARK + column[stop]
    return list(map(Term, forms, spellings, lemmas, others, best.roots.tolist()))


def content_terms(terms: Sequence[Term]) -> list[Term]:
    """Return the distinct terms that are no stop words, or all when there is nothing else."""
    return list(dict.fromkeys([term for term in terms if not term.is_stop_word] or terms))


def _folded(words: Words) -> list[str]:
    return words.respelled(KEYS).tolist()
