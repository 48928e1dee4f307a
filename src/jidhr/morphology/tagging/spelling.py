"""Turns chosen nodes into the fields of Words, and keeps those for the next time that they come."""

from functools import cache
from itertools import repeat
from typing import Any

import numpy as np

from jidhr._native.kernel import as_int, inner_kernel, kernel
from jidhr._native.untracked import untracked
from jidhr.lexicon.grammar import UPOS, Features, feature_code, feature_dict
from jidhr.morphology.kernels.records import Table
from jidhr.morphology.tagging.attributes import ADJ, DEFINITE, INDEFINITE, NOUN, NUM, PROPN
from jidhr.morphology.tagging.clitics import (
    MOST_CLITICS,
    affix_table,
    cut_after,
    cut_before,
    segment_tags,
)
from jidhr.morphology.tagging.lattice import UNREADABLE, Lattice
from jidhr.text import VOWELLED
from jidhr.text.kernels import Ints
from jidhr.text.words import to_text

Spans = tuple[Table, Table, Table]  # a text, and where each token starts and ends in it

_MOST_KEPT = 150_000
_CELLS = 5  # text, root, lemma, vowelled lemma, and the segments with line breaks between them
_NO_ROOT = {"": None}
_TAB, _NEWLINE = map(ord, "\t\n")
_CONSTRUCT, _WITH_ARTICLE = feature_code(Definite="Cons"), feature_code(Definite="Def")
_DET = UPOS.index("DET")


@inner_kernel
def _is_construct(node: Any, following: Any, affixes: Table) -> bool:
    """Return whether a noun without an article or a tanwin is annexed to the word after it."""
    if node.features & DEFINITE != INDEFINITE or node.has_tanwin:
        return False
    if affixes[following.proclitic].count or node.upos not in (NOUN, NUM):
        return False
    if following.upos == ADJ:
        return bool(following.features & DEFINITE == _WITH_ARTICLE)
    return following.upos in (NOUN, PROPN, _DET)


@inner_kernel
def _is_same(written: Table, known: Table) -> bool:
    if len(written) != len(known):
        return False
    differences = 0
    for at in range(len(written)):
        differences |= written[at] ^ known[at]
    return differences == 0


@inner_kernel
def _append(units: Table, end: int, out: Table, size: int) -> int:
    for unit in units:
        out[size], size = unit, size + 1
    out[size] = end
    return size + 1


@inner_kernel
def _find_cuts(
    written: Table, proclitic: Any, enclitic: Any, alphabet: Table, cuts: Table
) -> tuple[int, int]:
    """Fill `cuts` with the bounds of a word's segments. Return how many lie each side of the host.

    A clitic that shares a ligature with its neighbour stays in the host, as does one that would
    leave no host.
    """
    before = after = start = as_int(0)
    stop, cuts[0] = len(written), 0
    while before < proclitic.count:
        cut = cut_after(written, start, as_int(proclitic.lengths[before]), alphabet)
        if cut < 0:
            break
        before += 1
        start = cuts[before] = cut
    while after < enclitic.count:
        letters = as_int(enclitic.lengths[enclitic.count - 1 - after])
        cut = cut_before(written, stop, letters, alphabet)
        if cut <= start:
            break
        after += 1
        stop = cuts[-after] = cut
    for at in range(after):
        cuts[before + 1 + at] = cuts[at - after]
    cuts[before + after + 1] = len(written)
    return before, after


@kernel
def _spell(
    as_written: Spans,
    spelled: Spans,
    opens_line: Table,
    chosen: Table,
    nodes: Table,
    units: Table,
    affixes: Table,
    alphabet: Table,
    kept: Table,
    count: int,
) -> tuple[Table, Table, Table]:
    """Return the number of each token's fields, and the _CELLS and codes of those that are new.

    `kept` has the number, plus one, of each node's fields: as they are, and in a construct.
    """
    source, starts, ends = as_written
    numbers, codes = np.empty(len(chosen), np.int32), np.empty(len(chosen), np.int64)
    out, cuts = np.empty(1024, np.uint32), np.empty(3 * MOST_CLITICS + 2, np.int64)
    size = new = as_int(0)
    for token in range(len(chosen)):
        node, written = nodes[chosen[token]], source[starts[token] : ends[token]]
        normal = spelled[0][spelled[1][token] : spelled[2][token]]
        is_construct = (
            token + 1 < len(chosen)
            and not opens_line[token + 1]
            and _is_construct(node, nodes[chosen[token + 1]], affixes)
        )
        key = 2 * chosen[token] + is_construct
        is_plain = chosen[token] != UNREADABLE and _is_same(written, normal)
        if is_plain and kept[key]:
            numbers[token] = kept[key] - 1
            continue
        room = size + 4 * (len(written) + len(normal)) + node.end - node.start + len(cuts)
        if room > len(out):
            out = np.concatenate((out, np.empty(room, np.uint32)))
        size = _append(written, _TAB, out, size)
        if node.end - node.start > 3:
            size = _append(units[node.start : node.end - 1], _TAB, out, size)
        else:  # It is no Arabic word, and is its own lemma.
            out[size], lemma = _TAB, normal if node.upos == NUM else written
            size = _append(lemma, _TAB, out, _append(lemma, _TAB, out, size + 1))
        before, after = _find_cuts(
            written, affixes[node.proclitic], affixes[node.enclitic], alphabet, cuts
        )
        for at in range(before + after + 1):
            size = _append(written[cuts[at] : cuts[at + 1]], _NEWLINE, out, size)
        out[size - 1] = _TAB
        features = node.features & ~DEFINITE | _CONSTRUCT if is_construct else node.features
        sides = (as_int(node.proclitic) << 3 | before) << 19 | as_int(node.enclitic) << 3 | after
        codes[new] = (sides << 16 | features) << 5 | node.upos
        numbers[token], new = count + new, new + 1
        if is_plain:
            kept[key] = count + new
    return numbers, out[:size], codes[:new]


@cache
def _grammar(code: int) -> tuple[str, Features, tuple[str, ...], int]:
    """Return the tag, the features, the segments' tags and the host that `_spell` has packed."""
    upos, features, sides = UPOS[code & 31], feature_dict(code >> 5 & 0xFFFF), code >> 21
    (proclitic, before), (enclitic, after) = divmod(sides >> 19, 8), divmod(sides & 0x7FFFF, 8)
    first, last = segment_tags()[proclitic], segment_tags()[enclitic]
    return upos, features, (*first[:before], upos, *last[len(last) - after :]), before


class Speller:
    """Keeps the `texts` of words, and the `fields` that follow their offsets in a Word."""

    def __init__(self) -> None:
        self._forget()

    def _forget(self) -> None:
        self.texts: list[str] = []
        self.fields: list[tuple[Any, ...]] = []
        self._kept = np.zeros(0, np.int32)

    def spell(
        self, lattice: Lattice, written: Spans, spelled: Spans, opens_line: Table, chosen: Ints
    ) -> Ints:
        """Return each token's place in `texts` and `fields`, which grow until they are replaced."""
        if len(self.texts) > _MOST_KEPT:
            self._forget()
        if len(self._kept) < 2 * lattice.count:
            known, self._kept = self._kept, np.zeros(2 * len(lattice.nodes), np.int32)
            self._kept[: len(known)] = known
        try:
            tokens = written, spelled, opens_line, chosen
            tables = lattice.nodes, lattice.units, affix_table(), VOWELLED
            numbers, lines, codes = _spell(*tokens, *tables, self._kept, len(self.texts))
            if len(codes):
                self._add(lines, codes)
        except BaseException:  # After Ctrl-C, `_kept` would name fields that are not there.
            self._forget()
            raise
        return numbers

    def _add(self, lines: Table, codes: Table) -> None:
        cells = to_text(lines).split("\t")
        texts, roots, lemmas, vowelled, joined = (cells[at:-1:_CELLS] for at in range(_CELLS))
        upos, features, tags, hosts = zip(*map(_grammar, codes.tolist()), strict=True)
        segments = map(tuple, map(str.split, joined, repeat("\n")))
        known = map(_NO_ROOT.get, roots, roots)
        self.texts += texts
        self.fields += untracked(
            zip(known, lemmas, vowelled, upos, features, segments, tags, hosts, strict=True)
        )
