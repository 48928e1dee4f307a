"""Keeps collections and models in a folder, each in a folder of its own.

An item exists once its record is written, and a record is replaced whole. Work writes only to
files that no record names yet, so nothing is lost when it fails, is cancelled or is killed.
"""

import json
import logging
import os
import re
import secrets
import shutil
import threading
import time
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any, ClassVar, TypeVar

from jidhr.classification import Model
from jidhr.errors import LimitError, StorageError
from jidhr.formats import atomic_write
from jidhr.sources import Index
from jidhr.web import limits
from jidhr.web.replies import MissingError
from jidhr.web.workspace.queue import Queue
from jidhr.web.workspace.work import MODEL_FILE, SUSPECTS_FILE, Topics, read_topics

FORMAT = 1

_RECORD = "record.json"
_ABANDONED_SECONDS = 24 * 3600  # Until then, another server may still be writing there.
_MOST_OPEN = 4
_log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Item:
    """What collections and models have in common. `created` is in ISO 8601."""

    shelf: ClassVar[str]

    folder: Path
    name: str
    created: str = field(default_factory=lambda: datetime.now(UTC).isoformat())

    @property
    def id(self) -> str:
        """What names it in an address."""
        return self.folder.name


@dataclass(frozen=True, kw_only=True)
class Collection(Item):
    """Uploaded files. Each choice of how to read them makes an `edition`: an index, and topics."""

    shelf = "collections"

    edition: str = ""
    reading: dict[str, Any] = field(default_factory=dict)
    summary: dict[str, Any] = field(default_factory=dict)
    topics: str = ""

    @property
    def files(self) -> Path:
        """The folder of the files as they were uploaded."""
        return self.folder / "files"


@dataclass(frozen=True, kw_only=True)
class SavedModel(Item):
    """A classifier, with how it did on the rows that it learned from."""

    shelf = "models"

    collection: str
    summary: dict[str, Any]

    @property
    def file(self) -> Path:
        """The model, as `jidhr train` writes it."""
        return self.folder / MODEL_FILE


Kind = TypeVar("Kind", bound=Item)


class Workspace:
    """The folder is made when something is first saved. No collection gets a name in `taken`."""

    def __init__(self, folder: str | os.PathLike[str], taken: Iterable[str] = ()) -> None:
        self.folder = Path(folder).expanduser().resolve()
        self.queue = Queue()
        self._taken = set(taken)
        self._lock = threading.RLock()
        self._open: dict[Path, Any] = {}
        self._unreadable: set[Path] = set()

    def collections(self) -> list[Collection]:
        """Return the collections, newest first."""
        return self._all(Collection)

    def searchable(self) -> dict[str, Collection]:
        """Return the collections that have been read, by name."""
        return {each.name: each for each in self.collections() if each.edition}

    def models(self) -> list[SavedModel]:
        """Return the models, newest first."""
        return self._all(SavedModel)

    def collection(self, id: str) -> Collection:
        """Return the collection with this id."""
        return self._one(Collection, id)

    def model(self, id: str) -> SavedModel:
        """Return the model with this id."""
        return self._one(SavedModel, id)

    def index(self, collection: Collection) -> Index:
        """Return a collection's index."""
        index: Index = self._opened(collection.folder / collection.edition, Index)
        return index

    def topics_folder(self, collection: Collection) -> Path:
        """Return where a collection's topics are."""
        if not collection.topics:
            raise MissingError("Its topics have not been found yet.", code="not_saved")
        return collection.folder / collection.topics

    def topics(self, collection: Collection) -> Topics:
        """Return the topics that were found in a collection."""
        topics: Topics = self._opened(self.topics_folder(collection), read_topics)
        return topics

    def suspects(self, saved: SavedModel) -> list[dict[str, Any]]:
        """Return the rows that looked mislabelled when a model was trained."""
        with _explained(self.folder):
            return list(json.loads((saved.folder / SUSPECTS_FILE).read_bytes()))

    def classifier(self, saved: SavedModel) -> Model:
        """Return a saved model, ready to use."""
        model: Model = self._opened(saved.file, Model.load)
        return model

    def add_collection(self, name: str, files: Iterable[tuple[Path, IO[bytes]]]) -> Collection:
        """Keep uploaded files, each under its relative path."""
        with self.new_folder(Collection) as folder:
            collection = Collection(folder=folder, name=name)
            for path, content in files:
                (collection.files / path).parent.mkdir(parents=True, exist_ok=True)
                with (collection.files / path).open("xb") as copy:
                    shutil.copyfileobj(content, copy)
            return self.save(collection)

    @contextmanager
    def new_folder(self, kind: type[Item]) -> Iterator[Path]:
        """Lend a folder for a new item, which is removed if the block fails."""
        shelf = self.folder / kind.shelf
        if len(self._all(kind)) >= (most := limits.MAX_SAVED):
            message = f"The workspace has {most} {kind.shelf}, the limit: delete some."
            raise LimitError(message, code="full_workspace", limit=most)
        for folder in shelf.glob("?" * 16):
            if _is_id(folder.name) and not (folder / _RECORD).exists():
                _remove_if_abandoned(folder)
        with _explained(self.folder):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with scratch(shelf) as folder:
            yield folder

    def save(self, item: Kind) -> Kind:
        """Write an item's record, under a name that no other of its kind has."""
        with self._lock:
            others = {each.name for each in self._all(type(item)) if each.id != item.id}
            item = replace(item, name=unused_name(item.name, others | self._taken))
            record = {"format": FORMAT} | asdict(item)
            del record["folder"]
            with atomic_write(item.folder / _RECORD) as stream:
                stream.write(json.dumps(record, indent=1).encode())
        return item

    def update(self, collection: Collection, **changes: Any) -> Collection:
        """Change a collection's record, and remove the edition and the topics that it drops."""
        with self._lock:
            old = self.collection(collection.id)
            new = self.save(replace(old, **changes))
        for name in {old.edition, old.topics} - {new.edition, new.topics, ""}:
            self._remove(old.folder / name)
        for folder in new.folder.iterdir():
            if _is_id(folder.name) and folder.name not in (new.edition, new.topics):
                _remove_if_abandoned(folder)
        return new

    def delete(self, item: Item) -> None:
        """Remove an item for good, and stop any work on it."""
        self.queue.cancel_work_on(item.id)
        with self._lock, _explained(self.folder):
            (item.folder / _RECORD).unlink(missing_ok=True)
            self._remove(item.folder)

    def _remove(self, folder: Path) -> None:
        with self._lock:
            self._open = {at: it for at, it in self._open.items() if not at.is_relative_to(folder)}
        shutil.rmtree(folder, ignore_errors=True)

    def _opened(self, path: Path, open_: Any) -> Any:
        if (found := self._open.get(path)) is None:
            with _explained(self.folder):
                path.stat()  # Opening an index that is gone would make an empty one.
                found = open_(path)
        with self._lock:
            others = [pair for pair in self._open.items() if pair[0] != path]
            self._open = dict([*others, (path, found)][-_MOST_OPEN:])
        return found

    def _all(self, kind: type[Kind]) -> list[Kind]:
        items = (self._read(kind, path) for path in self.folder.glob(f"{kind.shelf}/*/{_RECORD}"))
        return sorted(filter(None, items), key=lambda item: item.created, reverse=True)

    def _one(self, kind: type[Kind], id: str) -> Kind:
        if _is_id(id) and (item := self._read(kind, self.folder / kind.shelf / id / _RECORD)):
            return item
        raise MissingError("That is not in the workspace; it may be deleted.", code="not_saved")

    def _read(self, kind: type[Kind], path: Path) -> Kind | None:
        """Return an item, or None if it is gone, damaged or from a later release."""
        try:
            record = json.loads(path.read_bytes())
            if record.pop("format") != FORMAT:
                raise ValueError("a later release of jidhr wrote it")
            return kind(folder=path.parent, **record)
        except FileNotFoundError:
            return None
        except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
            if path not in self._unreadable:
                self._unreadable.add(path)
                _log.warning("Leaving %s as it is: %s.", path.parent, error)
            return None


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    """Lend a new folder in `parent`, which is removed if the block fails."""
    folder = parent / secrets.token_hex(8)
    try:
        with _explained(parent):
            parent.mkdir(exist_ok=True)
            folder.mkdir()
            yield folder
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def unused_name(name: str, taken: Container[str]) -> str:
    """Return `name`, with a number after it if it is taken."""
    unused, number = name, 1
    while unused in taken:
        number += 1
        unused = f"{name} ({number})"
    return unused


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot use {folder}: {error.strerror or error}.") from error


def _is_id(name: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{16}", name))


def _remove_if_abandoned(folder: Path) -> None:
    if time.time() - folder.stat().st_mtime > _ABANDONED_SECONDS:
        shutil.rmtree(folder, ignore_errors=True)
