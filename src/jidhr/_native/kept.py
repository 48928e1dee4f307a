"""Keeps a kernel's arrays beside its machine code, so that only the first run makes them."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray


def kept_arrays(
    kernel: Any, version: str, make: Callable[[], list[NDArray[Any]]]
) -> list[NDArray[Any]]:
    """Return what `make` gives, from a file if this `version` of it has been made before."""
    from jidhr._native.compiler import cache_folder

    folder = cache_folder(kernel)
    if folder is None:
        return make()
    path = folder / f"{kernel.__name__}.{version}.npy"
    with suppress(OSError, ValueError, EOFError):  # It is missing, or was cut short.
        record = np.load(path, mmap_mode="r")
        return [record[name][0] for name in record.dtype.names]
    arrays = make()
    record = np.array([tuple(arrays)], [("", array.dtype, array.shape) for array in arrays])
    partial = path.with_suffix(f".{os.getpid()}.npy")
    with suppress(OSError):  # Without the file, the next run is only slower.
        try:
            for stale in folder.glob(f"{kernel.__name__}.*.npy"):
                stale.unlink()
            np.save(partial, record)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    return arrays
