"""The repeated phrases that could be labels, and how well each one reads."""

from dataclasses import dataclass

import numpy as np

from jidhr.clustering.arrays import Floats, Indexes, Mask, distinct_pairs
from jidhr.clustering.background import Role, roles
from jidhr.clustering.corpus import Corpus
from jidhr.clustering.suffix_tree import build_tree

LONGEST_PHRASE = 5

# By the number of content words. One word is seldom clear, and five are slow to read.
_LENGTH_MERITS = np.array((0, 0.52, 1, 1, 0.85, 0.6))
_ENOUGH_RARITY = 4


@dataclass(frozen=True, slots=True)
class Phrases:
    """Phrase `i` has `lengths[i]` tokens and starts at each of `starts[bounds[i]:bounds[i + 1]]`."""

    lengths: Indexes
    merits: Floats
    supports: Indexes  # how many results have it
    bounds: Indexes
    starts: Indexes
    looks: Floats  # for each start, how fit that spelling is to be shown; 0 if it is not
    held: Indexes  # with `holders`, each pair of a phrase and a result that has it
    holders: Indexes


def find_phrases(corpus: Corpus, rarity: Floats) -> Phrases:
    """Return the phrases that several results share, and that start and end as a label may."""
    vocabulary, words = corpus.vocabulary, corpus.words
    role = roles(vocabulary)[words]
    is_edge = corpus.is_content & ~vocabulary.is_function[words] & (role != Role.LINKING)
    is_letter = (vocabulary.spellings.keys.lengths == 1)[vocabulary.spellings.numbers][words]
    is_edge[:-1] &= ~is_letter[:-1] | corpus.is_number[:-1] | corpus.is_hyphenated[1:]
    is_cut = corpus.is_break | (~corpus.is_content & (role != Role.JOINING))
    tree = build_tree(np.where(is_cut, -1, 2 * corpus.terms + is_edge), corpus.owners)

    heads = tree.suffixes[tree.firsts]
    nodes = np.flatnonzero((tree.supports > 1) & is_edge[heads])
    every_length = np.arange(1, LONGEST_PHRASE + 1)
    rows, offsets = np.nonzero(
        (tree.parent_depths[nodes, None] < every_length)
        & (every_length <= tree.depths[nodes, None])
    )
    lasts = heads[nodes[rows]] + offsets
    is_closed = is_edge[lasts] & (role[lasts] != Role.OPENING)
    nodes, lengths = nodes[rows[is_closed]], offsets[is_closed] + 1

    starts, bounds, numbers = tree.occurrences(nodes)
    counts, sizes = bounds[1:] - bounds[:-1], lengths[numbers]
    form = _wholeness(corpus, starts, sizes, counts[numbers]) * _grammar(corpus, starts, sizes)
    merits = _merits(corpus, rarity[words] * (role < Role.OPENING), heads[nodes], lengths)
    lasts = lasts[is_closed]
    merits[(role[lasts] == Role.VAGUE) & ~vocabulary.is_definite[words[lasts]]] *= 0.4
    merits *= np.bincount(numbers, form, len(nodes)) / counts
    held, holders, _ = distinct_pairs(numbers, corpus.owners[starts])
    # An attached particle bars an occurrence, unless an article shows for certain where it ends.
    openness = np.where(vocabulary.particle_lengths == 0, 1, 0.001 * vocabulary.is_definite)
    looks = form * openness[words[starts]]
    return Phrases(lengths, merits, tree.supports[nodes], bounds, starts, looks, held, holders)


def _sums(values: Floats | Mask, starts: Indexes, lengths: Indexes) -> Floats:
    """Add up a value of each token over each phrase."""
    totals = np.zeros(len(values) + 1)
    values.cumsum(out=totals[1:])
    return totals[starts + lengths] - totals[starts]


def _merits(corpus: Corpus, rarity: Floats, starts: Indexes, lengths: Indexes) -> Floats:
    """Rate phrases by their own words: a few, not all common, and more than the query."""
    is_telling = corpus.is_content & ~corpus.is_query
    rarity = rarity * is_telling * np.where(corpus.is_number, 0.12, 1)
    information = np.minimum(_sums(rarity, starts, lengths).round(6) / _ENOUGH_RARITY, 1)
    words = _sums(corpus.is_content & ~corpus.is_hyphenated, starts, lengths).astype(np.int64)
    return _LENGTH_MERITS[words] * np.sqrt(information) * np.where(corpus.is_number[starts], 0.2, 1)


def _wholeness(corpus: Corpus, starts: Indexes, lengths: Indexes, counts: Indexes) -> Floats:
    """Rate each occurrence by how seldom its phrase is a piece of the same longer one."""
    repeats = np.zeros((LONGEST_PHRASE + 2, len(corpus.words)), np.float32)
    repeats[lengths, starts] = counts
    is_tied, ends = _ties(corpus), starts + lengths
    to_left = is_tied[starts] * repeats[lengths + 1, starts - 1] / counts
    to_right = is_tied[ends] * repeats[lengths + 1, starts] / counts
    is_split = corpus.is_hyphenated[starts] | corpus.is_hyphenated[ends]
    return (1 - 0.7 * to_left) * (1 - 0.7 * to_right) * ~is_split


def _ties(corpus: Corpus) -> Mask:
    """Find the tokens that may carry on a noun phrase from the token before."""
    vocabulary = corpus.vocabulary
    is_nominal = corpus.is_content & ~vocabulary.is_verb[corpus.words]
    is_tied = is_nominal & (vocabulary.particle_lengths == 0)[corpus.words]
    is_tied[1:] &= is_nominal[:-1]
    return is_tied


def _grammar(corpus: Corpus, starts: Indexes, lengths: Indexes) -> Floats:
    """Rate each occurrence by how far it is an Arabic noun phrase, with both its ends."""
    vocabulary, words, ends = corpus.vocabulary, corpus.words, starts + lengths
    is_tied, is_definite = _ties(corpus), vocabulary.is_definite[words]
    is_bare = (vocabulary.is_arabic & ~vocabulary.is_definite & ~vocabulary.is_name)[words]
    # An adjective without its noun: المتحدة. The first half of a construct: نجم نادي.
    is_adjective = is_tied[starts] & is_definite[starts] & is_definite[starts - 1]
    is_construct = is_tied[ends] & is_bare[ends - 1] & ~is_bare[ends]
    is_open = is_tied[ends] & is_bare[ends - 1]
    needs_sentence = _sums((vocabulary.is_verb | vocabulary.has_suffix)[words], starts, lengths)
    return (1 - 0.6 * is_adjective) * (1 - 0.3 * is_construct - 0.3 * is_open) * 0.3**needs_sentence
