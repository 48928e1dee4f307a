"""AWSRC: Suffix Tree Clustering of the words as written, and then a merge by the labels' roots."""

import numpy as np

from jidhr.clustering.corpus.tokens import Corpus
from jidhr.clustering.papers.stc import Component, as_clusters, find_components
from jidhr.records import Cluster
from jidhr.stemmers import Stemmer

_LEAST_FOR_ONE_ROOT = 3


def awsrc_clusters(corpus: Corpus, stemmer: Stemmer, top: int, overlap: float) -> list[Cluster]:
    """Merge the clusters whose labels have the same roots, and drop the insignificant ones."""
    components = find_components(corpus, corpus.traits.spellings, top, overlap)
    if not components:
        return []
    labels = np.concatenate([component.phrases[0] for component in components])
    roots = iter(stemmer.reduce(corpus.words[labels]).tolist())
    merged: dict[frozenset[str], Component] = {}
    for component in components:
        key = frozenset(next(roots) for _ in component.phrases[0])
        if key in merged:
            merged[key].absorb(component)
        else:
            merged[key] = component
    query_roots = set(stemmer(corpus.query))
    significant = [
        component
        for key, component in merged.items()
        if not key <= query_roots and (len(key) > 1 or len(component.owners) >= _LEAST_FOR_ONE_ROOT)
    ]
    return as_clusters(corpus, significant)
