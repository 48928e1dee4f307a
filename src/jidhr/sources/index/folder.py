"""An index's folder: tantivy's files, and a marker that says that they are ours."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import tantivy

from jidhr.errors import StorageError
from jidhr.sources.index.entries import SCHEMA

FORMAT = 1
MARKER = "jidhr-index.json"
_SEGMENT_LIST = "meta.json"  # tantivy replaces this file, in one step, at each commit.


def is_index(folder: Path) -> bool:
    """Tell whether `folder` was made by `Index`."""
    return os.path.isfile(folder / MARKER)  # noqa: PTH113 (Path's raises on a name that is too long)


def prepare(folder: Path) -> None:
    """Check that `folder` is an index that we can read, or make one if it is missing or empty."""
    marker = folder / MARKER
    if not is_index(folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise StorageError(f"{folder} is not an index: choose a new or an empty folder.")
        folder.mkdir(parents=True, exist_ok=True)
        marker.touch()
    # The marker is filled last, so an empty one means that there are no documents yet.
    if not marker.stat().st_size:
        tantivy.Index(SCHEMA, str(folder))
        share(folder)
        marker.write_text(json.dumps({"format": FORMAT}) + "\n", encoding="utf-8")
    if json.loads(marker.read_bytes()) != {"format": FORMAT}:
        raise StorageError(f"{folder} was made by a later release of jidhr; upgrade to open it.")


def open_folder(folder: Path) -> tantivy.Index:
    """Open the latest commit."""
    engine = tantivy.Index.open(str(folder))
    engine.config_reader("manual")  # By default, a thread polls the folder.
    return engine


def last_commit(folder: Path) -> bytes:
    """Return a value that changes whenever the index does."""
    return (folder / _SEGMENT_LIST).read_bytes()


def share(folder: Path) -> None:
    """Let those who can read the other files read the two that tantivy keeps to their owner."""
    for name in (_SEGMENT_LIST, ".managed.json"):
        with suppress(OSError):  # Some file systems have no permissions.
            shutil.copymode(folder / MARKER, folder / name)


@contextmanager
def writable_twin(folder: Path, commit: bytes) -> Iterator[Path]:
    """Lend a temporary folder with the same commit. tantivy writes a lock file even to read."""
    with TemporaryDirectory(prefix="jidhr-", ignore_cleanup_errors=True) as name:
        twin = Path(name)
        (twin / _SEGMENT_LIST).write_bytes(commit)
        # Segments never change, so links will do. Windows lets few users make them.
        link = shutil.copyfile if os.name == "nt" else os.symlink
        for path in folder.iterdir():
            if path.name != _SEGMENT_LIST and not path.name.startswith("."):
                link(path, twin / path.name)
        yield twin
