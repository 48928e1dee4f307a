"""Scores phrases as labels: by how many members have them, how few others, and what they mean."""

from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jidhr._native.kernel import inner_kernel, lean_kernel
from jidhr.clustering.arrays import Floats, Indexes, Mask, Matrix
from jidhr.clustering.labels.phrases import Phrases

Bits = NDArray[np.uint8]  # sets of results, in which result `i` is bit `i`

AKIN = 0.25  # the cosine of a result and a phrase on its subject

_VERY_SMALL = 4  # What only one member says can describe no larger group.
_LONGEST_PLAIN = 2
_LEAST_FIT_TO_JOIN = 0.4
_MOST_VOTERS = 30
_ONES = np.bitwise_count(np.arange(256, dtype=np.uint8))


class Entries(NamedTuple):
    """A row for each group, with a place for each phrase on its shortlist."""

    phrases: Indexes
    verbatim: Indexes  # how many members have it word for word
    shown: Indexes  # the token where most members' way of writing it starts, or -1
    scores: Floats  # 0 for an empty place
    can_join: Mask
    terms: Indexes  # for each of its words, or -1 for a stop word or the query
    covered: Bits  # the members that have all its words, in any order
    senses: Matrix  # zeros for a name or a long phrase, which is true only of those that have it


class TokenFacts(NamedTuple):
    """What the kernels read of each token."""

    owners: Indexes
    forms: Indexes
    terms: Indexes
    vectors: NDArray[np.int32]
    is_content: Mask
    is_query: Mask
    is_name: Mask


@lean_kernel
def shortlist(
    entry_arrays: Any,
    phrase_arrays: Any,
    owners: Indexes,
    levels: Indexes,
    sizes: Indexes,
    latest: Indexes,
    counts: Indexes,
) -> None:
    """Count each phrase's holders by group, and let it replace a group's least promising one."""
    entries, phrases = Entries(*entry_arrays), Phrases(*phrase_arrays)
    promises = entries.scores
    for phrase in range(len(phrases.merits)):
        starts = phrases.starts[phrases.bounds[phrase] : phrases.bounds[phrase + 1]]
        worth = phrases.merits[phrase] / sqrt(phrases.supports[phrase])
        for start in starts:
            for level in range(len(levels) if latest[owners[start]] != phrase else 0):
                counts[levels[level, owners[start]]] += 1  # The last count is of no group.
            latest[owners[start]] = phrase
        for start in starts:
            for level in range(len(levels)):
                group = levels[level, owners[start]]
                count, counts[group] = counts[group], 0
                if group < 0 or count < 1 + (sizes[group] > _VERY_SMALL):
                    continue
                least, promise = 0, worth * count * sqrt(count)
                for place in range(promises.shape[1]):
                    if promises[group, place] < promises[group, least]:
                        least = place
                if promise > promises[group, least]:
                    promises[group, least] = promise
                    entries.phrases[group, least], entries.verbatim[group, least] = phrase, count


@lean_kernel
def fill_sets(rows: Indexes, owners: Indexes, sets: Bits) -> None:
    """Put each owner in the set of its row."""
    for at in range(len(rows)):
        sets[rows[at], owners[at] >> 3] |= 1 << (owners[at] & 7)


@lean_kernel
def score(
    entry_arrays: Any,
    phrase_arrays: Any,
    token_arrays: Any,
    word_sets: Bits,
    member_sets: Bits,
    parents: Indexes,
    centres: Matrix,
    codes: NDArray[np.int8],
    weights: Matrix,
) -> None:
    """Fill in each entry. The last of `member_sets` has every result."""
    entries, phrases = Entries(*entry_arrays), Phrases(*phrase_arrays)
    tokens = TokenFacts(*token_arrays)
    for group in range(len(parents)):
        members, size = member_sets[group], _size(member_sets[group])
        for place in range(entries.scores.shape[1]):
            if entries.scores[group, place] == 0:
                continue
            phrase, verbatim = entries.phrases[group, place], entries.verbatim[group, place]
            covered, sense = entries.covered[group, place], entries.senses[group, place]
            start = phrases.starts[phrases.bounds[phrase]]
            is_narrow = phrases.lengths[phrase] > _LONGEST_PLAIN
            _intersect(covered, member_sets[parents[group]])
            for at in range(start, start + phrases.lengths[phrase]):
                if tokens.is_content[at] and phrases.singles[at]:
                    _intersect(covered, word_sets[phrases.singles[at]])
                if tokens.is_content[at] and not tokens.is_query[at]:
                    entries.terms[group, place, at - start] = tokens.terms[at]
                    is_narrow |= tokens.is_name[at]
                    row = tokens.vectors[at]
                    for axis in range(len(sense) if row >= 0 else 0):
                        sense[axis] += weights[row] * np.float32(codes[row, axis])
            around = _size(covered)
            _intersect(covered, members)
            inside, fit = _size(covered), _fit(sense, centres[group], is_narrow)
            rating = phrases.merits[phrase] * min(verbatim, 2) * (max(fit, 0) + 0.15)
            rating *= (inside + verbatim / 5) ** 2.5 * sqrt(inside / max(around, 1))
            if 2 * inside < size:  # Then only a plain phrase at the heart of the subject will do.
                rating *= min(max(fit, 0) + 0.3, 1) * (inside / size if is_narrow else 1)
            entries.shown[group, place] = shown = _vote(phrases, tokens, phrase, members)
            entries.scores[group, place] = rating * (shown >= 0)
            is_apt = fit >= _LEAST_FIT_TO_JOIN and inside > 1
            entries.can_join[group, place] = is_apt and phrases.can_join[phrase]


@inner_kernel
def _fit(sense: Matrix, centre: Matrix, is_narrow: bool) -> float:
    """Return the cosine of a phrase and a group, and scale the former to length 1, or 0."""
    product = square = centre_square = 0.0
    for axis in range(len(sense)):
        product += sense[axis] * centre[axis]
        square += sense[axis] * sense[axis]
        centre_square += centre[axis] * centre[axis]
    if square == 0 or centre_square == 0:
        return AKIN  # Nothing is known either way.
    scale = np.float32(0 if is_narrow else 1 / sqrt(square))
    for axis in range(len(sense)):
        sense[axis] *= scale
    return product / sqrt(square * centre_square)


@inner_kernel
def _vote(phrases: Phrases, tokens: TokenFacts, phrase: int, members: Bits) -> int:
    """Return where a member writes a phrase as most do, or -1 if none is fit to be shown."""
    first, last = phrases.bounds[phrase], phrases.bounds[phrase + 1]
    best, most, voters = -1, 0.0, 0
    for at in range(first, last):
        start = phrases.starts[at]
        if phrases.looks[at] == 0 or not _has(members, tokens.owners[start]):
            continue
        votes = 0.0
        for other in range(at, last):
            is_same = _has(members, tokens.owners[phrases.starts[other]])
            for offset in range(phrases.lengths[phrase] if is_same else 0):
                other_form = tokens.forms[phrases.starts[other] + offset]
                is_same &= other_form == tokens.forms[start + offset]
            votes += phrases.looks[other] * is_same
        if votes > most:
            best, most = start, votes
        voters += 1
        if voters == _MOST_VOTERS:
            break
    return best


@inner_kernel
def _has(bits: Bits, result: int) -> bool:
    return bool(bits[result >> 3] >> (result & 7) & 1)


@inner_kernel
def _intersect(bits: Bits, others: Bits) -> None:
    for at in range(len(bits)):
        bits[at] &= others[at]


@inner_kernel
def _size(bits: Bits) -> int:
    size = 0
    for byte in bits:
        size += _ONES[byte]
    return size
