"""The default algorithm: the communities of a similarity graph, each under a phrase of its own."""

import numpy as np

from jidhr.clustering.communities import communities
from jidhr.clustering.corpus import Corpus
from jidhr.clustering.features import similarities
from jidhr.clustering.labels import Labeller
from jidhr.clustering.phrases import find_phrases
from jidhr.clustering.vocabulary import rarities
from jidhr.records import Cluster

_RESOLUTION = 1.2
_LARGE = 12


def graph_clusters(corpus: Corpus) -> list[Cluster]:
    """Return the clusters of a corpus, best first."""
    rarity = rarities(corpus.vocabulary.term_words)
    graph = similarities(corpus, rarity)
    groups = communities(graph, _RESOLUTION)
    groups[np.bincount(groups)[groups] < 2] = -1
    labeller = Labeller(corpus, find_phrases(corpus, rarity))
    clusters = []
    for group, phrases in labeller.describe(groups).items():
        owners = np.flatnonzero(groups == group)
        clusters.append(Cluster(phrases[0], phrases, corpus.members(owners), float(len(owners))))
    return clusters
