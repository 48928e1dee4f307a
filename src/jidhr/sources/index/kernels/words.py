"""Makes the keys of words, and finds the words that are like a query's."""

import numpy as np

from jidhr._native.kernel import as_int, checked_kernel, inner_kernel, kernel, lean_kernel
from jidhr.sources.index.kernels.layout import (
    FINDING_KEYS,
    FORM,
    LEMMA,
    OTHER_READING,
    ROOT,
    SAME_FORM,
    SAME_LEMMA,
    SAME_ROOT,
    SAME_SPELLING,
    SAME_STEM,
    SECOND_LEMMA,
    SPELLING,
    STEM,
    THIRD_LEMMA,
    Array,
    Keys,
)

_MULTIPLIER, _HALF = np.uint64(0x9E3779B97F4A7C15), np.uint64(32)
_STOP_MARK = np.uint64(0x5555555555555555)
# Two words match if the key in the query word's column is in the document word's. The analyser
# may rank two inflections' readings differently, so the likeliest lemma of one is enough.
_PROBES = np.array(
    [
        (LEMMA, LEMMA, SAME_LEMMA),
        (SPELLING, SPELLING, SAME_SPELLING),
        (LEMMA, SECOND_LEMMA, OTHER_READING),
        (LEMMA, THIRD_LEMMA, OTHER_READING),
        (SECOND_LEMMA, LEMMA, OTHER_READING),
        (THIRD_LEMMA, LEMMA, OTHER_READING),
        (ROOT, ROOT, SAME_ROOT),
        (STEM, STEM, SAME_STEM),
        (FORM, FORM, SAME_FORM),
    ]
)


@kernel
def hash_words(units: Array, starts: Array, ends: Array) -> Keys:
    """Return a hash of each word that is the same in every process, and 0 for an empty word."""
    hashes = np.empty(len(starts), np.uint64)
    for word in range(len(starts)):
        value = np.uint64(0)
        for at in range(starts[word], ends[word]):
            value = (value ^ np.uint64(units[at])) * _MULTIPLIER
            value ^= value >> _HALF
        hashes[word] = value
    return hashes


@lean_kernel
def add_readings(keys: Keys, owners: Array, lemmas: Keys, is_stop_word: Array) -> None:
    """Give words their other likely lemmas, and mark the keys of stop words."""
    for reading in range(len(owners)):
        word, lemma = owners[reading], lemmas[reading]
        for column in range(LEMMA, THIRD_LEMMA + 1):
            if keys[word, column] == 0 or keys[word, column] == lemma:
                keys[word, column] = lemma
                break
    for word in range(len(keys)):
        if is_stop_word[word]:  # Folding alone would take the name علي for على.
            for column in (SPELLING, LEMMA, STEM, FORM):
                keys[word, column] ^= _STOP_MARK


@inner_kernel
def _bucket(key: np.uint64, column: int, buckets: int) -> int:
    return (int(key >> _HALF) + column) % buckets


@kernel
def fill_buckets(keys: Keys) -> tuple[Array, Array]:
    """Return a hash table from keys to words: each bucket's bounds, and the words in them."""
    buckets = len(keys) + FINDING_KEYS  # So no two keys of one value share a bucket.
    bounds = np.zeros(buckets + 2, np.uint32)
    for word in range(len(keys)):
        for column in range(FINDING_KEYS):
            if keys[word, column]:
                bounds[_bucket(keys[word, column], column, buckets) + 2] += 1
    for bucket in range(buckets):
        bounds[bucket + 2] += bounds[bucket + 1]
    words = np.empty(bounds[-1], np.uint32)
    for word in range(len(keys)):
        for column in range(FINDING_KEYS):
            if keys[word, column]:
                after = _bucket(keys[word, column], column, buckets) + 1
                words[bounds[after]] = word
                bounds[after] += 1
    return bounds[:-1], words


@inner_kernel
def _likeness(asked: Keys, one: int, keys: Keys, other: int) -> tuple[int, int]:
    """Return all the ways in which two words are alike, and the first probe that shows one."""
    likeness, first = 0, -1
    for probe in range(len(_PROBES) - 1, -1, -1):
        key = asked[one, _PROBES[probe, 0]]
        if key and key == keys[other, _PROBES[probe, 1]]:
            likeness, first = likeness | _PROBES[probe, 2], probe
    return likeness, first


@kernel
def are_like_any(keys: Keys, asked: Keys, ways: int) -> Array:
    """Return which words are like any of those `asked` for, in one of some `ways`."""
    found = np.zeros(len(keys), np.bool_)
    for word in range(len(keys)):
        for one in range(len(asked)):
            found[word] |= (_likeness(asked, one, keys, word)[0] & ways) != 0
    return found


@checked_kernel
def find_matches(asked: Keys, ways: int, keys: Keys, bounds: Array, words: Array) -> Array:
    """Return a row for each match: a word `asked` for, a word that is like it, and how.

    The matches of each word that is asked for come together, in order.
    """
    spans = np.zeros((len(asked), len(_PROBES), 2), np.int64)
    room = 0
    for one in range(len(asked)):
        for probe in range(len(_PROBES)):
            key = asked[one, _PROBES[probe, 0]]
            if key and _PROBES[probe, 2] & ways:
                bucket = _bucket(key, _PROBES[probe, 1], len(bounds) - 1)
                start, end = as_int(bounds[bucket]), min(as_int(bounds[bucket + 1]), len(words))
                spans[one, probe, 0], spans[one, probe, 1] = start, end
                room += max(end - start, 0)
    matches = np.empty((room, 3), np.int64)
    count = 0
    for one in range(len(asked)):
        for probe in range(len(_PROBES)):
            before = -1
            for at in range(spans[one, probe, 0], spans[one, probe, 1]):
                word = as_int(words[at])
                if word != before and word < len(keys):
                    likeness, first = _likeness(asked, one, keys, word)
                    if first == probe:
                        matches[count, 0], matches[count, 1] = one, word
                        matches[count, 2] = likeness
                        count += 1
                before = word
    return matches[:count]
