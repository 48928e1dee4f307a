"""The few phrases that might label each group, best first."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from jidhr.clustering.arrays import Indexes, Mask, Matrix
from jidhr.clustering.corpus.meaning import added_up
from jidhr.clustering.corpus.tokens import Corpus
from jidhr.clustering.labels import scoring
from jidhr.clustering.labels.phrases import LONGEST_PHRASE, find_phrases
from jidhr.vectors import subject_codes, word_vectors

_SHORTLIST, _LONG_SHORTLIST, _MANY = 8, 24, 300  # Many results have more phrases to choose from.


class Grouping(NamedTuple):
    """Groups and their sub-groups, which are numbered from 0 together, best first."""

    levels: Indexes  # two rows, with each result's group and its sub-group, or -1
    parents: Indexes  # of each group, or -1


class Choice(NamedTuple):
    """A phrase that a group might take."""

    place: tuple[int, int]
    terms: frozenset[int]  # apart from the query's
    covered: int  # a bit for each member that has all its words, in any order


class Shortlists:
    """The choices of each group, and its `members` as bits."""

    def __init__(self, corpus: Corpus, meanings: Matrix, grouping: Grouping) -> None:
        (levels, parents), traits, phrases = grouping, corpus.traits, find_phrases(corpus)
        level, owners = np.nonzero(levels >= 0)
        self._places = _SHORTLIST if len(corpus) < _MANY else _LONG_SHORTLIST
        groups, shape = levels[level, owners], (len(parents), self._places)
        width, codes = len(corpus) // 8 + 1, subject_codes()
        entries = scoring.Entries(
            phrases=np.empty(shape, np.int64),
            verbatim=np.empty(shape, np.int64),
            shown=np.empty(shape, np.int64),
            scores=np.zeros(shape),
            can_join=np.zeros(shape, np.bool_),
            terms=np.full((*shape, LONGEST_PHRASE), -1),
            covered=np.full((*shape, width), 255, np.uint8),
            senses=np.zeros((*shape, codes.shape[1]), np.float32),
        )
        arrays = tuple(entries), tuple(phrases)  # numba is handed plain tuples more quickly.
        sizes, counts = np.bincount(groups, minlength=len(parents)), np.zeros(len(parents) + 1, int)
        scoring.shortlist(*arrays, corpus.owners, levels, sizes, np.full(len(corpus), -1), counts)

        word_sets = np.zeros((phrases.singles.max() + 1, width), np.uint8)
        member_sets = np.zeros((len(parents) + 1, width), np.uint8)
        scoring.fill_sets(phrases.singles, corpus.owners, word_sets)
        scoring.fill_sets(groups, owners.copy(), member_sets)
        member_sets[-1] = 255
        facts = corpus.owners, corpus.forms, traits.terms, traits.vectors
        marks = corpus.is_content, corpus.is_query, traits.is_name & traits.is_arabic
        centres, weights = added_up(meanings, owners, groups, len(parents)), word_vectors().weights
        scoring.score(
            *arrays, facts + marks, word_sets, member_sets, parents, centres, codes, weights
        )

        self._corpus, self._phrases, self._meanings, self._entries = (
            corpus,
            phrases,
            meanings,
            entries,
        )
        self._orders = (-entries.scores).argsort(axis=1, kind="stable").tolist()
        self._counts = np.count_nonzero(entries.scores, axis=1).tolist()
        self._width, self._covered = width, entries.covered.tobytes()
        self.members = [int.from_bytes(row.tobytes(), "little") for row in member_sets[:-1]]

    def choices(self, group: int) -> Iterator[Choice]:
        """Yield a group's choices, best first."""
        for place in self._orders[group][: self._counts[group]]:
            start = (group * self._places + place) * self._width
            covered = int.from_bytes(self._covered[start : start + self._width], "little")
            terms = frozenset(self._entries.terms[group, place].tolist()) - {-1}
            yield Choice((group, place), terms, covered)

    def score(self, choice: Choice) -> float:
        """Return how good a label it is, beside its group's other choices."""
        return float(self._entries.scores[choice.place])

    def merit(self, choice: Choice) -> float:
        """Return how well it reads, from 0 to 1."""
        return float(self._phrases.merits[self._entries.phrases[choice.place]])

    def can_join(self, choice: Choice) -> bool:
        """Return whether it reads well beside another phrase, and is on its group's subject."""
        return bool(self._entries.can_join[choice.place])

    def is_plain(self, choice: Choice) -> bool:
        """Return whether it is a word or two of known meaning, and no name."""
        return bool(self._entries.senses[choice.place].any())

    def text(self, choice: Choice) -> str:
        """Return it as most members wrote it."""
        first, phrase = self._entries.shown[choice.place], self._entries.phrases[choice.place]
        return self._corpus.written(first, first + self._phrases.lengths[phrase] - 1)

    def akin(self, choice: Choice) -> Mask:
        """Find the results that are on its subject, whatever words they use."""
        return np.asarray(self._meanings @ self._entries.senses[choice.place] >= scoring.AKIN)
