"""Gives each group a label that is true of it, and leaves out the members that make it false."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from jidhr.clustering.arrays import Mask, Matrix
from jidhr.clustering.corpus.tokens import Corpus
from jidhr.clustering.labels.phrases import find_phrases
from jidhr.clustering.labels.shortlist import Choice, Grouping, Shortlists, as_bits
from jidhr.clustering.labels.writing import Writer

MOST_PHRASES = 3
_MOST = 0.5  # of a group's members, whom its label must be true of
_WELL_COVERED = 0.75
_LEAST_MERIT = 0.25  # of a further phrase, which a group can do without
_JOIN_GAIN = 1.3
_JOIN_BELOW = 0.5
_PAIRS = 5


@dataclass(slots=True)
class Description:
    """A group's phrases, its label first, and the members that stay, as bits."""

    phrases: list[str]
    members: int
    terms: frozenset[int]
    covered: int


def describe(
    corpus: Corpus, meanings: Matrix, grouping: Grouping, is_firm: Mask | None = None
) -> dict[int, tuple[list[str], list[int]]]:
    """Return the phrases and the members of each group that can be described.

    `is_firm` is laid out like the grouping's levels. It says who stays in a group even without its
    label's words, as long as the label is true of most. If it is None, everyone stays regardless.
    """
    labeller = _Labeller(corpus, meanings, grouping, is_firm)
    for group, parent in enumerate(grouping.parents.tolist()):
        labeller.label(group, parent)
    for group in labeller.described:
        labeller.add_phrases(group)
    return {
        group: (description.phrases, _listed(description.members))
        for group, description in labeller.described.items()
    }


class _Labeller:
    """Labels groups one by one, best first. No two get the same words."""

    def __init__(
        self, corpus: Corpus, meanings: Matrix, grouping: Grouping, is_firm: Mask | None
    ) -> None:
        phrases = find_phrases(corpus)
        self._shortlists = Shortlists(corpus, phrases, meanings, grouping)
        self._writer = Writer(corpus, phrases, grouping.levels)
        self._firm = None if is_firm is None else [as_bits(level) for level in is_firm]
        self._taken: set[frozenset[int]] = set()
        self._said: dict[int, frozenset[int]] = {}  # by each group's parent
        self.described: dict[int, Description] = {}

    def label(self, group: int, parent: int) -> None:
        members, above = self._shortlists.members[group], self.described.get(parent)
        self._said[group] = above.terms if above else frozenset()
        if above:
            members &= above.members
        if (best := next(self._usable(group), None)) is None:
            return
        firm = members & (self._firm[parent >= 0] if self._firm else -1)
        label = [best]
        if not _is_most(best.covered & members, firm, _JOIN_BELOW):
            label = self._best_pair(group, best, members) or label
        covered = (label[0].covered | label[-1].covered) & members
        if self._firm and not _is_most(covered, firm):
            akin = self._shortlists.akin(label) & firm
            firm = firm if _is_most(covered | akin, firm) else akin
        if (covered | firm).bit_count() > (self._firm is not None):
            terms = label[0].terms | label[-1].terms
            text = self._writer.joined([choice.phrase for choice in label], group)
            self.described[group] = Description([text], covered | firm, terms, covered)
            self._taken.add(terms)

    def add_phrases(self, group: int) -> None:
        """Add phrases for the members that lack the label's words, while those are many."""
        own = self.described[group]
        size, reached = own.members.bit_count(), own.covered
        said = own.terms | self._said[group]
        for choice in self._shortlists.choices[group]:
            if len(own.phrases) == MOST_PHRASES or reached.bit_count() >= _WELL_COVERED * size:
                break
            gain = (choice.covered & own.members & ~reached).bit_count()
            is_new = choice.terms not in self._taken and not choice.terms & said
            is_wanted = is_new and gain >= max(2, size / 8) and choice.merit >= _LEAST_MERIT
            if is_wanted and (text := self._writer.write(choice.phrase, group)):
                own.phrases.append(text)
                said, reached = said | choice.terms, reached | choice.covered & own.members

    def _usable(self, group: int) -> Iterator[Choice]:
        for choice in self._shortlists.choices[group]:
            is_new = choice.terms not in self._taken and not choice.terms <= self._said[group]
            if is_new and self._writer.write(choice.phrase, group):
                yield choice

    def _best_pair(self, group: int, best: Choice, members: int) -> list[Choice] | None:
        """Return two phrases that between them reach many more members than the best alone."""
        choices = [choice for choice in self._usable(group) if choice.can_join][:_PAIRS]
        pair, most = None, 0.0
        least = _JOIN_GAIN * (best.covered & members).bit_count()
        for one, other in combinations(choices, 2):
            reach = ((one.covered | other.covered) & members).bit_count()
            worth = reach * (one.score * other.score) ** 0.15
            is_new = not one.terms & other.terms and one.terms | other.terms not in self._taken
            if is_new and reach >= least and worth > most:
                pair, most = [one, other], worth
        return pair


def _is_most(covered: int, others: int, share: float = _MOST) -> bool:
    return covered.bit_count() >= share * (covered | others).bit_count()


def _listed(bits: int) -> list[int]:
    listed = []
    while bits:
        listed.append(bits.bit_length() - 1)
        bits ^= 1 << listed[-1]
    return listed[::-1]
