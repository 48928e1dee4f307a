"""Suffix Tree Clustering, as Sahmoudi and Lachkar apply it to Arabic."""

from dataclasses import dataclass

import numpy as np

from jidhr.clustering.arrays import Indexes, distinct_pairs
from jidhr.clustering.corpus.products import dot_products
from jidhr.clustering.corpus.suffix_tree import build_tree
from jidhr.clustering.corpus.tokens import Corpus
from jidhr.clustering.labels.choice import MOST_PHRASES
from jidhr.features.rows import Rows
from jidhr.records import Cluster
from jidhr.stemmers import Stemmer
from jidhr.text import KEYS, WordTable

_LONG_PHRASE = 7  # what a phrase of more than six words counts for


@dataclass(slots=True)
class Component:
    """Base clusters that are joined. Each phrase is the positions of its tokens, best first."""

    phrases: list[Indexes]
    owners: set[int]
    score: int

    def absorb(self, other: "Component") -> None:
        """Take in a component whose phrases rank lower."""
        self.phrases += other.phrases
        self.owners |= other.owners
        self.score += other.score


def stc_clusters(corpus: Corpus, stemmer: Stemmer, top: int, overlap: float) -> list[Cluster]:
    """Return the clusters of a corpus whose words are first reduced by `stemmer`."""
    forms = corpus.traits.spellings
    if stemmer.method != "none":
        distinct = WordTable()
        words = distinct.add(corpus.words)
        forms = (
            WordTable().add(stemmer.reduce(distinct.words).respelled(KEYS))[words].astype(np.int64)
        )
    return as_clusters(corpus, find_components(corpus, forms, top, overlap))


def find_components(corpus: Corpus, forms: Indexes, top: int, overlap: float) -> list[Component]:
    """Clean the results, keep the tree's best nodes, and join those that overlap.

    `forms` has a number for each token, the same for those that count as one word.
    """
    is_kept = corpus.is_content & corpus.traits.is_arabic
    tokens = np.flatnonzero(is_kept | corpus.is_break)
    owners = corpus.owners[tokens]
    tree = build_tree(np.where(is_kept, forms, -1)[tokens], owners)

    heads, depths = tree.suffixes[tree.firsts], tree.depths
    beyond_query = np.append(0, (~corpus.is_query[tokens]).cumsum())
    nodes = np.flatnonzero(
        (tree.supports > 1) & (beyond_query[heads + depths] > beyond_query[heads])
    )
    scores = tree.supports * np.minimum(depths, _LONG_PHRASE) * (depths > 1)
    nodes = nodes[np.lexsort((heads[nodes], -tree.supports[nodes], -scores[nodes]))[:top]]

    starts, bounds, rows = tree.occurrences(nodes)
    # Of a phrase's occurrences, show the first without an attached particle.
    shown = starts[
        np.lexsort((starts, corpus.traits.particle_lengths[tokens[starts]], rows))[bounds[:-1]]
    ]
    bases = [
        Component([tokens[start : start + depth]], set(), score)
        for start, depth, score in np.column_stack((shown, depths[nodes], scores[nodes])).tolist()
    ]
    rows, holders, _ = distinct_pairs(rows, owners[starts])
    for holder, row in zip(holders.tolist(), rows.tolist(), strict=True):
        bases[row].owners.add(holder)
    bounds, ones = rows.searchsorted(np.arange(len(nodes) + 1)), np.ones(len(rows), np.float32)
    shared = dot_products(Rows(bounds, holders.astype(np.int32), ones), len(corpus))
    is_enough = shared / tree.supports[nodes] >= overlap
    return _joined(bases, np.argwhere(is_enough & is_enough.T).tolist())


def _joined(bases: list[Component], links: list[list[int]]) -> list[Component]:
    """Return the connected components of the base clusters, each led by its best."""
    leaders = list(range(len(bases)))

    def leader(base: int) -> int:
        while leaders[base] != base:
            leaders[base] = leaders[leaders[base]]
            base = leaders[base]
        return base

    for one, other in links:
        best, worst = sorted((leader(one), leader(other)))
        leaders[worst] = best
    for number, base in enumerate(bases):
        if leaders[number] != number:
            bases[leader(number)].absorb(base)
    return [base for number, base in enumerate(bases) if leaders[number] == number]


def as_clusters(corpus: Corpus, components: list[Component]) -> list[Cluster]:
    """Return components as clusters, best first, each under its best phrase as it was written."""
    clusters = []
    for component in sorted(components, key=lambda each: (-each.score, -len(each.owners))):
        written = (
            corpus.written(tokens[0], tokens[-1]) for tokens in component.phrases[:MOST_PHRASES]
        )
        phrases = list(dict.fromkeys(written))
        members = corpus.members(component.owners)
        clusters.append(Cluster(phrases[0], phrases, members, float(component.score)))
    return clusters
