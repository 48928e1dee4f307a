"""Counts a query's words in documents, and scores the documents by BM25."""

import numpy as np

from jidhr._native.kernel import checked_kernel, inner_kernel
from jidhr.sources.index.kernels.layout import (
    BY_FORM,
    BY_LEMMA,
    BY_STEM,
    COUNTS,
    IN_OPENING,
    IN_TITLE,
    Array,
)

K1, B = 1.2, 0.6
# The bonuses: for a title that the query holds whole, and for having the stem, or the form, of
# every word. The last two are worth little if any of the words is common.
WHOLE_TITLE, ALL_STEMS, ALL_FORMS = range(COUNTS, COUNTS + 3)
_TALLY = np.dtype(
    [(name, "f4") for name in ("words", "stem_lack", "form_lack", "title_words", "title_rarity")]
)


@checked_kernel
def count_words(
    matches: Array,
    shares: Array,
    posting_bounds: Array,
    postings: Array,
    is_live: Array,
    frequencies: Array,
) -> tuple[Array, Array, Array]:
    """Return the bounds of each query word's documents, the documents, and their COUNTS.

    A match counts BY_LEMMA, BY_STEM and BY_FORM by its `shares`. For each of the three, the
    documents that have a word are added to its `frequencies`.
    """
    room = 0
    for match in range(len(matches)):
        if shares[match, BY_LEMMA]:
            word = matches[match, 1]
            room += np.int64(posting_bounds[word + 1]) - posting_bounds[word]
    room = min(room, len(frequencies) * len(is_live))
    bounds = np.zeros(len(frequencies) + 1, np.int64)
    documents, counts = np.empty(room, np.int64), np.empty((room, COUNTS), np.float32)
    rows = np.zeros(len(is_live), np.int32)  # one more than each document's latest row
    match = size = 0
    for asked in range(len(frequencies)):
        first = size
        while match < len(matches) and matches[match, 0] == asked:
            word = matches[match, 1]
            lemma, stem, form = (
                shares[match, BY_LEMMA],
                shares[match, BY_STEM],
                shares[match, BY_FORM],
            )
            match += 1
            for at in range(posting_bounds[word], posting_bounds[word + 1] if lemma else 0):
                posting = postings[at]
                document = posting["document"]
                if not is_live[document]:
                    continue
                if rows[document] <= first:
                    documents[size] = document
                    for kind in range(COUNTS):
                        counts[size, kind] = 0
                    size += 1
                    rows[document] = size
                row = rows[document] - 1
                counts[row, BY_LEMMA] += lemma * posting["count"]
                counts[row, BY_STEM] += stem * posting["count"]
                counts[row, BY_FORM] += form * posting["count"]
                counts[row, IN_TITLE] += lemma * posting["title"]
                counts[row, IN_OPENING] += lemma * posting["opening"]
        bounds[asked + 1] = size
        for row in range(first, size):
            for kind in range(frequencies.shape[1]):
                frequencies[asked, kind] += counts[row, kind] > 0
    return bounds, documents[:size], counts[:size]


@inner_kernel
def _saturated(count: float, length: float) -> float:
    """Return BM25's score for a count, in a text that is `length` times as long as the mean."""
    return count * (K1 + 1) / (count + K1 * (1 - B + B * length))


@checked_kernel
def add_scores(
    bounds: Array,
    documents: Array,
    counts: Array,
    rarities: Array,
    weights: Array,
    lengths: Array,
    title_words: Array,
    scores: Array,
    coverage: Array,
) -> None:
    """Add up each document's `scores`, and as its `coverage` the rarities of the words that it has.

    A word whose rarity is 0 is not scored. There is a weight for each of the COUNTS and bonuses.
    """
    word_count, least_rarity = 0, np.inf
    for asked in range(len(rarities)):
        if rarities[asked, BY_LEMMA]:
            word_count, least_rarity = word_count + 1, min(least_rarity, rarities[asked, BY_LEMMA])
    tallies = np.zeros(len(scores), _TALLY)
    for asked in range(len(rarities)):
        rarity = rarities[asked, BY_LEMMA]
        for row in range(bounds[asked], bounds[asked + 1] if rarity else 0):
            document = documents[row]
            tally, in_title = tallies[document], min(counts[row, IN_TITLE], 1.0)
            score = weights[IN_OPENING] * rarity * _saturated(counts[row, IN_OPENING], 1.0)
            for kind in range(BY_FORM + 1):
                weight = weights[kind] * rarities[asked, kind]
                score += weight * _saturated(counts[row, kind], lengths[document])
            if in_title:
                score += weights[IN_TITLE] * rarity * in_title
                tally["title_words"] += 1
                tally["title_rarity"] += rarity * in_title
                if tally["title_words"] == title_words[document]:
                    score += weights[WHOLE_TITLE] * tally["title_rarity"]
            tally["words"] += 1
            tally["stem_lack"] = max(tally["stem_lack"], 1 - counts[row, BY_STEM])
            tally["form_lack"] = max(tally["form_lack"], 1 - counts[row, BY_FORM])
            if tally["words"] == word_count:
                as_typed = weights[ALL_STEMS] * (1 - tally["stem_lack"])
                as_typed += weights[ALL_FORMS] * (1 - tally["form_lack"])
                score += as_typed * word_count * least_rarity
            scores[document] += score
            coverage[document] += rarity
