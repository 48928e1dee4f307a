"""The repeated phrases that could be labels, and how well each one reads."""

from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from jidhr._native.kernel import inner_kernel, lean_kernel
from jidhr.clustering.arrays import Floats, Indexes, Mask, Matrix
from jidhr.clustering.corpus.suffix_tree import build_tree
from jidhr.clustering.corpus.tokens import Corpus
from jidhr.clustering.corpus.traits import CLOSING, JOINING, LINKING, OPENING, VAGUE
from jidhr.features.rows import Ints

LONGEST_PHRASE = 5

# By the number of content words. One word is seldom clear, and five are slow to read.
_LENGTH_MERITS = (0.0, 0.25, 1.0, 1.0, 0.85, 0.6)
_ENOUGH_RARITY = 4
_LEAST_WHOLE, _LONGEST_JOINED, _LEAST_JOINED = 0.25, 2, 0.12


class Phrases(NamedTuple):
    """Phrase `i` has `lengths[i]` tokens, and starts at `starts[bounds[i]:bounds[i + 1]]`."""

    lengths: Indexes
    merits: Floats
    can_join: Mask  # reads well beside another phrase: a short, definite noun phrase or a name
    supports: Indexes  # how many results have it
    bounds: Indexes
    starts: Indexes
    looks: Floats  # for each start, how fit that occurrence is to be shown; 0 if it is not
    singles: Indexes  # for each token, one more than the number of its one-word phrase, or 0


class _Grammar(NamedTuple):
    """What the kernels read of each token."""

    is_content: Mask
    is_query: Mask
    is_number: Mask
    is_hyphenated: Mask
    has_particle: Mask
    is_vague: Mask
    is_opening: Mask
    is_closing: Mask
    is_arabic: Mask
    is_verb: Mask
    is_name: Mask
    is_adjective: Mask
    is_definite: Mask
    has_suffix: Mask


def find_phrases(corpus: Corpus) -> Phrases:
    """Return the phrases that several results share, and that start and end as a label may."""
    traits = corpus.traits
    is_linking = (traits.roles == LINKING) & ~traits.is_definite
    is_edge = corpus.is_content & ~traits.is_function & ~is_linking
    is_edge[:-1] &= ~traits.is_letter[:-1] | corpus.is_number[:-1] | corpus.is_hyphenated[1:]
    is_edge[1:] &= traits.terms[1:] != traits.terms[:-1]  # A word said twice is no phrase.
    is_cut = corpus.is_break | (~corpus.is_content & (traits.roles != JOINING))
    tree = build_tree(np.where(is_cut, -1, 2 * traits.terms + is_edge), corpus.owners)

    heads = tree.suffixes[tree.firsts]
    nodes = np.flatnonzero((tree.supports > 1) & is_edge[heads])
    span = np.arange(LONGEST_PHRASE)[:, None]
    offsets, which = np.nonzero((tree.parent_depths[nodes] <= span) & (span < tree.depths[nodes]))
    nodes = nodes[which]
    is_closed = is_edge[heads[nodes] + offsets]
    nodes, lengths = nodes[is_closed], offsets[is_closed] + 1
    starts, bounds, _ = tree.occurrences(nodes)

    merits, can_join = np.empty(len(nodes)), np.empty(len(nodes), np.bool_)
    looks, singles = np.empty(len(starts)), np.zeros(len(is_edge), np.int64)
    marks = (
        *(corpus.is_content, corpus.is_query, corpus.is_number, corpus.is_hyphenated),
        *(traits.particle_lengths > 0, traits.roles == VAGUE, traits.roles == OPENING),
        traits.roles == CLOSING,
        *(traits.is_arabic, traits.is_verb, traits.is_name, traits.is_adjective),
        *(traits.is_definite, traits.has_suffix),
    )
    phrases = Phrases(
        lengths, merits, can_join, tree.supports[nodes], bounds, starts, looks, singles
    )
    repeats = np.zeros((LONGEST_PHRASE + 2, len(is_edge) + 1), np.int32)
    _rate(tuple(phrases), marks, traits.rarities, repeats)
    return phrases


@lean_kernel
def _rate(arrays: Any, marks: Any, rarities: Matrix, repeats: Ints) -> None:
    """Fill in the phrases' ratings. `repeats` gets the count of each, by its length and start."""
    phrases, tokens = Phrases(*arrays), _Grammar(*marks)
    bounds, starts = phrases.bounds, phrases.starts
    for phrase, length in enumerate(phrases.lengths):
        for start in starts[bounds[phrase] : bounds[phrase + 1]]:
            repeats[length, start] = bounds[phrase + 1] - bounds[phrase]
            if length == 1:
                phrases.singles[start] = phrase + 1
    for phrase, length in enumerate(phrases.lengths):
        count, forms, wholes = bounds[phrase + 1] - bounds[phrase], 0.0, 0.0
        for at in range(bounds[phrase], bounds[phrase + 1]):
            start, end = starts[at], starts[at] + length
            # A phrase that is mostly a piece of the same longer one is a fragment.
            to_left = _tie(tokens, start) * repeats[length + 1, start - 1] / count
            to_right = _tie(tokens, end) * repeats[length + 1, start] / count
            form = (1 - 0.7 * to_left) * (1 - 0.7 * to_right) * _form(tokens, start, end)
            forms, wholes = forms + form, wholes + form * (not _is_bare(tokens, end - 1))
            # Alone, a noun reads best with its article. An attached particle bars an occurrence,
            # unless an article shows for certain where it ends.
            if tokens.is_definite[start] and length == 1:
                form *= 20
            elif tokens.has_particle[start]:
                form *= 0.001 * tokens.is_definite[start]
            phrases.looks[at] = form
        start = starts[bounds[phrase]]
        merit = _merit(tokens, rarities, start, start + length) * forms / count
        phrases.merits[phrase] = merit / 2 if length == 1 and wholes == 0 else merit
        phrases.can_join[phrase] = (
            length <= _LONGEST_JOINED
            and merit >= _LEAST_JOINED
            and wholes >= _LEAST_WHOLE * count
            and not tokens.is_verb[start]
        )


@inner_kernel
def _merit(tokens: _Grammar, rarities: Matrix, start: int, end: int) -> float:
    """Rate a phrase by its own words: a few, not all common, and more than the query."""
    words, rarity = 0, 0.0
    for at in range(start, end):
        words += tokens.is_content[at] and not tokens.is_hyphenated[at]
        if tokens.is_content[at] and not (tokens.is_query[at] or tokens.is_vague[at]):
            rarity += rarities[at] * (0.12 if tokens.is_number[at] else 1)
    merit = _LENGTH_MERITS[words] * sqrt(min(rarity / _ENOUGH_RARITY, 1))
    if not tokens.is_definite[end - 1]:
        merit *= (not tokens.is_opening[end - 1]) * (1 - 0.6 * tokens.is_vague[end - 1])
    lacks_noun = tokens.is_adjective[start] and (tokens.is_definite[start] or words == 1)
    return float(merit * (1 - 0.8 * tokens.is_number[start]) * (1 - 0.65 * lacks_noun))


@inner_kernel
def _form(tokens: _Grammar, start: int, end: int) -> float:
    """Rate an occurrence by how far it is a noun phrase, with both its ends."""
    if tokens.is_hyphenated[start] or tokens.is_hyphenated[end]:
        return 0.0
    rating = 1.0
    if tokens.is_definite[start] and tokens.is_definite[start - 1] and _tie(tokens, start) == 1:
        rating *= 0.4  # often an adjective: المتحدة
    if end == start + 1 and _is_part_of_name(tokens, start):
        rating *= 0.1
    if _is_bare(tokens, end - 1) and _tie(tokens, end) == 1:
        rating *= 0.7 if _is_bare(tokens, end) else 0.4  # often half of a construct: نجم نادي
    for at in range(start, end):
        if tokens.is_verb[at] or tokens.has_suffix[at]:
            return rating * 0.3  # It needs its sentence.
    return rating


@inner_kernel
def _is_part_of_name(tokens: _Grammar, at: int) -> bool:
    """Return whether a word is only a piece of a name here, as in حافظ إبراهيم or نور الدين."""
    follows, is_name = _tie(tokens, at) == 1, tokens.is_name
    if tokens.is_closing[at]:
        return bool(follows and not tokens.is_definite[at - 1])
    is_followed = _tie(tokens, at + 1) == 1 and is_name[at + 1]
    return bool(
        tokens.is_arabic[at] and is_name[at] and (is_followed or (follows and is_name[at - 1]))
    )


@inner_kernel
def _tie(tokens: _Grammar, at: int) -> float:
    """Rate how far a token may carry on a noun phrase: 1, or less if it has a particle."""
    is_content, is_verb = tokens.is_content, tokens.is_verb
    if not (is_content[at] and is_content[at - 1]) or is_verb[at] or is_verb[at - 1]:
        return 0.0
    return 0.4 if tokens.has_particle[at] else 1.0


@inner_kernel
def _is_bare(tokens: _Grammar, at: int) -> bool:
    return bool(tokens.is_arabic[at] and not (tokens.is_definite[at] or tokens.is_name[at]))
