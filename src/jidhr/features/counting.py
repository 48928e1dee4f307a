"""Texts to counts of their words, which is all that training keeps of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from jidhr.features import kernels
from jidhr.features.rows import Floats, Rows
from jidhr.features.threads import threaded_map
from jidhr.text import (
    TOKEN_RULES,
    Alphabet,
    Kind,
    Tokens,
    WordTable,
    batches,
    is_missing,
    listed,
    scan,
)

# Large enough that the memory of a chunk goes back to the system when the chunk is dropped.
_CHUNK_ENTRIES = 1 << 23


def texts_of(texts: Iterable[Any]) -> Iterator[str]:
    """Yield the texts of a collection or a stream. A missing value is an empty text."""
    for text in texts if type(texts) is list or isinstance(texts, Iterator) else listed(texts):
        yield text if type(text) is str or not is_missing(text) else ""


@dataclass(frozen=True, eq=False)
class WordCounts:
    """The distinct words of some texts, and a row of counts for each text."""

    table: WordTable
    chunks: list[Rows]

    @property
    def height(self) -> int:
        """The number of texts."""
        return sum(chunk.height for chunk in self.chunks)


@dataclass(frozen=True, eq=False)
class WordCounter:
    """How a text is cut into words, and how much each counts."""

    alphabet: Alphabet
    longest_run: int  # of one letter, or 0 for any
    lead: Floats  # what each of a text's first tokens counts
    rules: int = TOKEN_RULES  # the version of the token rules

    def __post_init__(self) -> None:
        # As the built-in ones are, or numba would compile the tokeniser a second time.
        self.alphabet.flags.writeable = False

    def __reduce__(self) -> tuple[Any, ...]:
        return WordCounter, (self.alphabet, self.longest_run, self.lead, self.rules)

    def scan(self, texts: list[str]) -> Tokens:
        """Return the tokens of a batch."""
        return scan(texts, self.alphabet, longest_run=self.longest_run, rules=self.rules)

    def count(self, texts: Iterable[Any]) -> WordCounts:
        """Read texts once, a batch at a time, and count all their words but the links."""
        table = WordTable()
        chunks: list[Rows] = []
        parts: list[Rows] = []
        entries = 0
        for tokens in threaded_map(self.scan, batches(texts_of(texts))):
            ids = table.add(tokens.words)
            ids[tokens.kinds == Kind.LINK.value] = -1
            totals = kernels.scratch(len(table))
            parts.append(Rows(*kernels.count(tokens.bounds, ids, self.lead, totals)))
            entries += len(parts[-1].columns)
            if entries >= _CHUNK_ENTRIES:
                chunks.append(Rows.stacked(parts))
                parts, entries = [], 0
        return WordCounts(table, [*chunks, Rows.stacked(parts)])
