"""Arranges a search's results for the page: the tree, the map and the chosen cluster."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from jidhr.clustering import cluster, leftovers
from jidhr.records import Cluster, Result
from jidhr.sources import match_spans
from jidhr.web.marks import Piece, pieces
from jidhr.web.treemap import Box, treemap

ALL, OTHER = "all", "other"

_COLOURS = 8
_MOST_TILES = 12
_MAP_ASPECT = 2.4  # between a phone's and a desktop's
_WEB_ADDRESS = re.compile(r"https?://(?:[^/\\?#]*@)?([^/\\?#@\s]+)", re.IGNORECASE)


@dataclass(frozen=True)
class Branch:
    """A part of the results. `key` names it in the page's address: 2, 2.1, all or other."""

    key: str
    members: Sequence[int]
    phrases: Sequence[str] = ()
    colour: int = 0
    children: list["Branch"] = field(default_factory=list)


class Hit(NamedTuple):
    """A result as it is shown. It has a `site` only if its address is safe to follow."""

    result: Result
    title: list[Piece]
    snippet: list[Piece]
    site: str | None
    branches: list[Branch]


class Findings(NamedTuple):
    """All that the page shows of a search."""

    tree: list[Branch]
    tiles: list[tuple[Branch, Box]]
    chosen: Branch
    hits: list[Hit]
    total: int
    clusters: int


def arrange(
    results: Sequence[Result], query: str, *, algorithm: str, roots: bool, key: str
) -> Findings:
    """Cluster the results, and highlight those of the branch `key`, or all if there is none."""
    clusters = cluster(results, query, algorithm=algorithm)
    branches = [
        _branch(each, str(number + 1), number % _COLOURS + 1)
        for number, each in enumerate(clusters)
    ]
    others = [Branch(OTHER, rest)] if (rest := leftovers(results, clusters)) and clusters else []
    tree = [Branch(ALL, range(len(results))), *branches, *others]
    by_key = {each.key: each for branch in tree for each in (branch, *branch.children)}
    chosen = by_key.get(key, tree[0])
    mapped = branches[:_MOST_TILES]
    boxes = treemap([len(branch.members) for branch in mapped], _MAP_ASPECT)
    hits = _hits(results, chosen, branches, query, roots)
    tiles = list(zip(mapped, boxes, strict=True))
    return Findings(tree, tiles, chosen, hits, len(results), len(clusters))


def _branch(group: Cluster, key: str, colour: int) -> Branch:
    children = [
        _branch(child, f"{key}.{number}", colour) for number, child in enumerate(group.children, 1)
    ]
    return Branch(key, group.members, group.phrases, colour, children)


def _hits(
    results: Sequence[Result], chosen: Branch, branches: list[Branch], query: str, roots: bool
) -> list[Hit]:
    shown = [results[member] for member in chosen.members]
    texts = [text for result in shown for text in (result.title, result.snippet)]
    of_query = match_spans(texts, query, roots=roots)
    of_label = match_spans(texts, " ".join(chosen.phrases)) if chosen.phrases else of_query
    marked = [
        pieces(text, {"label": label_spans, "query": query_spans})
        for text, label_spans, query_spans in zip(texts, of_label, of_query, strict=True)
    ]
    homes: dict[int, list[Branch]] = {member: [] for member in chosen.members}
    for branch in chosen.children if chosen.phrases else branches:
        for member in homes.keys() & branch.members:
            homes[member].append(branch)
    sites = [address[1] if (address := _WEB_ADDRESS.match(each.url)) else None for each in shown]
    return list(map(Hit, shown, marked[::2], marked[1::2], sites, homes.values()))
