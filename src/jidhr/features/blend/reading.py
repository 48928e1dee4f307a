"""Texts to marked words, which is all that training keeps of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from jidhr.features.blend import kernels
from jidhr.features.blend.kernels import Marks
from jidhr.features.blend.roles import word_roles
from jidhr.features.counting import texts_of
from jidhr.features.recipe import LEADING_COUNTER
from jidhr.features.rows import Bounds, Ints, bounds_of
from jidhr.features.threads import threaded_map
from jidhr.text import StopWordSetting, WordTable, batches

_CHUNK_TOKENS = 1 << 22


class Marked(NamedTuple):
    """Text `t` has the tokens from `bounds[t]` to `bounds[t + 1]`."""

    bounds: Bounds
    words: Ints
    marks: Marks


@dataclass(frozen=True, eq=False)
class MarkedTexts:
    """The distinct words of some texts, of which the first have `roles`, and the texts' tokens."""

    table: WordTable
    roles: Marks
    chunks: list[Marked]

    @property
    def height(self) -> int:
        """The number of texts."""
        return sum(len(chunk.bounds) - 1 for chunk in self.chunks)


def read_texts(texts: Iterable[Any], stop_words: StopWordSetting | None) -> MarkedTexts:
    """Read texts once, a batch at a time."""
    special, roles = word_roles(stop_words)
    table, chunks = WordTable(special), []
    parts: list[Marked] = []
    for tokens in threaded_map(LEADING_COUNTER.scan, batches(texts_of(texts))):
        words, ids = tokens.words, table.add(tokens.words)
        cut = kernels.cut_circumfixes(words.units, words.starts, words.ends, ids, len(roles))
        ids[cut] = table.add(words[cut])
        found = kernels.mark(
            tokens.bounds, ids, tokens.kinds, words.units, words.starts, cut, roles
        )
        parts.append(Marked(*found[:3]))
        if sum(len(part.words) for part in parts) >= _CHUNK_TOKENS:
            chunks.append(_joined(parts))
            parts = []
    return MarkedTexts(table, roles, [*chunks, _joined(parts)] if parts else chunks)


def _joined(parts: list[Marked]) -> Marked:
    bounds, words, marks = zip(*parts, strict=True)
    lengths = np.concatenate([np.diff(each) for each in bounds])
    return Marked(bounds_of(lengths), np.concatenate(words), np.concatenate(marks))
