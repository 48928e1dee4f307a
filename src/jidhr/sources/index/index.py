"""The embedded index: tantivy, on jidhr's own terms."""

import logging
import os
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import tantivy
from tantivy import Query as Clause

from jidhr.errors import InputError, StorageError
from jidhr.records import Document, Result, Results
from jidhr.sources.index import folder
from jidhr.sources.index.entries import SCHEMA, entry_batches, key_of, stored_document
from jidhr.sources.index.matching import cut_snippets
from jidhr.sources.index.ranking import Query
from jidhr.sources.index.terms import fingerprint
from jidhr.sources.source import checked_query
from jidhr.text import listed

_BYTES_A_THREAD = 48_000_000
_MOST_THREADS = 8  # tantivy's own ceiling
_CAUSES = {
    "LockBusy": "another process is writing to it",
    "writer was killed": "writing failed, so nothing has changed; the disk may be full",
}
_log = logging.getLogger(__name__)


class Change(NamedTuple):
    """How many documents were new, took the place of one with their id, and were deleted."""

    added: int = 0
    replaced: int = 0
    deleted: int = 0


class Index:
    """Documents that can be searched in any inflection. Without a `path`, they stay in memory.

    A missing or empty folder becomes a new index. Each search sees the latest finished change,
    whichever process made it.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = None if path is None else Path(path).expanduser().resolve()
        self.name = self.path.name if self.path else "memory"
        self._reading, self._writing = threading.Lock(), threading.Lock()
        self._opened: tuple[bytes, tantivy.Searcher] | None = None
        if self.path:
            with _explained(self.path):
                folder.prepare(self.path)
        else:
            self._memory = tantivy.Index(SCHEMA)
            self._memory.config_reader("manual")

    def __len__(self) -> int:
        with _explained(self.path):
            return self._searcher().num_docs

    def __iter__(self) -> Iterator[Document]:
        with _explained(self.path):
            yield from _documents(self._searcher(), Clause.all_query())

    def __reduce__(self) -> tuple[Any, ...]:
        return (Index, (self.path,)) if self.path else (_in_memory, (list(self),))

    def add(self, documents: Iterable[Document | Mapping[str, Any] | str]) -> Change:
        """Add all the documents or, on any failure, none. Each replaces the one with its id.

        A document without an id gets one from its content, so adding it again changes nothing.
        """
        if isinstance(documents, Mapping):
            raise InputError("Expected a list of documents, but got one dict.")
        stream = documents if isinstance(documents, Iterator) else listed(documents, "documents")
        with self._engine() as engine:
            with _transaction(engine, self.path) as (writer, before):
                written = _write(writer, stream, self.path)
            added = engine.searcher().num_docs - before.num_docs
        return Change(added=added, replaced=written - added)

    def delete(self, ids: Iterable[object]) -> Change:
        """Delete the documents with these ids. An id that is not there is passed over."""
        doomed = _with_keys(map(key_of, listed(ids, "ids")))
        with self._engine() as engine, _transaction(engine, self.path) as (writer, before):
            writer.delete_documents_by_query(doomed)
            return Change(deleted=len(_addresses(before, doomed)))

    def search(self, query: str, limit: int = 100, *, roots: bool = False) -> Results:
        """Return documents with the query's words: as typed, then inflected, then by `roots`."""
        parsed = Query(checked_query(query, limit), roots=roots)
        warnings = []
        with _explained(self.path):
            searcher = self._searcher()
            hits = searcher.search(parsed.with_all_words(), limit, count=False).hits
            if not hits and len(parsed.words) > 1:
                hits = searcher.search(parsed.with_some_words(), limit, count=False).hits
                warnings = ["No document has all of the words; these have some."] if hits else []
            scored = [(score, stored_document(searcher.doc(address))) for score, address in hits]
        # tantivy breaks ties by the order in which its threads happened to write.
        documents = [each for _, each in sorted(scored, key=lambda hit: (-hit[0], hit[1].id))]
        snippets = cut_snippets([each.text for each in documents], parsed.words, roots=roots)
        return Results(map(_result, documents, snippets), warnings)

    def _searcher(self) -> tantivy.Searcher:
        if not self.path:
            return self._memory.searcher()
        with self._reading:
            try:
                commit = folder.last_commit(self.path)
                if not self._opened or self._opened[0] != commit:
                    self._opened = commit, _open_current(self.path, commit)
            except PermissionError:
                # Another user's commit is private for a moment, until they share it.
                if not self._opened:
                    raise
            return self._opened[1]

    @contextmanager
    def _engine(self) -> Iterator[tantivy.Index]:
        """Lend the index to one thread at a time, for writing."""
        with self._writing:
            with _explained(self.path):
                engine = folder.open_folder(self.path) if self.path else self._memory
            yield engine


@contextmanager
def _explained(path: Path | None) -> Iterator[None]:
    """Turn the disk's failures, and tantivy's, which are all ValueErrors, into one sentence."""
    try:
        yield
    except (ValueError, OSError) as error:
        cause = next((plain for sign, plain in _CAUSES.items() if sign in str(error)), error)
        raise StorageError(f"Cannot use the index {path}: {cause}.") from error


@contextmanager
def _transaction(
    engine: tantivy.Index, path: Path | None
) -> Iterator[tuple[tantivy.IndexWriter, tantivy.Searcher]]:
    """Lend a writer and what it starts from. Changes take effect at once, if all goes well."""
    threads = min(os.cpu_count() or 1, _MOST_THREADS)
    with _explained(path):
        writer = engine.writer(threads * _BYTES_A_THREAD, threads)
    try:
        # This clears away what a killed writer left, whose file names the same change would need.
        _commit(writer, path)
        engine.reload()
        yield writer, engine.searcher()
        _commit(writer, path)
    finally:
        with suppress(ValueError):  # A failed merge loses nothing.
            writer.wait_merging_threads()  # This also gives up the lock.
        if path:
            folder.share(path)
    engine.reload()


def _commit(writer: tantivy.IndexWriter, path: Path | None) -> None:
    with _explained(path):
        writer.commit()
    if path:
        folder.share(path)


def _open_current(path: Path, commit: bytes) -> tantivy.Searcher:
    try:
        return _reanalysed(path)
    except (ValueError, StorageError):  # The folder is read-only, or someone is writing to it.
        with folder.writable_twin(path, commit) as twin:
            return _reanalysed(twin)


def _reanalysed(path: Path) -> tantivy.Searcher:
    """Open an index, and make anew the terms of documents that another analyser has indexed."""
    engine = folder.open_folder(path)
    current = Clause.term_query(SCHEMA, "analyser", fingerprint(), index_option="basic")
    stale = Clause.all_query().and_must_not_match(current)
    if engine.searcher().search(stale, 1, count=False).hits:
        with _transaction(engine, path) as (writer, before):
            _log.warning("Updating the index for this release of jidhr.")
            _write(writer, _documents(before, stale), path)
    return engine.searcher()


def _write(writer: tantivy.IndexWriter, documents: Iterable[Any], path: Path | None) -> int:
    written = 0
    for batch in entry_batches(documents):
        written += len(batch)
        latest = dict(batch)
        with _explained(path):
            writer.delete_documents_by_query(_with_keys(latest))
            for entry in latest.values():
                writer.add_document(entry)
    return written


def _documents(searcher: tantivy.Searcher, which: Clause) -> Iterator[Document]:
    return (stored_document(searcher.doc(address)) for address in _addresses(searcher, which))


def _addresses(searcher: tantivy.Searcher, which: Clause) -> list[tantivy.DocAddress]:
    hits = searcher.search(which, max(searcher.num_docs, 1), count=False).hits
    return [address for _, address in hits]


def _with_keys(keys: Iterable[str]) -> Clause:
    return Clause.term_set_query(SCHEMA, "key", list(keys))


def _result(document: Document, snippet: str) -> Result:
    label = {} if document.label is None else {"label": document.label}
    fields = {**label, **document.fields}
    return Result(str(document.id), document.url, document.title, snippet, fields)


def _in_memory(documents: list[Document]) -> Index:
    index = Index()
    index.add(documents)
    return index
