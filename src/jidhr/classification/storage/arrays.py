"""A model file as a JSON description and checked arrays, in safetensors' layout."""

import json
import os
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from safetensors import safe_open

from jidhr.errors import InputError, LimitError, StorageError

VERSION = 2
LARGEST_FILE = 1 << 30
LARGEST_NUMBER = 1e9

About = dict[str, Any]
Arrays = dict[str, NDArray[Any]]


def pack(about: About, arrays: Arrays) -> bytes:
    """Return the bytes of a file with this description and these arrays."""
    about = {"version": VERSION} | about
    arrays = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    header = json.dumps(about | {"checksum": _checksum(about, arrays)})
    content = safetensors.numpy.save(arrays, {"jidhr": header})
    _check_size("The model", len(content))
    return content


def unpack(path: str | os.PathLike[str]) -> tuple[About, Arrays]:
    """Return a file's description and arrays, if its version is known and its checksum holds."""
    file = Path(path).expanduser()
    if not file.is_file():
        raise StorageError(f"There is no model file {path}.")
    _check_size(str(path), file.stat().st_size)
    with safe_open(file, "numpy") as content:
        about = json.loads((content.metadata() or {})["jidhr"])
        if about["version"] > VERSION:
            raise StorageError(f"{path} was saved by a later release of jidhr: upgrade to open it.")
        arrays = {name: content.get_tensor(name) for name in content.keys()}  # noqa: SIM118
    require(about.pop("checksum") == _checksum(about, arrays))
    return about, arrays


def _check_size(name: str, size: int) -> None:
    if size > LARGEST_FILE:
        raise LimitError(f"{name} has {size:,} bytes; the limit for a model is {LARGEST_FILE:,}.")


def _checksum(about: About, arrays: Arrays) -> int:
    checksum = zlib.crc32(json.dumps(about, sort_keys=True).encode())
    for name in sorted(arrays):
        checksum = zlib.crc32(arrays[name].ravel().data, checksum)
    return checksum


def require(condition: object) -> None:
    """Refuse a file unless all of a condition holds."""
    if not np.all(condition):  # type: ignore[call-overload]
        raise InputError("A part of the model is out of range.")


def are_strings(value: object) -> bool:
    """Return whether a value is a list of strings."""
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def checked(
    array: NDArray[Any],
    dtype: type,
    shape: tuple[int, ...] | None = None,
    low: float = -LARGEST_NUMBER,
    high: float = LARGEST_NUMBER,
) -> NDArray[Any]:
    """Return an array if it has this type and shape, by default any length, and is in range."""
    require(array.dtype == dtype and array.shape == (shape or (array.size,)))
    require(array.size == 0 or low <= array.min() <= array.max() <= high)
    return array
