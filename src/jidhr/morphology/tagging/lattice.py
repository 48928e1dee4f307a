"""The candidates that are kept for each word of the word cache, scored but for their neighbours."""

import hashlib
from pathlib import Path
from typing import Any

import numpy as np

from jidhr._native.kept import kept_arrays
from jidhr._native.kernel import as_int, inner_kernel, kernel
from jidhr.lexicon.loading import fingerprint
from jidhr.morphology.cache import WordCache
from jidhr.morphology.kernels.records import Table
from jidhr.morphology.tagging.attributes import Attribute, list_candidates
from jidhr.morphology.tagging.model import (
    OWN,
    PRIOR_SLOT,
    STEPS,
    VIEWS,
    load_weights,
    own_slot,
    view,
)
from jidhr.text import Words
from jidhr.text.kernels import Ints
from jidhr.text.words import grown

# A kept candidate. Its root, lemma and vowelled lemma lie in `units`, with a tab after each.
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
    ],
    align=True,
)
# A word's nodes, best first. It has none until it is first tagged.
SPAN = np.dtype([("first", "i4"), ("stop", "i4")])
MOST_NODES = 6  # for one word
EDGE, UNREADABLE = 0, 1  # the nodes that stand for a line's edge, and for ﷺ and the like

_MARGIN = 8 * STEPS  # No neighbours make up for a worse score than this.
_COMMONEST, _BATCH = 100_000, 2_000
_TAB, _NEWLINE = map(ord, "\t\n")


@inner_kernel
def _own_score(candidate: Any, weights: Table) -> int:
    score = as_int(candidate.prior * weights[PRIOR_SLOT])
    for number in range(len(OWN)):
        score += weights[own_slot(candidate.attributes, number)]
    return score


@inner_kernel
def _append(lines: Table, at: int, units: Table, size: int) -> int:
    """Append the line that starts `at`, with a tab for its end. Return the new size."""
    while lines[at] != _NEWLINE:
        units[size], size, at = lines[at], size + 1, at + 1
    units[size] = _TAB
    return size + 1


@kernel
def _keep_best(
    candidates: Table,
    readings: Table,
    parts: tuple[Table, Table, Table],
    starts: tuple[Table, Table, Table],
    ids: Table,
    weights: Table,
    spans: Table,
    nodes: Table,
    count: int,
    units: Table,
) -> int:
    """Add each word's best candidates to the `count` nodes, and return the new count."""
    scores = np.empty(len(candidates), np.int32)
    size, stop = as_int(nodes[count - 1].end if count else 0), 0
    for word in range(len(ids)):
        first, first_node = stop, count
        while stop < len(candidates) and candidates[stop].word == word:
            scores[stop], stop = _own_score(candidates[stop], weights), stop + 1
        least = scores[first:stop].max() - _MARGIN
        for _ in range(MOST_NODES):
            best = first + scores[first:stop].argmax()
            if scores[best] < least:
                break
            candidate, node, count = candidates[best], nodes[count], count + 1
            node.score, scores[best] = scores[best], least - 1
            for number in range(len(VIEWS)):
                node.views[number] = view(candidate.attributes, number)
            reading, node.start = as_int(candidate.reading), size
            for part in range(len(parts)):
                size = _append(parts[part], as_int(starts[part][reading]), units, size)
            node.end, node.features, node.upos = size, candidate.features, candidate.upos
            node.proclitic, node.enclitic = readings[reading].proclitic, readings[reading].ending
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
    """The nodes of the words of one cache, which bounds their number. Hold the cache's lock."""

    def __init__(self, cache: WordCache) -> None:
        self.spans = cache.column("tagging spans", SPAN)
        self.nodes, self.units, self.count = np.empty(0, NODE), np.empty(0, np.uint32), 0

        def commonest() -> list[Table]:
            self._add(Words.of([".", "x"]), np.zeros(2, np.int32))  # EDGE and UNREADABLE
            for first in range(0, _COMMONEST, _BATCH):
                ids = np.arange(first, first + _BATCH, dtype=np.int32)
                self._add(cache.written(ids), ids)
            return [self.spans[:_COMMONEST], self.nodes[: self.count], self.units[: self._size]]

        self.spans[:_COMMONEST], nodes, units = kept_arrays(_keep_best, _version(), commonest)
        self.nodes, self.units = grown(nodes, len(nodes) + 1), grown(units, len(units) + 1)
        self.count = len(nodes)

    @property
    def _size(self) -> int:
        return int(self.nodes[self.count - 1]["end"]) if self.count else 0

    def cover(self, cache: WordCache, ids: Ints) -> None:
        """Make sure that these words of the cache have their nodes."""
        unseen = _unseen(ids, self.spans)
        for first in range(0, len(unseen), _BATCH):
            some = unseen[first : first + _BATCH]
            self._add(cache.written(some), some)

    def _add(self, words: Words, ids: Ints) -> None:
        records, readings, lemmas, vowelled = list_candidates(words)
        parts = readings.roots, lemmas, vowelled
        units = tuple(part.units for part in parts)
        starts = tuple(part.starts for part in parts)
        self.nodes = grown(self.nodes, self.count + MOST_NODES * len(ids))
        self.units = grown(self.units, self._size + MOST_NODES * sum(map(len, units)))
        self.count = _keep_best(
            *(records, readings.records, units, starts, ids, load_weights()),
            *(self.spans, self.nodes, self.count, self.units),
        )
