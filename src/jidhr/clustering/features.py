"""How alike two results are: the cosine of their weighted features."""

import numpy as np

from jidhr.clustering.arrays import Floats, Indexes, Matrix, runs
from jidhr.clustering.communities import dot_products
from jidhr.clustering.corpus import Corpus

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
    order = np.sort(features << 32 | np.arange(len(features))) & 0xFFFFFFFF  # a quick stable sort
    features, tokens = features[order], tokens[order]
    owners = corpus.owners[tokens]
    firsts, _ = runs(features << 32 | owners)
    emphasis = 1 + np.convolve(corpus.is_query, _NEARNESS)[_REACH:-_REACH]
    counts = np.add.reduceat(emphasis[tokens], firsts)
    features, owners = features[firsts], owners[firsts]

    _, spreads = runs(features)
    weights = worth[order[firsts]] * (1 + np.log(counts))
    weights *= np.sqrt(np.log((len(corpus) + 1) / spreads)).repeat(spreads)
    weights /= np.sqrt(np.bincount(owners, weights**2))[owners]
    return dot_products(features, owners, weights, len(corpus))


def _features(corpus: Corpus) -> tuple[Indexes, Indexes, Floats]:
    """Return each occurrence of a feature: its number, the token that shows it, and its worth."""
    traits, is_query = corpus.traits, corpus.is_query
    is_telling = corpus.is_content & ~is_query
    words = np.flatnonzero(is_telling)
    scale = np.where(corpus.is_number[words], _NUMBER, 1)
    # The words beside the query tell its senses apart: نادي الهلال, الهلال الأحمر.
    before = np.flatnonzero(is_telling[:-1] & is_query[1:])
    after = np.flatnonzero(is_telling[1:] & is_query[:-1]) + 1
    pointers = np.flatnonzero(is_telling & (traits.subjects >= 0))
    kinds = (
        (traits.spellings[words], words, _SPELLING * scale * traits.spelling_rarities[words]),
        (traits.families[words], words, _FAMILY * scale * traits.family_rarities[words]),
        (traits.roots[words], words, _ROOT * scale * traits.root_rarities[words]),
        (traits.terms[before], before, np.full(len(before), _NEIGHBOUR)),
        (traits.terms[after], after, np.full(len(after), _NEIGHBOUR)),
        (traits.subjects[pointers].astype(np.int64), pointers, np.full(len(pointers), _SUBJECT)),
    )
    numbers, tokens, worth = zip(*kinds, strict=True)
    features = [len(kinds) * each + kind for kind, each in enumerate(numbers)]
    return np.concatenate(features), np.concatenate(tokens), np.concatenate(worth)
