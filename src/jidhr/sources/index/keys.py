"""The keys under which a written word is indexed and looked for: a 64-bit hash of each term."""

import numpy as np

from jidhr.morphology import likely_lemmas
from jidhr.morphology.batch import AnalyzedWords
from jidhr.sources.index.kernels.layout import (
    FORM,
    IS_STOP_WORD,
    IS_UNKNOWN,
    IS_VOWELLED,
    KEY_COUNT,
    LEMMA,
    ROOT,
    SPELLING,
    STEM,
    Array,
    Keys,
)
from jidhr.sources.index.kernels.words import add_readings, hash_words
from jidhr.text import BARE, KEYS, Words

LIKELY = 0.1
_ROW = np.dtype((np.uint64, KEY_COUNT + 1))  # the keys, and then the traits


def keys_of(words: AnalyzedWords, which: Array | slice = slice(None)) -> tuple[Keys, Array]:
    """Return a row of keys for each word, or for some of them, and each one's traits."""
    cache, ids = words.cache, words.ids[which]
    with cache.lock:
        known = cache.column("index keys", _ROW)
        rows = known.take(ids, axis=0)
    if not rows[:, FORM].all():
        new = np.flatnonzero(rows[:, FORM] == 0)
        rows[new] = _rows(AnalyzedWords(cache, ids[new]))
        with cache.lock:
            known[ids[new]] = rows[new]
    return rows[:, :KEY_COUNT].copy(), rows[:, KEY_COUNT].astype(np.uint8)


def _rows(words: AnalyzedWords) -> Keys:
    written, is_stop_word = words.written, words.is_stop
    bare = written.respelled(BARE)
    rows = np.zeros((len(words), KEY_COUNT + 1), np.uint64)
    rows[:, FORM], rows[:, ROOT] = _hashes(bare), _hashes(words.roots)
    for column, terms in ((SPELLING, written), (LEMMA, words.lemmas), (STEM, words.stems)):
        rows[:, column] = _hashes(terms.respelled(KEYS))
    owners, likely = likely_lemmas(written, LIKELY)
    add_readings(rows, owners, _hashes(likely.respelled(KEYS)), is_stop_word)
    rows[:, KEY_COUNT] = (
        IS_STOP_WORD * is_stop_word
        + IS_UNKNOWN * ~words.is_listed
        + IS_VOWELLED * (bare.lengths < written.lengths)
    )
    return rows


def _hashes(words: Words) -> Keys:
    return hash_words(words.units, words.starts, words.ends)
