"""An index's folder: a manifest that names its segments, and two files for each of them."""

import json
import logging
import os
import re
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from jidhr.errors import StorageError
from jidhr.formats.atomic import atomic_write
from jidhr.sources.index import format_1
from jidhr.sources.index.rows import Row
from jidhr.sources.index.segments import Scratch, Segment, Segments, Storage, new_name, set_aside
from jidhr.sources.index.store import Store
from jidhr.sources.index.terms import Terms, fingerprint, terms_of
from jidhr.sources.index.writer import transaction

FORMAT = 2
MANIFEST, LOCK = "jidhr-index.json", "jidhr-index.lock"
_HEAD_BYTES = 64  # enough to hold the commit's name
_NAME = re.compile("[0-9a-f]{16}")
_OUR_FILES = re.compile(r"[0-9a-f]{16}\.(sqlite|[0-9a-f]{16}\.terms)|\.jidhr-[0-9a-f]+\.part")
_log = logging.getLogger(__name__)


def is_index(folder: Path) -> bool:
    """Tell whether `folder` was made by `Index`."""
    return os.path.isfile(folder / MANIFEST)  # noqa: PTH113 (Path's raises on a name that is too long)


@contextmanager
def undone_on_failure(path: Path) -> Iterator[None]:
    """If the block starts an index at `path` and fails with nothing in it, remove what it made."""
    path = path.expanduser().resolve()
    is_new = not is_index(path)
    made = [each for each in (path, *path.parents) if not os.path.lexists(each)]
    try:
        yield
    except BaseException:
        with suppress(OSError):
            if is_new and set(path.iterdir()) <= {path / MANIFEST, path / LOCK}:
                for file in list(path.iterdir()):
                    file.unlink()
                for folder in made:
                    folder.rmdir()
        raise


class Folder(Storage):
    """Keeps segments on disk. Readers take no lock and write nothing."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path, self._manifest = path, path / MANIFEST
        self._head: bytes | None = None
        self._opening = threading.RLock()
        if not is_index(path):
            if path.exists() and (not path.is_dir() or any(path.iterdir())):
                raise StorageError(f"{path} is not an index: choose a new or an empty folder.")
            path.mkdir(parents=True, exist_ok=True)
            self._manifest.touch()
        self._entries()

    def segments(self) -> Segments:
        with self._opening:
            while (head := self._read_head()) != self._head:
                try:
                    self._segments = self._open()
                    self._head = head
                except (FileNotFoundError, ValueError):
                    if head == self._read_head():  # Or else a writer has just replaced a file.
                        raise
            return self._segments

    def with_terms(self, segments: Segments) -> Segments:
        if all(each.terms for each in segments):
            return segments
        _log.warning("Updating the index for this release of jidhr.")
        made = tuple(each if each.terms else self._with_new_terms(each) for each in segments)
        with self._opening:  # so that terms which could not be saved outlast the next commit
            if self._segments is segments:
                self._segments = made
        return made

    @contextmanager
    def changing(self) -> Iterator[Segments]:
        with self._locked():
            if self._entries() is None:
                self._migrate()
            elif not self._manifest.stat().st_size:
                self.commit([])
            yield self.segments()

    def new_store(self, name: str, *, is_large: bool) -> Store:
        return Store.create(self._store_path(name), is_large=is_large)

    def keep(self, name: str, store: Store, terms: Terms) -> tuple[Store, Terms]:
        store.close()
        with self._store_path(name).open("r+b") as stream:
            os.fsync(stream.fileno())
        return Store.open(self._store_path(name)), self._save(name, terms)

    def commit(self, segments: Sequence[Segment]) -> None:
        entries = [
            {key: getattr(each, key) for key in ("name", "documents", "characters")}
            | {"deleted": sorted(each.deleted)}
            for each in segments
        ]
        manifest = json.dumps({"format": FORMAT, "commit": new_name(), "segments": entries})
        self._sync()
        for pause in (0.01, 0.1, 1, None):
            try:
                with atomic_write(self._manifest) as stream:
                    stream.write(manifest.encode() + b"\n")
                break
            except StorageError as error:  # Windows replaces no file while a reader has it open.
                if pause is None or not isinstance(error.__cause__, PermissionError):
                    raise
                time.sleep(pause)
        self._sync()
        with self._opening:
            self._segments, self._head = tuple(segments), self._read_head()

    def _read_head(self) -> bytes:
        """Return a value that changes whenever the index does."""
        with self._manifest.open("rb", buffering=0) as stream:
            head = stream.read(_HEAD_BYTES)
        if b'"commit"' not in head:
            with suppress(FileNotFoundError):
                head += (self._path / format_1.SEGMENT_LIST).read_bytes()
        return head

    def _entries(self) -> list[dict[str, Any]] | None:
        """Return what the manifest says of each segment, or None for format 1."""
        if not (text := self._manifest.read_bytes()):  # Nothing was ever committed.
            if any(self._path.glob("*.sqlite")) and not self._manifest.stat().st_size:
                raise ValueError(f"{MANIFEST} is empty")
            return None if (self._path / format_1.SEGMENT_LIST).exists() else []
        manifest = json.loads(text)
        if manifest["format"] not in (1, FORMAT):
            raise StorageError(
                f"{self._path} was made by a later release of jidhr; upgrade to open it."
            )
        return manifest["segments"] if manifest["format"] == FORMAT else None

    def _open(self) -> Segments:
        if self._entries() is None:
            try:
                with self.changing():
                    pass
            except (OSError, ValueError, StorageError):  # It is read-only, full or in use.
                if self._entries() is None:
                    scratch = Scratch()
                    _log.warning("Reading an index of an earlier release, which takes a while.")
                    format_1.read_aside(self._path, partial(_fill, scratch))
                    return scratch.segments()
        known = {each.name: each for each in self._segments}
        return tuple(self._segment(entry, known) for entry in self._entries() or ())

    def _segment(self, entry: dict[str, Any], known: dict[str, Segment]) -> Segment:
        name, deleted = entry["name"], frozenset(entry["deleted"])
        if name in known:
            return replace(known[name], deleted=deleted)
        if not _NAME.fullmatch(name):
            raise ValueError(f"{MANIFEST} is damaged")
        store, terms = Store.open(self._store_path(name)), self._saved_terms(name)
        return Segment(name, entry["documents"], entry["characters"], deleted, store, terms)

    def _migrate(self) -> None:
        """Write format 2 beside format 1, whose files stay until the manifest is replaced."""

        def convert(rows: Iterator[Row]) -> None:
            _log.warning("Updating the index for this release of jidhr.")
            _fill(self, rows)

        format_1.read_in_place(self._path, convert)

    def _with_new_terms(self, segment: Segment) -> Segment:
        terms = self._saved_terms(segment.name)  # Another process may have made them meanwhile.
        if not terms:
            terms = terms_of(map(segment.store.row, range(segment.documents)))
            try:
                with self._locked():
                    terms = self._save(segment.name, terms)
            except (OSError, StorageError):  # The folder is read-only, full or in use.
                terms = set_aside(terms)
        return replace(segment, terms=terms)

    def _save(self, name: str, terms: Terms) -> Terms:
        with atomic_write(self._terms_path(name)) as stream:
            terms.write(stream)
        return self._saved_terms(name) or terms

    def _saved_terms(self, name: str) -> Terms | None:
        with suppress(FileNotFoundError, ValueError), self._terms_path(name).open("rb") as stream:
            return Terms.map(stream)
        return None

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        try:
            lock = FileLock(self._path / LOCK).acquire(blocking=False)
        except Timeout:
            raise StorageError(
                f"Cannot use the index {self._path}: another process is writing to it."
            ) from None
        with lock:
            self._tidy()
            try:
                yield
            finally:
                self._tidy()

    def _tidy(self) -> None:
        """Delete our files that the manifest does not name. Any still open go the next time."""
        entries = self._entries()
        names = [entry["name"] for entry in entries or ()]
        needed = {*map(self._store_path, names), *map(self._terms_path, names)}
        for path in self._path.iterdir():
            is_old = entries is not None and format_1.FILES.fullmatch(path.name)
            if is_old or (_OUR_FILES.fullmatch(path.name) and path not in needed):
                with suppress(OSError):
                    path.unlink()

    def _sync(self) -> None:
        """Put the folder's own changes on the disk, where the system allows it."""
        with suppress(OSError):
            descriptor = os.open(self._path, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)

    def _store_path(self, name: str) -> Path:
        return self._path / f"{name}.sqlite"

    def _terms_path(self, name: str) -> Path:
        return self._path / f"{name}.{fingerprint()}.terms"


def _fill(storage: Storage, rows: Iterator[Row]) -> None:
    with transaction(storage, ()) as writer:
        writer.add(rows)
