"""An index is a row of segments, which never change: a change adds some and marks deletions."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from tempfile import TemporaryFile

from jidhr.sources.index.rows import Row
from jidhr.sources.index.store import Store
from jidhr.sources.index.terms import Terms


@dataclass(frozen=True)
class Segment:
    """Some documents, the numbers of those since deleted, and their terms if these are current."""

    name: str
    documents: int
    characters: int
    deleted: frozenset[int]
    store: Store
    terms: Terms | None

    def __len__(self) -> int:
        return self.documents - len(self.deleted)

    def rows(self) -> Iterator[Row]:
        """Yield the rows that are not deleted."""
        kept = (number for number in range(self.documents) if number not in self.deleted)
        return map(self.store.row, kept)

    def without(self, numbers: Iterable[int]) -> "Segment":
        """Return the segment with more documents deleted."""
        return replace(self, deleted=self.deleted.union(numbers))


Segments = tuple[Segment, ...]


def new_name() -> str:
    """Return a name that no segment or commit has had."""
    return secrets.token_hex(8)


class Storage:
    """Where segments are kept. This one keeps them in memory."""

    def __init__(self) -> None:
        self._segments: Segments = ()

    def segments(self) -> Segments:
        """Return the latest commit, as the same object for as long as it is the latest."""
        return self._segments

    def with_terms(self, segments: Segments) -> Segments:
        """Return the segments, all with terms."""
        return segments

    @contextmanager
    def changing(self) -> Iterator[Segments]:
        """Lend the latest commit to the only writer, and then clear away what is not committed."""
        yield self._segments

    def new_store(self, name: str, *, is_large: bool) -> Store:
        """Start a segment's store."""
        return Store.create(":memory:", is_large=is_large)

    def keep(self, name: str, store: Store, terms: Terms) -> tuple[Store, Terms]:
        """Make a finished segment last, and return it as it should be read."""
        return store, terms

    def commit(self, segments: Sequence[Segment]) -> None:
        """Make these the index, in one step."""
        self._segments = tuple(segments)


class Scratch(Storage):
    """Keeps segments in files that the system deletes once they are closed, even after a kill."""

    def new_store(self, name: str, *, is_large: bool) -> Store:
        return Store.create("", is_large=is_large)

    def keep(self, name: str, store: Store, terms: Terms) -> tuple[Store, Terms]:
        return store, set_aside(terms)


def set_aside(terms: Terms) -> Terms:
    """Move terms from memory to a temporary file."""
    with TemporaryFile(prefix="jidhr-") as stream:
        terms.write(stream)
        stream.flush()
        return Terms.map(stream)
