"""Writes a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from jidhr.errors import InputError, StorageError
from jidhr.formats.plain import is_text_name
from jidhr.formats.streams import Source, Sources, list_sources, path_of


def _is_same(source: Source, target: Path) -> bool:
    with suppress(OSError, AttributeError, ValueError):
        if path := path_of(source):
            if path.is_dir():
                return (
                    target.is_relative_to(path.resolve())
                    and target.is_file()
                    and is_text_name(target.name)
                )
            return path.samefile(target)
        descriptor = 0 if isinstance(source, str | os.PathLike) else source.fileno()
        return os.path.samestat(os.fstat(descriptor), target.stat())
    return False


def refuse_inputs(path: str | os.PathLike[str], inputs: Sources) -> None:
    """Raise an error if writing `path` would replace one of `inputs`."""
    target = Path(path).expanduser().resolve()
    if any(_is_same(source, target) for source in list_sources(inputs)):
        raise InputError(f"{path} is also an input: choose another name for the output.")


@contextmanager
def atomic_write(path: str | os.PathLike[str], *, inputs: Sources = ()) -> Iterator[IO[bytes]]:
    """Open a binary file that takes the place of `path` only if the block ends without an error.

    It refuses to replace any of `inputs`. Enter it before long work, so a bad path fails early.
    """
    target = Path(path).expanduser()
    if target.is_dir():
        raise StorageError(f"Cannot write {path}: it is a folder.")
    if target.exists() and not target.is_file():  # A device or a pipe must not be replaced.
        with target.open("wb") as stream:
            yield stream
        return
    refuse_inputs(path, inputs)
    if target.exists() and not os.access(target, os.W_OK):
        raise StorageError(f"Cannot write {path}: it is read-only.")
    target = target.resolve()
    partial = target.with_name(f".jidhr-{secrets.token_hex(6)}.part")
    try:
        with partial.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, partial)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(target)
    except OSError as error:
        if error.filename not in (None, str(partial)) or isinstance(error, BrokenPipeError):
            raise
        raise StorageError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()
