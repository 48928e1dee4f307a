"""The candidates that are kept for each word of the word cache, scored but for their neighbours."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from jidhr._native.kept import kept_arrays
from jidhr._native.kernel import as_int, inner_kernel, kernel
from jidhr.lexicon.loading import fingerprint
from jidhr.morphology.cache import WordCache
from jidhr.morphology.kernels.records import Table
from jidhr.morphology.tagging.attributes import Attribute, is_mark, list_candidates
from jidhr.morphology.tagging.model import (
    OWN,
    PRIOR_KEY,
    STEPS,
    VIEWS,
    load_weights,
    own_key,
    view,
    weight_of,
)
from jidhr.text import Words
from jidhr.text.kernels import Ints
from jidhr.text.words import grown

# A kept candidate. Its root, lemma and vowelled lemma lie in `units`, with a tab after each.
# `is_dialect` is its word's: whether the best candidate, before any context, is a dialect's.
NODE = np.dtype(
    [
        ("views", "i4", len(VIEWS)),
        ("score", "i4"),
        ("start", "i4"),
        ("end", "i4"),
        ("proclitic", "u2"),
        ("enclitic", "u2"),
        ("features", "u2"),
        ("upos", "u1"),
        ("has_tanwin", "?"),
        ("is_dialect", "?"),
    ],
    align=True,
)
# A word's nodes, from the analyser's best reading on. It has none until it is first tagged.
SPAN = np.dtype([("first", "i4"), ("stop", "i4")])
MOST_NODES = 6  # for one word
EDGE, UNREADABLE = 0, 1  # two nodes, for a line's edge and for ﷺ and the like

_MARGIN = 6 * STEPS  # Neighbours hardly ever make up for a worse score than this.
_COMMONEST, _BATCH = 100_000, 2_000
_TAB, _NEWLINE = map(ord, "\t\n")


@inner_kernel
def _own_score(candidate: Any, weights: Table) -> int:
    score = as_int(candidate.prior * weight_of(as_int(PRIOR_KEY), weights))
    for number in range(len(OWN)):
        score += weight_of(own_key(candidate.attributes, number), weights)
    return score


@inner_kernel
def _append(lines: Table, with_marks: bool, units: Table, size: int) -> int:
    """Append the first of some lines, with a tab for its end. Return the new size."""
    for unit in lines:
        if unit == _NEWLINE:
            break
        units[size] = unit
        size += with_marks or not is_mark(unit)
    units[size] = _TAB
    return size + 1


@kernel
def _keep_best(
    candidates: Table,
    readings: Table,
    parts: tuple[Table, Table, Table, Table],
    ids: Table,
    weights: Table,
    spans: Table,
    nodes: Table,
    count: int,
    units: Table,
) -> int:
    """Add each word's best candidates to the `count` nodes, and return the new count."""
    roots, root_starts, lemmas, lemma_starts = parts
    scores = np.empty(len(candidates), np.int32)
    size, stop = as_int(nodes[count - 1].end if count else 0), 0
    for word in range(len(ids)):
        first, first_node = stop, count
        while stop < len(candidates) and candidates[stop].word == word:
            scores[stop], stop = _own_score(candidates[stop], weights), stop + 1
        top = first + scores[first:stop].argmax()
        least = scores[top] - _MARGIN
        for place in range(MOST_NODES):
            best = first + (scores[first:stop].argmax() if place else 0)
            if place and scores[best] < least:
                break
            candidate, node, count = candidates[best], nodes[count], count + 1
            node.score, scores[best] = scores[best], least - 1
            for number in range(len(VIEWS)):
                node.views[number] = view(candidate.attributes, number)
            reading, node.start = as_int(candidate.reading), size
            size = _append(roots[root_starts[reading] :], False, units, size)
            size = _append(lemmas[lemma_starts[reading] :], False, units, size)
            size = _append(lemmas[lemma_starts[reading] :], True, units, size)
            node.end, node.features, node.upos = size, candidate.features, candidate.upos
            node.proclitic, node.enclitic = readings[reading].proclitic, readings[reading].ending
            node.is_dialect = candidates[top].attributes[Attribute.is_dialect.value]
            node.has_tanwin = candidate.attributes[Attribute.state.value] < 0
        spans[ids[word]].first, spans[ids[word]].stop = first_node, count
    return count


@kernel
def _unseen(ids: Table, spans: Table) -> Table:
    """Return the distinct ids that have no nodes."""
    found, count = np.empty(len(ids), np.int32), 0
    for word in ids:
        if spans[word].stop == 0:
            found[count], spans[word].stop, count = word, -1, count + 1
    for word in found[:count]:
        spans[word].stop = 0
    return found[:count]


def _version() -> str:
    """Return a string that changes whenever the nodes may have."""
    files = sorted(file for file in Path(__file__).parent.iterdir() if file.is_file())
    return fingerprint() + hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:8]


class Lattice:
    """The `nodes` of some words under some `weights`. `spans` has a SPAN for each word's id."""

    def __init__(self, spans: Table, weights: Table) -> None:
        self.spans, self.weights = spans, weights
        self.nodes, self.units, self.count = np.empty(0, NODE), np.empty(0, np.uint32), 0

    @classmethod
    def of(cls, cache: WordCache) -> "Lattice":
        """Return the lattice of a cache's words, which starts with the commonest. Hold its lock."""

        def commonest() -> list[Table]:
            lattice.cover(np.arange(_COMMONEST, dtype=np.int32), cache.written)
            return [
                spans[:_COMMONEST],
                lattice.nodes[: lattice.count],
                lattice.units[: lattice._size],
            ]

        spans = cache.column("tagging spans", SPAN)
        lattice = cls(spans, load_weights())
        spans[:_COMMONEST], nodes, units = kept_arrays(_keep_best, _version(), commonest)
        lattice.nodes, lattice.units = grown(nodes, len(nodes) + 1), grown(units, len(units) + 1)
        lattice.count = len(nodes)
        return lattice

    @property
    def _size(self) -> int:
        return int(self.nodes[self.count - 1]["end"]) if self.count else 0

    def cover(self, ids: Ints, words_of: Callable[[Ints], Words]) -> None:
        """Make sure that the words with these ids have their nodes."""
        if not self.count:
            self._add(Words.of([".", "x"]), np.arange(2, dtype=np.int32), np.empty(2, SPAN))
        unseen = _unseen(ids, self.spans)
        for first in range(0, len(unseen), _BATCH):
            some = unseen[first : first + _BATCH]
            self._add(words_of(some), some, self.spans)

    def _add(self, words: Words, ids: Ints, spans: Table) -> None:
        records, readings, vowelled = list_candidates(words)
        roots = readings.roots
        room = MOST_NODES * (len(roots.units) + 2 * len(vowelled.units))
        self.nodes = grown(self.nodes, self.count + len(records))
        self.units = grown(self.units, self._size + room)
        parts = roots.units, roots.starts, vowelled.units, vowelled.starts
        given = records, readings.records, parts, ids, self.weights
        self.count = _keep_best(*given, spans, self.nodes, self.count, self.units)
