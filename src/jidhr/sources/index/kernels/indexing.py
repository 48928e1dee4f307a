"""Turns the tokens of documents into postings."""

import numpy as np

from jidhr._native.kernel import kernel, prefetch
from jidhr.sources.index.kernels.layout import (
    FILLER,
    IS_STOP_WORD,
    LONGEST_STEP,
    OPENING_WORDS,
    POSTING,
    Array,
)

_AHEAD = 12


@kernel
def take_steps(
    words: Array, is_word: Array, starts: Array, bounds: Array
) -> tuple[Array, Array, Array]:
    """Return the tokens' words, the step to each from the one before, and each text's count.

    Only words and numbers are kept. A text's first step is from its start, and fillers share out
    a step that is too long for a byte.
    """
    room = len(words)
    for text in range(len(bounds) - 1):
        if bounds[text + 1] > bounds[text]:
            room += starts[bounds[text + 1] - 1] // LONGEST_STEP
    tokens, steps = np.empty(room, np.uint32), np.empty(room, np.uint8)
    counts = np.empty(len(bounds) - 1, np.int64)
    count = 0
    for text in range(len(counts)):
        first, place = count, 0
        for token in range(bounds[text], bounds[text + 1]):
            if not is_word[token]:
                continue
            while starts[token] - place > LONGEST_STEP:
                tokens[count], steps[count] = FILLER, LONGEST_STEP
                count, place = count + 1, place + LONGEST_STEP
            tokens[count], steps[count] = words[token], starts[token] - place
            count, place = count + 1, starts[token]
        counts[text] = count - first
    return tokens[:count], steps[:count], counts


@kernel
def invert(tokens: Array, bounds: Array, word_count: int) -> tuple[Array, Array]:
    """Return the bounds of each word's postings, and the postings, in the order of documents.

    Document `d` has its title from `bounds[2 * d]`, and its text from `bounds[2 * d + 1]`.
    """
    # For each word: one more than the last document that had it, and where its postings end.
    state = np.zeros((word_count, 2), np.uint32)
    documents = len(bounds) // 2
    for document in range(documents):
        for at in range(bounds[2 * document], bounds[2 * document + 2]):
            if at + _AHEAD < len(tokens):
                prefetch(state, 2 * np.int64(tokens[at + _AHEAD]))
            word = tokens[at]
            state[word, 1] += state[word, 0] != document + 1
            state[word, 0] = document + 1
    posting_bounds = np.zeros(word_count + 1, np.uint32)
    for word in range(word_count):
        posting_bounds[word + 1] = posting_bounds[word] + state[word, 1]
        state[word, 0], state[word, 1] = 0, posting_bounds[word]
    postings = np.zeros(posting_bounds[-1], POSTING)
    for document in range(documents):
        text = bounds[2 * document + 1]
        for at in range(bounds[2 * document], bounds[2 * document + 2]):
            if at + 2 * _AHEAD < len(tokens):
                prefetch(state, 2 * np.int64(tokens[at + 2 * _AHEAD]))
                prefetch(postings, state[tokens[at + _AHEAD], 1])
            word = tokens[at]
            state[word, 1] += state[word, 0] != document + 1
            state[word, 0] = document + 1
            posting = postings[state[word, 1] - 1]
            posting["document"] = document
            posting["count"] += posting["count"] < 0xFFFF
            if at < text:
                posting["title"] += posting["title"] < 0xFF
            elif at < text + OPENING_WORDS:
                posting["opening"] += 1
    return posting_bounds, postings


@kernel
def count_title_words(tokens: Array, bounds: Array, traits: Array) -> Array:
    """Return how many words of each title are no stop words."""
    counts = np.zeros(len(bounds) // 2, np.uint32)
    for document in range(len(counts)):
        for at in range(bounds[2 * document], bounds[2 * document + 1]):
            counts[document] += not traits[tokens[at]] & IS_STOP_WORD
    return counts
