"""The repeated phrases that could be labels, and how well each one reads."""

from dataclasses import dataclass

import numpy as np

from jidhr.clustering.arrays import Floats, Indexes, Mask, distinct_pairs
from jidhr.clustering.corpus import Corpus
from jidhr.clustering.suffix_tree import build_tree

LONGEST_PHRASE = 5

# By the number of content words. One word is seldom clear, and five are slow to read.
_LENGTH_MERITS = np.array((0, 0.45, 1, 1, 0.85, 0.6))


@dataclass(frozen=True, slots=True)
class Phrases:
    """Phrase `i` has `lengths[i]` tokens and starts at each of `starts[bounds[i]:bounds[i + 1]]`."""

    lengths: Indexes
    merits: Floats
    bounds: Indexes
    starts: Indexes
    looks: Floats  # for each start, how fit that spelling is to be shown; 0 if it is not
    supports: Indexes  # how many results have each phrase
    holders: Indexes  # with `held`, each pair of a result and a phrase that it has
    held: Indexes


def find_phrases(corpus: Corpus, rarity: Floats) -> Phrases:
    """Return the phrases that several results share, with content words at both ends."""
    symbols = np.where(corpus.is_break, -1, 2 * corpus.terms + corpus.is_content)
    tree = build_tree(symbols, corpus.owners)
    heads = tree.suffixes[tree.firsts]
    nodes = np.flatnonzero((tree.supports > 1) & corpus.is_content[heads])
    every_length = np.arange(1, LONGEST_PHRASE + 1)
    rows, columns = np.nonzero(
        (tree.parent_depths[nodes, None] < every_length)
        & (every_length <= tree.depths[nodes, None])
    )
    is_closed = corpus.is_content[heads[nodes[rows]] + columns]
    nodes, lengths = nodes[rows[is_closed]], columns[is_closed] + 1

    starts, bounds, numbers = tree.occurrences(nodes)
    counts, sizes = bounds[1:] - bounds[:-1], lengths[numbers]
    wholeness = _wholeness(corpus, starts, sizes, counts[numbers])
    merits = _merits(corpus, rarity, heads[nodes], lengths)
    merits *= np.bincount(numbers, wholeness, len(nodes)) / counts
    held, holders, _ = distinct_pairs(numbers, corpus.owners[starts])
    looks = _looks(corpus, starts, sizes)
    return Phrases(lengths, merits, bounds, starts, looks, tree.supports[nodes], holders, held)


def _sums(values: Floats | Mask, starts: Indexes, lengths: Indexes) -> Floats:
    """Add up a value of each token over each phrase."""
    totals = np.zeros(len(values) + 1)
    values.cumsum(out=totals[1:])
    return totals[starts + lengths] - totals[starts]


def _merits(corpus: Corpus, rarity: Floats, starts: Indexes, lengths: Indexes) -> Floats:
    """Rate phrases by their own words: a few, not all common, and more than the query."""
    is_news = corpus.is_content & ~corpus.is_query_term[corpus.terms]
    information = _sums(
        rarity[corpus.terms] * is_news * np.where(corpus.is_number, 0.2, 1), starts, lengths
    )
    merits = _LENGTH_MERITS[_sums(corpus.is_content, starts, lengths).astype(np.int64)]
    merits *= np.sqrt(np.clip(information / 6, 0, 1))
    merits *= 0.3 ** _sums(corpus.vocabulary.is_verb[corpus.words], starts, lengths)
    merits *= np.where(corpus.is_number[starts], 0.2, 1)
    return merits * (_sums(is_news, starts, lengths) > 0)


def _wholeness(corpus: Corpus, starts: Indexes, lengths: Indexes, counts: Indexes) -> Floats:
    """Rate each occurrence by how far it is a phrase in itself, and no piece of a longer one."""
    vocabulary, words = corpus.vocabulary, corpus.words
    is_nominal = corpus.is_content & ~vocabulary.is_verb[words]
    is_tied = np.append(False, is_nominal[:-1] & is_nominal[1:])  # to the token before it
    is_tied &= vocabulary.particle_lengths[words] == 0
    repeats = np.zeros((LONGEST_PHRASE + 2, len(words)))
    repeats[lengths, starts] = counts
    ends = starts + lengths
    to_left = is_tied[starts] * repeats[lengths + 1, starts - 1] / counts
    to_right = is_tied[ends] * repeats[lengths + 1, starts] / counts
    is_cut = corpus.is_hyphenated[starts] | corpus.is_hyphenated[ends]
    return (1 - 0.8 * to_left) * (1 - 0.8 * to_right) * ~is_cut


def _looks(corpus: Corpus, starts: Indexes, lengths: Indexes) -> Floats:
    """Prefer the commonest spellings, and bar an occurrence that opens with an attached particle."""
    commonness = _sums(np.log1p(np.bincount(corpus.words))[corpus.words], starts, lengths)
    return commonness * (corpus.vocabulary.particle_lengths[corpus.words[starts]] == 0)
