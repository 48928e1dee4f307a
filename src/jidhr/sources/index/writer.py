"""Makes one change to an index."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import NamedTuple

from jidhr.sources.index.rows import Row, row_batches
from jidhr.sources.index.segments import Segment, Segments, Storage, new_name
from jidhr.sources.index.terms import TermsBuilder

# A segment's terms are made in memory, so this bounds what indexing needs.
SEGMENT_CHARACTERS = 1 << 26
_ROW_CHARACTERS = 32  # what a row costs, besides its text
_LARGE_BATCH = 1 << 16
_MERGED_AT_ONCE = 4
_MOST_DELETED = 0.25


class Change(NamedTuple):
    """How many documents were new, took the place of one with their id, and were deleted."""

    added: int = 0
    replaced: int = 0
    deleted: int = 0


class _Draft:
    """A segment that is being written."""

    def __init__(self, storage: Storage, *, is_large: bool) -> None:
        self.name, self.documents, self.characters = new_name(), 0, 0
        self.store = storage.new_store(self.name, is_large=is_large)
        self._storage, self._terms = storage, TermsBuilder()

    def append(self, rows: Sequence[Row]) -> None:
        self.store.append(rows, self.documents)
        self._terms.add(rows)
        self.documents += len(rows)
        self.characters += _size(rows)

    def finish(self) -> Segment:
        self.store.finish()
        store, terms = self._storage.keep(self.name, self.store, self._terms.finish())
        return Segment(self.name, self.documents, self.characters, frozenset(), store, terms)


class Writer:
    """Adds and deletes documents. Nothing takes effect until the `transaction` ends."""

    def __init__(self, storage: Storage, segments: Segments) -> None:
        self.before, self.change = segments, Change()
        self._storage, self._segments = storage, list(segments)
        self._deleted = {segment.name: set(segment.deleted) for segment in segments}
        self._draft: _Draft | None = None

    def add(self, rows: Iterable[Row], on_rows: Callable[[int], None] | None = None) -> None:
        """Add rows. Each replaces the one with its id, unless the two are the same."""
        for batch in row_batches(rows):
            latest = {row.id: row for row in batch}
            earlier = self._find(list(latest))
            added = len(latest) - len(earlier)
            for id, (part, number) in earlier.items():
                if part.store.row(number) == latest[id]:
                    del latest[id]
                else:
                    self._deleted[part.name].add(number)
            self._append(list(latest.values()))
            self._count(Change(added, len(batch) - added))
            if on_rows:
                on_rows(len(batch))

    def delete(self, ids: Sequence[str]) -> None:
        """Delete the documents that have these ids."""
        found = self._find(ids).values()
        for part, number in found:
            self._deleted[part.name].add(number)
        self._count(Change(deleted=len(found)))

    def finish(self) -> list[Segment]:
        """Return the segments that the index should now have, in the order of their documents."""
        self._close_draft()
        segments = [each.without(self._deleted[each.name]) for each in self._segments]
        self._segments = []
        for group in _groups([each for each in segments if len(each)]):
            if len(group) == 1 and len(group[0].deleted) <= _MOST_DELETED * group[0].documents:
                self._segments += group
                continue
            for batch in row_batches(chain.from_iterable(each.rows() for each in group)):
                self._append(batch)
            self._close_draft()
        return self._segments

    def abandon(self) -> None:
        """Let go of a half-written store, so that it can be deleted."""
        if self._draft:
            self._draft.store.close()

    def _find(self, ids: Sequence[str]) -> dict[str, tuple[Segment | _Draft, int]]:
        parts: list[Segment | _Draft] = [*self._segments, *filter(None, [self._draft])]
        return {
            id: (part, number)
            for part in parts
            for id, number in part.store.numbers(ids)
            if number not in self._deleted[part.name]
        }

    def _append(self, rows: Sequence[Row]) -> None:
        if not rows:
            return
        if not self._draft:
            self._draft = _Draft(self._storage, is_large=_size(rows) >= _LARGE_BATCH)
            self._deleted[self._draft.name] = set()
        self._draft.append(rows)
        if self._draft.characters >= SEGMENT_CHARACTERS:
            self._close_draft()

    def _close_draft(self) -> None:
        if self._draft:
            self._segments.append(self._draft.finish())
            self._draft = None

    def _count(self, more: Change) -> None:
        self.change = Change(*map(sum, zip(self.change, more, strict=True)))


@contextmanager
def transaction(storage: Storage, segments: Segments) -> Iterator[Writer]:
    """Lend a writer that starts from `segments`, and commit what it did if all goes well."""
    writer = Writer(storage, segments)
    try:
        yield writer
        storage.commit(writer.finish())
    finally:
        writer.abandon()


def _size(rows: Sequence[Row]) -> int:
    return sum([len(row.title) + len(row.text) for row in rows]) + _ROW_CHARACTERS * len(rows)


def _groups(segments: Sequence[Segment]) -> list[Sequence[Segment]]:
    """Put together the last segments if several are small, and the first is at most half of them.

    So a document is written again only when its segment doubles, and segments stay few.
    """
    first, size = len(segments), 0.0
    for at in reversed(range(len(segments))):
        own = segments[at].characters * len(segments[at]) / segments[at].documents
        if own + size > SEGMENT_CHARACTERS:
            break
        if own <= size and len(segments) - at >= _MERGED_AT_ONCE:
            first = at
        size += own
    return [*([each] for each in segments[:first]), *filter(None, [segments[first:]])]
