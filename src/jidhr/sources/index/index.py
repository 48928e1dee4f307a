"""`Index`: documents that can be searched in any inflection, filtered, sorted and counted."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Unpack

from jidhr.errors import InputError, JidhrError, StorageError
from jidhr.formats.documents import read_with_origins
from jidhr.formats.reading import ReadingOptions
from jidhr.formats.streams import Sources, list_sources
from jidhr.receipts import note
from jidhr.records import Document, Results
from jidhr.sources.filters import Where, conditions, facet_names, known_column, sort_key
from jidhr.sources.index.files import Intake, OnConflict
from jidhr.sources.index.folder import Folder
from jidhr.sources.index.hits import results_of
from jidhr.sources.index.ranking import Ranking
from jidhr.sources.index.rows import Row, as_row, storable
from jidhr.sources.index.segments import Segments, Storage
from jidhr.sources.index.snapshot import Snapshot, column_names
from jidhr.sources.index.suggestions import suggest
from jidhr.sources.index.wanted import Wanted
from jidhr.sources.index.writer import Change, Writer, transaction
from jidhr.sources.source import checked_query
from jidhr.text import listed


class Index:
    """Documents that can be searched in any inflection. Without a `path`, they stay in memory.

    A missing or empty folder becomes a new index. Each search sees the latest finished change,
    whichever process made it.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = None if path is None else Path(path).expanduser().resolve()
        self.name = self.path.name if self.path else "memory"
        self._reading, self._writing = threading.Lock(), threading.Lock()
        self._latest: tuple[Segments | None, Snapshot] = None, Snapshot(())
        with self._explained():
            self._storage = Folder(self.path) if self.path else Storage()

    def __len__(self) -> int:
        with self._explained():
            return sum(map(len, self._storage.segments()))

    def __iter__(self) -> Iterator[Document]:
        return (row.document for row in self._rows())

    def __reduce__(self) -> tuple[Any, ...]:
        return (Index, (self.path,)) if self.path else (_in_memory, (list(self._rows()),))

    @property
    def columns(self) -> list[str]:
        """The names that `where`, `sort` and `facets` can use."""
        with self._explained():
            return column_names(self._storage.segments())

    def get(self, id: object) -> Document | None:
        """Return the whole document with this id, or None."""
        with self._explained():
            for segment in self._storage.segments():
                for _, number in segment.store.numbers([storable(id)]):
                    if number not in segment.deleted:
                        return segment.store.row(number).document
        return None

    def add(self, documents: Iterable[Document | Mapping[str, Any] | str]) -> Change:
        """Add all the documents or, on any failure, none. Each replaces the one with its id.

        A document without an id gets one from its content, so adding it again changes nothing.
        """
        if isinstance(documents, Mapping):
            raise InputError("Expected a list of documents, but got one dict.")
        stream = documents if isinstance(documents, Iterator) else listed(documents, "documents")
        with self._changing() as writer:
            writer.add(map(as_row, _callers_own(stream)))
        return writer.change

    def add_files(
        self,
        source: Sources,
        *,
        on_conflict: OnConflict = None,
        on_rows: Callable[[int], None] | None = None,
        **reading: Unpack[ReadingOptions],
    ) -> Change:
        """Add every row of some files, or none, as `jidhr index` does. The options are `read`'s.

        Rows never replace each other: an id that repeats becomes 7~2, 7~3 and so on. A file that
        was added before has its documents updated. An id that another file brought earlier is an
        error, unless `on_conflict` is "replace" or "keep". `on_rows` is told of the rows read.
        """
        sources, options = list_sources(source), ReadingOptions(label=False) | reading
        with self._changing() as writer:
            intake = Intake(writer.before, sources, on_conflict)
            writer.add(intake.rows(_callers_own(read_with_origins(sources, **options))), on_rows)
            writer.delete(intake.outdated())
            if not any(writer.change):
                raise InputError("There are no documents to index.", code="no_documents")
        if intake.renamed:
            note(f"Rows kept under an id such as 7~2, since theirs repeats: {intake.renamed:,}.")
        return writer.change

    def delete(self, ids: Iterable[object]) -> Change:
        """Delete the documents with these ids. An id that is not there is passed over."""
        doomed = list(map(storable, listed(ids, "ids")))
        with self._changing() as writer:
            writer.delete(doomed)
        return writer.change

    def search(
        self,
        query: str,
        limit: int = 100,
        *,
        offset: int = 0,
        where: Where | None = None,
        sort: str | None = None,
        facets: str | Iterable[str] | None = None,
        roots: bool = False,
    ) -> Results:
        """Return `limit` matches, after the first `offset`, with the `total` and any `suggestion`.

        `where` gives each of some columns a value, a list of values, or a tuple (from, to) with
        None for an open end. `sort` names a column, after a minus to descend. `facets` names
        columns to count all the matches by. With any of these three the query may be empty, and
        then every document matches. `roots` also finds other words of the same roots.
        """
        filters, counted = conditions(where), facet_names(facets)
        query = checked_query(query, limit, offset, may_be_empty=bool(filters or sort or counted))
        wanted = Wanted(query)
        with self._explained():
            snapshot = self._snapshot()
            if not snapshot.count or (query and not wanted.demands):
                return Results(total=0, facets={name: {} for name in counted})
            ranking = Ranking(snapshot, wanted, roots=roots)
            is_match, warnings, keys = ranking.is_match.copy(), [], None
            for condition in filters:
                column = snapshot.column(known_column(condition.column, snapshot.column_names))
                is_match &= column.meeting(condition)
                if condition.values is None:
                    warnings += column.warnings(ranking.is_match)
            if sort:
                name, descending = sort_key(sort)
                column = snapshot.column(known_column(name, snapshot.column_names))
                keys = column.order(descending)
                warnings += column.warnings(is_match)
            page = ranking.best(is_match, offset + limit, keys)[offset:]
            return Results(
                results_of(snapshot, page, ranking.passages(page)),
                dict.fromkeys([*ranking.warnings * bool(page), *warnings]),
                total=int(is_match.sum()),
                facets={
                    name: snapshot.column(known_column(name, snapshot.column_names)).counts(
                        is_match
                    )
                    for name in counted
                },
                suggestion=suggest(snapshot, query, wanted, ranking.frequencies),
            )

    def _rows(self) -> Iterator[Row]:
        with self._explained():
            for segment in self._storage.segments():
                yield from segment.rows()

    def _snapshot(self) -> Snapshot:
        with self._reading:
            segments = self._storage.segments()
            if segments is not self._latest[0] and segments is not self._latest[1].segments:
                self._latest = segments, Snapshot(self._storage.with_terms(segments))
            return self._latest[1]

    @contextmanager
    def _changing(self) -> Iterator[Writer]:
        """Lend a writer to one thread at a time. Its changes take effect at once, or not at all."""
        try:
            with (
                self._writing,
                self._explained(),
                self._storage.changing() as segments,
                transaction(self._storage, segments) as writer,
            ):
                yield writer
        except _CallersError as error:
            raise error.args[0] from error.args[0].__cause__

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Turn a failure of the disk, or a damaged file, into one sentence."""
        try:
            yield
        except JidhrError:
            raise
        except (OSError, sqlite3.Error, ValueError, LookupError) as error:
            cause = str(error).rstrip(".")
            raise StorageError(
                f"Cannot use the index {self.path or 'in memory'}: {cause}."
            ) from error


class _CallersError(Exception):
    """Carries an error from the caller's stream of documents, which is no fault of the index."""


def _callers_own(stream: Iterable[Any]) -> Iterator[Any]:
    try:
        yield from stream
    except Exception as error:
        raise _CallersError(error) from None


def _in_memory(rows: list[Row]) -> Index:
    index = Index()
    with index._changing() as writer:
        writer.add(rows)
    return index
