"""The terms of one segment: arrays that can always be made again from its documents."""

import hashlib
import mmap
import sys
from collections import deque
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from jidhr import __version__
from jidhr.lexicon import loading
from jidhr.morphology import analyze_texts, analyzed
from jidhr.morphology.batch import AnalyzedTexts
from jidhr.sources.index.kernels.indexing import count_title_words, invert, take_steps
from jidhr.sources.index.kernels.layout import IS_STOP_WORD, KEY_COUNT, POSTING, Array
from jidhr.sources.index.kernels.spelling import outline_words
from jidhr.sources.index.kernels.words import fill_buckets
from jidhr.sources.index.keys import keys_of
from jidhr.sources.index.rows import Row, row_batches
from jidhr.text import KEYS, Words, WordTable
from jidhr.text.words import to_units

_ALIGNMENT = 64
_MOST_PENDING = 3  # batches
_LAST_NARROW = 0xFFFF  # A character above this takes two units of UTF-16.


class Terms(NamedTuple):
    """A segment's vocabulary of written words, its documents as tokens, and its postings."""

    units: Array  # Word `w` is spelled from `word_bounds[w]` to `word_bounds[w + 1]`.
    word_bounds: Array
    keys: Array
    traits: Array
    outlines: Array
    bucket_bounds: Array
    bucket_words: Array
    tokens: Array  # Document `d` has its title and its text between `bounds[2 * d : 2 * d + 3]`.
    steps: Array
    bounds: Array
    title_words: Array
    posting_bounds: Array
    postings: Array

    def words(self, which: Array) -> Words:
        """Return some words of the vocabulary."""
        starts, ends = self.word_bounds[which], self.word_bounds[which + 1]
        lengths = ends - starts
        bounds = np.append(0, lengths.cumsum()).astype(np.int32)
        units = self.units[np.repeat(starts - bounds[:-1], lengths) + np.arange(bounds[-1])]
        return Words(np.minimum(units, sys.maxunicode), bounds[:-1], bounds[1:])

    def write(self, stream: IO[bytes]) -> None:
        """Write the size of each array, and then the arrays."""
        for array in (np.array([each.size for each in self], np.int64), *self):
            stream.write(array.data)
            stream.write(bytes(-array.nbytes % _ALIGNMENT))

    @classmethod
    def map(cls, stream: IO[bytes]) -> "Terms":
        """Map a file that `write` made. Raise ValueError if it is cut short or damaged."""
        data = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
        sizes = np.frombuffer(data, np.int64, len(_TYPES))
        arrays, offset = [sizes], 0
        for kind, size in zip(_TYPES, sizes.tolist(), strict=True):
            offset += arrays[-1].nbytes + -arrays[-1].nbytes % _ALIGNMENT
            arrays.append(np.frombuffer(data, kind, size, offset))
        terms = cls(*arrays[1:])
        spans = (
            (terms.bounds, terms.tokens),
            (terms.bounds, terms.steps),
            (terms.word_bounds, terms.units),
        )
        if any(
            (np.diff(bounds, prepend=0, append=len(items)) < 0).any() for bounds, items in spans
        ):
            raise ValueError("The terms are damaged.")
        return terms._replace(keys=terms.keys.reshape(-1, KEY_COUNT))


_TYPES = [*map(np.dtype, "u4 i4 u8 u1 i8 u4 u4 u4 u1 i8 u4 u4".split()), POSTING]


@cache
def fingerprint() -> str:
    """Name all that terms depend on: the analyser, and the code that lays them out."""
    here = Path(__file__)
    files = [here, here.with_name("keys.py"), *sorted(here.parent.glob("kernels/*.py"))]
    analyser = f"{__version__} {loading.fingerprint()} {np.dtype('u4').str}".encode()
    return hashlib.sha256(b"".join([analyser, *map(Path.read_bytes, files)])).hexdigest()[:16]


class TermsBuilder:
    """Makes the terms of a stream of rows."""

    def __init__(self) -> None:
        first = Words.of(["\N{NULL}", "و"])  # FILLER and LOOSE_WAW
        self._vocabulary = WordTable(first)
        self._analyses = [keys_of(analyzed(first))]
        self._batches: list[tuple[Array, Array, Array]] = []
        self._analyser, self._numberer = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._pending: deque[Future[None]] = deque()

    def add(self, rows: Sequence[Row]) -> None:
        """Take the next rows. One thread analyses them and another numbers their words."""
        analysis = self._analyser.submit(_analyse, rows)
        self._pending.append(self._numberer.submit(self._number, analysis))
        self._wait(_MOST_PENDING)

    def _number(self, analysis: Future[AnalyzedTexts]) -> None:
        found = analysis.result()
        tokens, known = found.tokens, len(self._vocabulary)
        numbers = self._vocabulary.add(found.words.written)
        self._analyses.append(keys_of(found.words, numbers >= known))
        words = numbers.take(found.word_of_token)
        self._batches.append(take_steps(words, tokens.is_word, tokens.starts, tokens.bounds))

    def _wait(self, most_pending: int) -> None:
        while len(self._pending) > most_pending:
            self._pending.popleft().result()

    def finish(self) -> Terms:
        """Return the terms of all the rows."""
        self._wait(0)
        tokens, steps, counts = map(np.concatenate, zip(*self._batches, strict=True))
        bounds, words = np.append(0, counts.cumsum()), self._vocabulary.words
        keys, traits = map(np.concatenate, zip(*self._analyses, strict=True))
        self._batches, self._analyses = [], []
        keys[0], traits[0] = 0, IS_STOP_WORD
        inverting = self._numberer.submit(invert, tokens, bounds, len(words))
        folded = words.respelled(KEYS)
        terms = Terms(
            words.units[: words.ends[-1]],
            np.append(words.starts[:1], words.ends),
            keys,
            traits,
            outline_words(folded.units, folded.starts, folded.ends),
            *fill_buckets(keys),
            tokens,
            steps,
            bounds,
            count_title_words(tokens, bounds, traits),
            *inverting.result(),
        )
        self._analyser.shutdown()
        self._numberer.shutdown()
        for array in terms:
            array.flags.writeable = False  # As when mapped, so that kernels compile only once.
        return terms


def terms_of(rows: Iterable[Row]) -> Terms:
    """Return the terms of some rows."""
    builder = TermsBuilder()
    for batch in row_batches(rows):
        builder.add(batch)
    return builder.finish()


def _analyse(rows: Sequence[Row]) -> AnalyzedTexts:
    texts = [part for row in rows for part in (row.title, row.text)]
    found = analyze_texts(texts)
    _count_in_utf_16(texts, found.tokens.starts, found.tokens.bounds)
    return found


def _count_in_utf_16(texts: Sequence[str], starts: Array, bounds: Array) -> None:
    """Make offsets count as the store does, in which an emoji takes two places."""
    units = to_units("".join(texts))
    if units.max(initial=0) > _LAST_NARROW:
        wide = np.flatnonzero(units > _LAST_NARROW)
        firsts = np.cumsum([0, *map(len, texts[:-1])]).repeat(np.diff(bounds))
        starts += wide.searchsorted(firsts + starts) - wide.searchsorted(firsts)
