"""Gives each group a label that is true of it, and leaves out the members that make it false."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from jidhr.clustering.arrays import Mask, Matrix
from jidhr.clustering.corpus.tokens import Corpus
from jidhr.clustering.labels.shortlist import Choice, Grouping, Shortlists

MOST_PHRASES = 3
_MOST = 0.5  # of a group's members, whom its label must be true of
_SAID = 0.2  # must have its very words, however many are on its subject
_FAIR = 0.15  # will do, where no member can be left out
_FEWEST_FOR_TWO = 6
_WELL_COVERED = 0.75
_LEAST_MERIT = 0.15  # of a further phrase, which a group can do without
_JOIN_BELOW = 0.4  # the share of its group that one phrase reaches
_JOIN_GAIN = 1.3
_PAIRED = 5


class Leeway(NamedTuple):
    """Who may stay in a group without the words of its label."""

    firm: list[int]  # for each group, a bit for each member that is well tied to it
    close_to: Callable[[list[int]], Mask]  # finds the results that are very like one of these


@dataclass(slots=True)
class Description:
    """A group's phrases, its label first, and the members that stay, as bits."""

    phrases: list[str]
    members: int
    terms: frozenset[int]
    covered: int


def describe(
    corpus: Corpus, meanings: Matrix, grouping: Grouping, leeway: Leeway | None = None
) -> dict[int, tuple[list[str], list[int]]]:
    """Return the phrases and the members of each group that can be described.

    Without `leeway`, every member stays, and a label need only be true of a fair part.
    """
    labeller = _Labeller(corpus, meanings, grouping, leeway)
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
        self, corpus: Corpus, meanings: Matrix, grouping: Grouping, leeway: Leeway | None
    ) -> None:
        self._shortlists = Shortlists(corpus, meanings, grouping)
        self._leeway = leeway
        self._parents = set(grouping.parents.tolist())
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
        firm = members & (self._leeway.firm[group] if self._leeway else -1)
        label = [best]
        is_large = members.bit_count() >= _FEWEST_FOR_TWO
        if is_large and not _is_most(best.covered & members, firm, _JOIN_BELOW):
            label = self._best_pair(group, best, members) or label
        if not self._leeway and not self._is_fair(label, members):
            others = ([choice] for choice in self._usable(group))
            if not (label := next((each for each in others if self._is_fair(each, members)), [])):
                return
        covered = (label[0].covered | label[-1].covered) & members
        if self._leeway and not _is_most(covered, firm):
            akin = firm & self._akin(label, covered, self._leeway)
            if not (_is_most(covered | akin, firm) and _is_most(covered, firm, _SAID)):
                if group in self._parents:
                    return  # Its parts take its place.
                firm = akin
        if self._is_group(covered | firm):
            terms = label[0].terms | label[-1].terms
            text = _joined([self._shortlists.text(choice) for choice in label])
            self.described[group] = Description([text], covered | firm, terms, covered)
            self._taken.add(terms)

    def _is_fair(self, label: list[Choice], members: int) -> bool:
        """Return whether enough have a label, in a group that nobody may leave."""
        share = _FAIR if any(map(self._shortlists.is_plain, label)) else 2 * _FAIR
        return _is_most((label[0].covered | label[-1].covered) & members, members, share)

    def _akin(self, label: list[Choice], covered: int, leeway: Leeway) -> int:
        """Return the results that mean what a label does, or are very like those that say it."""
        is_akin = self._shortlists.akin(label[0]) | self._shortlists.akin(label[-1])
        is_akin |= leeway.close_to(_listed(covered))
        return int.from_bytes(np.packbits(is_akin, bitorder="little").tobytes(), "little")

    def _is_group(self, members: int) -> bool:
        """Return whether enough is left. Two results may share a phrase by chance."""
        if self._leeway and members.bit_count() == 2:
            one, other = _listed(members)
            return bool(self._leeway.close_to([one])[other])
        return members.bit_count() > (self._leeway is not None)

    def add_phrases(self, group: int) -> None:
        """Add phrases for the members that lack the label's words, while those are many."""
        own = self.described[group]
        size, reached = own.members.bit_count(), own.covered
        said = own.terms | self._said[group]
        choices, least_gain = self._shortlists.choices(group), max(2, min(size / 8, size**0.5))
        while len(own.phrases) < MOST_PHRASES and reached.bit_count() < _WELL_COVERED * size:
            if (choice := next(choices, None)) is None:
                break
            gain = (choice.covered & own.members & ~reached).bit_count()
            is_new = choice.terms not in self._taken and not choice.terms & said
            if is_new and gain >= least_gain and self._shortlists.merit(choice) >= _LEAST_MERIT:
                own.phrases.append(self._shortlists.text(choice))
                said, reached = said | choice.terms, reached | choice.covered & own.members

    def _usable(self, group: int) -> Iterator[Choice]:
        for choice in self._shortlists.choices(group):
            if choice.terms not in self._taken and not choice.terms <= self._said[group]:
                yield choice

    def _best_pair(self, group: int, best: Choice, members: int) -> list[Choice] | None:
        """Return two phrases that between them reach many more members than the best alone."""
        choices = list(filter(self._shortlists.can_join, self._usable(group)))[:_PAIRED]
        pair, most = None, 0.0
        least = _JOIN_GAIN * (best.covered & members).bit_count()
        for one, other in combinations(choices, 2):
            reach = ((one.covered | other.covered) & members).bit_count()
            worth = reach * (self._shortlists.score(one) * self._shortlists.score(other)) ** 0.3
            is_new = not one.terms & other.terms and one.terms | other.terms not in self._taken
            if is_new and reach >= least and worth > most:
                pair, most = [one, other], worth
        return pair


def _joined(texts: list[str]) -> str:
    """Return one phrase, or two with "and" between them."""
    if not texts[-1][0].isascii():
        return " و".join(texts)
    return (" and " if texts[0].isascii() else " و ").join(texts)


def _is_most(covered: int, others: int, share: float = _MOST) -> bool:
    return covered.bit_count() >= share * (covered | others).bit_count()


def _listed(bits: int) -> list[int]:
    listed = []
    while bits:
        listed.append(bits.bit_length() - 1)
        bits ^= 1 << listed[-1]
    return listed[::-1]
