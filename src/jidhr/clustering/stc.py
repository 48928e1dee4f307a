"""Suffix Tree Clustering, as Sahmoudi and Lachkar apply it to Arabic."""

from dataclasses import dataclass

import numpy as np

from jidhr.clustering.corpus import Corpus
from jidhr.clustering.suffix_tree import Indexes, build_tree
from jidhr.clustering.vocabulary import Mask
from jidhr.records import Cluster
from jidhr.text import KEYS, Words, WordTable

TOP = 100
MOST_TOP = 5000
OVERLAP = 0.6
_LONG_PHRASE = 7  # what a phrase of more than six words counts for
_MOST_PHRASES = 3


@dataclass(slots=True)
class Component:
    """Base clusters that are joined. Each phrase is the positions of its tokens, best first."""

    phrases: list[Indexes]
    holds: Mask  # an item a result
    score: float


def stc_clusters(corpus: Corpus, forms: Words, top: int, overlap: float) -> list[Cluster]:
    """Return the clusters of a corpus whose distinct words are read as `forms`."""
    return as_clusters(corpus, find_components(corpus, forms, top, overlap))


def find_components(corpus: Corpus, forms: Words, top: int, overlap: float) -> list[Component]:
    """Clean the results, score the tree's nodes, and join the best where they overlap."""
    is_kept = corpus.is_content & corpus.vocabulary.is_arabic[corpus.words]
    tokens = np.flatnonzero(is_kept | corpus.is_break)
    symbols = WordTable().add(forms.respelled(KEYS)).astype(np.int64)[corpus.words[tokens]]
    owners = corpus.owners[tokens]
    tree = build_tree(np.where(is_kept[tokens], symbols, -1), owners)

    heads, depths = tree.suffixes[tree.firsts], tree.depths
    news = np.append(0, (~corpus.is_query_term[corpus.terms[tokens]]).cumsum())
    scores = tree.supports * np.minimum(depths, _LONG_PHRASE) * (depths > 1)
    nodes = np.flatnonzero((tree.supports > 1) & (news[heads + depths] > news[heads]))
    nodes = nodes[np.lexsort((heads[nodes], -tree.supports[nodes], -scores[nodes]))[:top]]

    holds = np.zeros((len(nodes), len(corpus)), np.bool_)
    phrases = []
    for row, node in enumerate(nodes.tolist()):
        starts = tree.suffixes[tree.firsts[node] : tree.lasts[node]]
        holds[row, owners[starts]] = True
        phrases.append(tokens[starts[0] : starts[0] + depths[node]])
    return [
        Component([phrases[row] for row in rows], holds[rows].any(axis=0), scores[nodes[rows]].sum())
        for rows in _connected(holds, overlap)
    ]


def _connected(holds: Mask, overlap: float) -> list[list[int]]:
    """Return the connected components of the base clusters that share `overlap` of each."""
    table = holds.astype(np.float32)
    shared = (table @ table.T).astype(np.float64)
    is_enough = shared / shared.diagonal() >= overlap
    links: list[list[int]] = [[] for _ in holds]
    for row, other in np.argwhere(is_enough & is_enough.T).tolist():
        links[row].append(other)
    components, seen = [], set()
    for row in range(len(links)):
        if row not in seen:
            seen.add(row)
            rows = [row]
            for reached in rows:
                fresh = [other for other in links[reached] if other not in seen]
                seen.update(fresh)
                rows += fresh
            components.append(sorted(rows))
    return components


def as_clusters(corpus: Corpus, components: list[Component]) -> list[Cluster]:
    """Return components as clusters, best first, each under its best phrase as it was written."""
    clusters = []
    for component in sorted(components, key=lambda component: -component.score):
        phrases = [corpus.written(p[0], p[-1]) for p in component.phrases[:_MOST_PHRASES]]
        members = corpus.members(np.flatnonzero(component.holds))
        clusters.append(Cluster(phrases[0], phrases, members, float(component.score)))
    return clusters
