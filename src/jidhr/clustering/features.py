"""How alike two results are: the cosine of their weighted terms."""

import numpy as np

from jidhr.clustering.arrays import Floats, Matrix
from jidhr.clustering.communities import dot_products
from jidhr.clustering.corpus import Corpus


def similarities(corpus: Corpus, rarity: Floats) -> Matrix:
    """Return the cosine of every two results."""
    size, terms = len(corpus), corpus.terms
    is_query = corpus.is_content & corpus.is_query_term[terms]
    is_telling = corpus.is_content & ~is_query
    # The words beside the query tell its senses apart, so each side is a kind of feature.
    plain = np.flatnonzero(is_telling)
    before = np.flatnonzero(is_telling[:-1] & is_query[1:])
    after = np.flatnonzero(is_telling[1:] & is_query[:-1]) + 1
    features = np.concatenate((3 * terms[plain], 3 * terms[before] + 1, 3 * terms[after] + 2))
    owners = corpus.owners[np.concatenate((plain, before, after))]
    entries, counts = np.unique(features * size + owners, return_counts=True)
    features, owners = np.divmod(entries, size)
    spreads = np.bincount(features)[features]
    weights = (1 + np.log(counts)) * rarity[features // 3] * np.sqrt(np.log((size + 1) / spreads))
    weights *= spreads > 1
    weights /= np.sqrt(np.bincount(owners, weights**2) + 1e-12)[owners]
    return dot_products(features, owners, weights, size)
