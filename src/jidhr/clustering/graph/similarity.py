"""How alike two results are: in their words, and in what those mean."""

import numpy as np

from jidhr.clustering.arrays import Indexes, Matrix
from jidhr.clustering.corpus.products import dot_products
from jidhr.clustering.corpus.tokens import Corpus
from jidhr.features.rows import Rows
from jidhr.features.terms import add_up, document_frequencies, tf_idf

# What each kind of feature is worth. The first three are multiplied by their rarity, 5 or so.
_SPELLING, _FAMILY, _ROOT = 0.5, 0.65, 0.5
_NEIGHBOUR = 4.0
_MEANING = 0.2

_MINOR = 0.6  # what a number or a verb is worth, beside another word
_TITLE = 2.0
_REACH = 6
_NEARNESS = 0.3 * np.exp(-np.abs(np.arange(-_REACH, _REACH + 1)) / 3)  # to a word of the query


def similarities(corpus: Corpus, meanings: Matrix) -> Matrix:
    """Return the cosine of every two results' features, plus a part for that of their meanings."""
    scaled = meanings * np.float32(_MEANING**0.25)
    alike = scaled @ scaled.T
    np.square(np.maximum(alike, 0, out=alike), out=alike)
    return dot_products(*_features(corpus), alike)


def _features(corpus: Corpus) -> tuple[Rows, int]:
    """Return each result's TF-IDF of spellings, families, roots and words beside the query."""
    traits, is_query = corpus.traits, corpus.is_query
    words = np.flatnonzero(corpus.is_content & ~is_query)
    size, terms = int(traits.spellings.max(initial=0)) + 1, traits.terms[words]
    ids = np.empty((len(words), 5), np.int32)
    ids[:, 0] = traits.spellings[words]
    ids[:, 1] = size + traits.families[words]
    ids[:, 2] = np.where(is_query[words + 1], 2 * size + terms, -1)
    ids[:, 3] = np.where(is_query[words - 1], 3 * size + terms, -1)
    ids[:, 4] = 4 * size + traits.roots[words]
    width = int(ids.max(initial=0)) + 1

    amounts = 1 + np.convolve(is_query, _NEARNESS)[words + _REACH]
    amounts[corpus.is_title[words]] *= _TITLE
    bounds = 5 * corpus.owners[words].searchsorted(np.arange(len(corpus) + 1))
    counts = add_up(Rows(bounds, ids.ravel(), amounts.astype(np.float32).repeat(5)), width)

    rarities = traits.rarities[words]
    rarities[(corpus.is_number | traits.is_verb)[words]] *= _MINOR
    worth = np.full(width, np.inf, np.float32)
    worth[2 * size : 4 * size] = _NEIGHBOUR
    for column, factor in ((0, _SPELLING), (1, _FAMILY), (4, _ROOT)):
        np.minimum.at(worth, ids[:, column], factor * rarities)  # as rare as its commonest word
    holders = np.maximum(document_frequencies(counts, width), 1).astype(np.float32)
    return tf_idf(counts, worth * np.sqrt(np.log((len(corpus) + 1) / holders))), width


def query_neighbours(corpus: Corpus) -> tuple[Indexes, Indexes]:
    """Return the words beside the query, numbered by term and side, and their tokens.

    They tell its senses apart: نادي الهلال, الهلال الأحمر.
    """
    is_query, is_telling = corpus.is_query, corpus.is_content & ~corpus.is_query
    before = np.flatnonzero(is_telling[:-1] & is_query[1:])
    after = np.flatnonzero(is_telling[1:] & is_query[:-1]) + 1
    terms = corpus.traits.terms
    return np.append(2 * terms[before], 2 * terms[after] + 1), np.append(before, after)
