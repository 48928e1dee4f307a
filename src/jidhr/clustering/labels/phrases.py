"""The repeated phrases that could be labels, and how well each one reads."""

from dataclasses import dataclass

import numpy as np

from jidhr.clustering.arrays import Floats, Indexes, Mask
from jidhr.clustering.corpus.suffix_tree import build_tree
from jidhr.clustering.corpus.tokens import Corpus
from jidhr.clustering.corpus.traits import Role

LONGEST_PHRASE = 5

# By the number of content words. One word is seldom clear, and five are slow to read.
_LENGTH_MERITS = np.array((0, 0.33, 1, 1, 0.85, 0.6))
_ENOUGH_RARITY = 4
_WHOLE, _JOIN_MERIT = 0.15, 0.1


@dataclass(frozen=True, slots=True)
class Phrases:
    """Phrase `i` has `lengths[i]` tokens, and starts at `starts[bounds[i]:bounds[i + 1]]`."""

    lengths: Indexes
    merits: Floats
    can_join: Mask  # reads well beside another phrase: a short, definite noun phrase or a name
    supports: Indexes  # how many results have it
    bounds: Indexes
    starts: Indexes
    looks: Floats  # for each start, how fit that occurrence is to be shown; 0 if it is not
    singles: Indexes  # for each token, one more than the number of its one-word phrase, or 0


def find_phrases(corpus: Corpus) -> Phrases:
    """Return the phrases that several results share, and that start and end as a label may."""
    traits = corpus.traits
    is_linking = (traits.roles == Role.LINKING) & ~traits.is_definite
    is_edge = corpus.is_content & ~traits.is_function & ~is_linking
    is_edge[:-1] &= ~traits.is_letter[:-1] | corpus.is_number[:-1] | corpus.is_hyphenated[1:]
    is_cut = corpus.is_break | (~corpus.is_content & (traits.roles != Role.JOINING))
    tree = build_tree(np.where(is_cut, -1, 2 * traits.terms + is_edge), corpus.owners)

    heads = tree.suffixes[tree.firsts]
    nodes = np.flatnonzero((tree.supports > 1) & is_edge[heads])
    span = np.arange(LONGEST_PHRASE)[:, None]
    offsets, which = np.nonzero((tree.parent_depths[nodes] <= span) & (span < tree.depths[nodes]))
    nodes = nodes[which]
    is_closed = is_edge[heads[nodes] + offsets]
    nodes, lengths = nodes[is_closed], offsets[is_closed] + 1

    starts, bounds, numbers = tree.occurrences(nodes)
    counts, ends = bounds[1:] - bounds[:-1], starts + lengths[numbers]
    ties = _ties(corpus)
    form = _wholeness(ties, starts, ends, counts[numbers])
    form *= _grammar(corpus, ties == 1, starts, ends)
    merits = _merits(corpus, heads[nodes], heads[nodes] + lengths)
    merits *= np.bincount(numbers, form, len(nodes)) / counts
    # An attached particle bars an occurrence, unless an article shows for certain where it ends.
    looks = form * np.where(traits.particle_lengths == 0, 1, 0.001 * traits.is_definite)[starts]
    singles, is_single = np.zeros_like(corpus.owners), ends - starts == 1
    # Alone, a noun reads as a subject with its article, and as a scrap of a sentence without.
    is_whole = (traits.is_definite | traits.is_name | ~traits.is_arabic)[ends - 1]
    looks = np.where(
        is_single & is_whole,
        20 * np.maximum(looks, 0.05 * form * traits.is_definite[starts]),
        looks,
    )
    wholes = np.bincount(numbers, is_whole * form, len(nodes)) / counts
    merits[(lengths == 1) & (wholes == 0)] *= 0.5
    singles[starts[is_single]] = numbers[is_single] + 1
    supports = tree.supports[nodes]
    return Phrases(
        lengths,
        merits,
        (wholes >= _WHOLE) & (lengths <= 3) & (merits >= _JOIN_MERIT),
        supports,
        bounds,
        starts,
        looks,
        singles,
    )


def _sums(values: Floats | Mask, starts: Indexes, ends: Indexes) -> Floats:
    """Add up a value of each token over each phrase."""
    totals = np.zeros(len(values) + 1)
    values.cumsum(dtype=np.float64, out=totals[1:])
    return totals[ends] - totals[starts]


def _merits(corpus: Corpus, starts: Indexes, ends: Indexes) -> Floats:
    """Rate phrases by their own words: a few, not all common, and more than the query."""
    traits = corpus.traits
    is_telling = corpus.is_content & ~corpus.is_query & (traits.roles != Role.VAGUE)
    rarity = traits.rarities * is_telling * np.where(corpus.is_number, 0.12, 1)
    information = np.minimum(_sums(rarity, starts, ends) / _ENOUGH_RARITY, 1)
    words = _sums(corpus.is_content & ~corpus.is_hyphenated, starts, ends).astype(np.int64)
    last_role = np.where(traits.is_definite[ends - 1], -1, traits.roles[ends - 1])
    merits: Floats = _LENGTH_MERITS[words] * np.sqrt(information)
    merits *= (last_role != Role.OPENING) * (1 - 0.6 * (last_role == Role.VAGUE))
    merits *= 1 - 0.8 * corpus.is_number[starts]
    return merits


def _ties(corpus: Corpus) -> Floats:
    """Rate how far each token may carry on a noun phrase: 1, or less if it has a particle."""
    is_nominal = corpus.is_content & ~corpus.traits.is_verb
    ties = np.where(corpus.traits.particle_lengths == 0, 1, 0.4) * is_nominal
    ties[1:] *= is_nominal[:-1]
    return ties


def _wholeness(ties: Floats, starts: Indexes, ends: Indexes, counts: Indexes) -> Floats:
    """Rate each occurrence by how seldom its phrase is a piece of the same longer one."""
    repeats = np.zeros(len(ties) * (LONGEST_PHRASE + 2), np.float32)  # by length, then start
    at = (ends - starts) * len(ties) + starts
    repeats[at] = counts
    to_left = ties[starts] * repeats[at + (len(ties) - 1)] / counts
    to_right = ties[ends] * repeats[at + len(ties)] / counts
    return (1 - 0.7 * to_left) * (1 - 0.7 * to_right)


def _grammar(corpus: Corpus, is_tied: Mask, starts: Indexes, ends: Indexes) -> Floats:
    """Rate each occurrence by how far it is a noun phrase, with both its ends."""
    traits = corpus.traits
    is_bare = traits.is_arabic & ~traits.is_definite & ~traits.is_name
    # What it costs to start, or to stop, just before each token but the first.
    is_adjective = is_tied[1:] & traits.is_definite[1:] & traits.is_definite[:-1]  # المتحدة
    is_open = is_tied[1:] & is_bare[:-1]  # often half of a construct: نجم نادي
    is_gap = ~corpus.is_hyphenated[1:]
    starting = np.append(1, (1 - 0.6 * is_adjective) * is_gap)
    stopping = (1 - is_open * (0.6 - 0.3 * is_bare[1:])) * is_gap
    needs_sentence = _sums(traits.is_verb | traits.has_suffix, starts, ends) > 0
    ratings: Floats = starting[starts] * stopping[ends - 1] * (1 - 0.7 * needs_sentence)
    return ratings
