"""How alike two results are: the cosine of their weighted features."""

import numpy as np

from jidhr.clustering.arrays import Floats, Indexes, Matrix
from jidhr.clustering.background import Rarities, subjects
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


def similarities(corpus: Corpus, rarity: Rarities) -> Matrix:
    """Return the cosine of every two results."""
    features, tokens, worth = _features(corpus, rarity)
    order = np.sort(features << 32 | np.arange(len(features))) & 0xFFFFFFFF  # a quick stable sort
    features, tokens = features[order], tokens[order]
    owners = corpus.owners[tokens]
    firsts = np.flatnonzero(np.diff(features << 32 | owners, prepend=-1))
    emphasis = 1 + np.convolve(corpus.is_query, _NEARNESS)[_REACH:-_REACH]
    counts = np.add.reduceat(emphasis[tokens], firsts)
    features, owners = features[firsts], owners[firsts]

    local_rarity = np.sqrt(np.log((len(corpus) + 1) / np.arange(1, len(corpus) + 1)))
    weights = worth[order[firsts]] * (1 + np.log(counts))
    weights *= local_rarity[np.bincount(features)[features] - 1]
    weights /= np.sqrt(np.bincount(owners, weights**2))[owners]
    return dot_products(features, owners, weights, len(corpus))


def _features(corpus: Corpus, rarity: Rarities) -> tuple[Indexes, Indexes, Floats]:
    """Return each occurrence of a feature: its number, the token that shows it, and its worth."""
    vocabulary, is_query = corpus.vocabulary, corpus.is_query
    is_telling = corpus.is_content & ~is_query
    telling = np.flatnonzero(is_telling)
    words = corpus.words[telling]
    scale = np.where(corpus.is_number[telling], _NUMBER, 1)
    # The words beside the query tell its senses apart: نادي الهلال, الهلال الأحمر.
    before = np.flatnonzero(is_telling[:-1] & is_query[1:])
    after = np.flatnonzero(is_telling[1:] & is_query[:-1]) + 1
    subject = subjects(vocabulary)[words]
    pointing = np.flatnonzero(subject >= 0)
    kinds = (
        (vocabulary.spellings.numbers[words], telling, _SPELLING * scale * rarity.spellings[words]),
        (vocabulary.families.numbers[words], telling, _FAMILY * scale * rarity.families[words]),
        (vocabulary.roots.numbers[words], telling, _ROOT * scale * rarity.roots[words]),
        (corpus.terms[before], before, np.full(len(before), _NEIGHBOUR)),
        (corpus.terms[after], after, np.full(len(after), _NEIGHBOUR)),
        (subject[pointing], telling[pointing], np.full(len(pointing), _SUBJECT)),
    )
    numbers, tokens, worth = zip(*kinds, strict=True)
    features = [len(kinds) * each + kind for kind, each in enumerate(numbers)]
    return np.concatenate(features), np.concatenate(tokens), np.concatenate(worth)
