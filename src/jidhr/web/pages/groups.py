"""Clusters or topics as a page shows them: a tree, a map, and one page of the chosen one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from math import ceil
from typing import NamedTuple

from jidhr.records import Cluster

ALL, OTHER = "_all", "_other"
PAGE_SIZE = 20

_BELOW = " > "
_COLOURS = 8
_MOST_TILES, _MOST_STRIPS = 12, 4
_HEAVIEST = 12  # The style sheet has a class for each weight up to this.


@dataclass(frozen=True)
class Branch:
    """A part of the documents. Its `key` in an address is its label, which outlasts its place."""

    key: str
    place: str  # 2, 2.1, all or other
    members: Sequence[int]
    phrases: Sequence[str] = ()
    colour: int = 0
    children: list["Branch"] = field(default_factory=list)


class Strip(NamedTuple):
    """A column of the map or, on a phone, a row. Its weight and its tiles' go with their sizes."""

    weight: int
    tiles: list[tuple[Branch, int]]


class Groups(NamedTuple):
    """All the branches. `is_gone` says that the wanted one was not among them."""

    tree: list[Branch]
    map: list[Strip]
    chosen: Branch
    clusters: int
    is_gone: bool

    def homes(self, member: int) -> list[Branch]:
        """Return the branches below the chosen one that hold a document."""
        below = self.chosen.children if self.chosen.phrases else self.tree
        return [branch for branch in below if branch.phrases and member in branch.members]


class Paging(NamedTuple):
    """One page of a list, counted from 1."""

    number: int
    last: int

    @classmethod
    def of(cls, wanted: int, items: int) -> "Paging":
        """Return the wanted page, or the nearest that there is."""
        last = max(1, ceil(items / PAGE_SIZE))
        return cls(min(max(wanted, 1), last), last)

    @property
    def start(self) -> int:
        """The index of the page's first item."""
        return (self.number - 1) * PAGE_SIZE

    @property
    def nearby(self) -> list[int]:
        """The pages to link to."""
        near = {1, self.number - 1, self.number, self.number + 1, self.last}
        return sorted(number for number in near if 1 <= number <= self.last)


def arrange(clusters: Sequence[Cluster], size: int, key: str) -> Groups:
    """Arrange the clusters of `size` documents, and choose the branch `key`, or else all."""
    taken: set[str] = set()

    def branch(cluster: Cluster, above: str, place: str, colour: int) -> Branch:
        own = above + cluster.label
        while own in taken:
            own += "*"
        taken.add(own)
        children = [
            branch(child, own + _BELOW, f"{place}.{number}", colour)
            for number, child in enumerate(cluster.children, 1)
        ]
        phrases = list(dict.fromkeys([cluster.label, *cluster.phrases]))
        return Branch(own, place, cluster.members, phrases, colour, children)

    branches = [branch(each, "", str(n + 1), n % _COLOURS + 1) for n, each in enumerate(clusters)]
    rest = sorted(set(range(size)).difference(*(each.members for each in clusters)))
    tree = [Branch(ALL, "all", range(size)), *branches]
    tree += [Branch(OTHER, "other", rest)] if rest and clusters else []
    by_key = {each.key: each for top in tree for each in (top, *top.children)}
    chosen = by_key.get(key or ALL)
    return Groups(tree, _map(branches), chosen or tree[0], len(clusters), is_gone=chosen is None)


def _map(branches: list[Branch]) -> list[Strip]:
    """Deal the largest branches into strips, of which the later hold more of them."""
    largest = sorted(branches, key=lambda each: -len(each.members))[:_MOST_TILES]
    count = min(len(largest), _MOST_STRIPS)
    ends = accumulate((len(largest) + number) // count for number in range(count))
    strips = [largest[start:end] for start, end in pairwise([0, *ends])]
    sizes = [[len(each.members) for each in strip] for strip in strips]
    return [
        Strip(weight, list(zip(strip, _weights(own), strict=True)))
        for strip, own, weight in zip(strips, sizes, _weights(list(map(sum, sizes))), strict=True)
    ]


def _weights(sizes: list[int]) -> list[int]:
    return [ceil(_HEAVIEST * size / max(sizes)) for size in sizes]
