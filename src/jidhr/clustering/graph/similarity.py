"""How alike two results are: the cosine of their weighted features."""

from math import log, sqrt

import numpy as np

from jidhr._native.kernel import lean_kernel
from jidhr.clustering.arrays import Floats, Indexes, Matrix, dot_products
from jidhr.clustering.corpus.tokens import Corpus

# What each kind of feature is worth. The first three are multiplied by their rarity, 5 or so.
_SPELLING = 0.5
_FAMILY = 0.65
_ROOT = 0.5
_NEIGHBOUR = 4.0
_SUBJECT = 2.2

_NUMBER = 0.6  # of what a word is worth
_REACH = 6
_NEARNESS = 0.3 * np.exp(-np.abs(np.arange(-_REACH, _REACH + 1)) / 3)  # to a word of the query


def similarities(corpus: Corpus) -> Matrix:
    """Return the cosine of every two results."""
    features, tokens, worth = _features(corpus)
    near = np.flatnonzero(corpus.is_query)[:, None] + np.arange(len(_NEARNESS))
    nearness = np.bincount(near.ravel(), np.tile(_NEARNESS, len(near)), len(corpus.owners) + _REACH)
    keys = np.sort(features << 32 | np.arange(len(features)))  # quicker than a stable argsort
    features, order = keys >> 32, keys & 0xFFFFFFFF
    tokens = tokens[order]
    owners, weights = corpus.owners[tokens], worth[order]
    count = _weigh(
        features, owners, weights, 1.0 + nearness[_REACH:][tokens], np.zeros(len(corpus))
    )
    return dot_products(features[:count], owners[:count], weights[:count], len(corpus))


@lean_kernel
def _weigh(
    features: Indexes, owners: Indexes, weights: Floats, counts: Floats, squares: Floats
) -> int:
    """Turn sorted occurrences, in place, into the entries of unit vectors. Return their number.

    An entry weighs more for its count, and for being in few of the results.
    """
    size = at = 0
    results = len(squares) + 1
    rarest = sqrt(log(results))
    while at < len(features):
        feature, first = features[at], size
        while at < len(features) and features[at] == feature:
            owner, worth, count = owners[at], weights[at], 0.0
            while at < len(features) and features[at] == feature and owners[at] == owner:
                count, at = count + counts[at], at + 1
            features[size], owners[size], weights[size] = feature, owner, worth
            if count > 1:
                weights[size] *= 1 + log(count)
            size += 1
        local_rarity = rarest if size - first == 1 else sqrt(log(results / (size - first)))
        for entry in range(first, size):
            weights[entry] *= local_rarity
            squares[owners[entry]] += weights[entry] * weights[entry]
    for entry in range(size):
        weights[entry] /= sqrt(squares[owners[entry]])
    return size


def _features(corpus: Corpus) -> tuple[Indexes, Indexes, Floats]:
    """Return each occurrence of a feature: its number, the token that shows it, and its worth."""
    traits, is_telling = corpus.traits, corpus.is_content & ~corpus.is_query
    words = np.flatnonzero(is_telling)
    scale = np.where(corpus.is_number[words], _NUMBER, 1)
    neighbours, beside = query_neighbours(corpus)
    pointers = np.flatnonzero(is_telling & (traits.subjects >= 0))
    kinds = (
        (traits.spellings[words], words, _SPELLING * scale * traits.spelling_rarities[words]),
        (traits.families[words], words, _FAMILY * scale * traits.family_rarities[words]),
        (traits.roots[words], words, _ROOT * scale * traits.root_rarities[words]),
        (neighbours, beside, np.full(len(beside), _NEIGHBOUR)),
        (traits.subjects[pointers].astype(np.int64), pointers, np.full(len(pointers), _SUBJECT)),
    )
    numbers, tokens, worth = zip(*kinds, strict=True)
    features = [len(kinds) * each + kind for kind, each in enumerate(numbers)]
    return np.concatenate(features), np.concatenate(tokens), np.concatenate(worth)


def query_neighbours(corpus: Corpus) -> tuple[Indexes, Indexes]:
    """Return the words beside the query, numbered by term and side, and their tokens.

    They tell its senses apart: نادي الهلال, الهلال الأحمر.
    """
    is_query, is_telling = corpus.is_query, corpus.is_content & ~corpus.is_query
    before = np.flatnonzero(is_telling[:-1] & is_query[1:])
    after = np.flatnonzero(is_telling[1:] & is_query[:-1]) + 1
    terms = corpus.traits.terms
    return np.append(2 * terms[before], 2 * terms[after] + 1), np.append(before, after)
