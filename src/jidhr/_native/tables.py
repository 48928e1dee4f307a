"""Where the arrays that are compiled at build time live, and how they are opened."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jidhr.errors import StorageError

FOLDER = Path(__file__).parents[1] / "compiled"


def table_path(name: str) -> Path:
    """Return the file of a table."""
    path = FOLDER / f"{name}.npy"
    if not path.exists():
        raise StorageError(f"The table {name} is missing: install jidhr again.")
    return path


@cache
def load_table(name: str) -> NDArray[Any]:
    """Map a table into memory, so that processes share it and only the pages in use are read."""
    return np.asarray(np.load(table_path(name), mmap_mode="r"))
