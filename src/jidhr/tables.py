"""Where the arrays that are compiled at build time live, and how they are opened."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jidhr.errors import StorageError

FOLDER = Path(__file__).with_name("compiled")


@cache
def load_table(name: str) -> NDArray[Any]:
    """Map a table into memory, so that processes share it and only the pages in use are read."""
    try:
        return np.asarray(np.load(FOLDER / f"{name}.npy", mmap_mode="r"))
    except FileNotFoundError as error:
        raise StorageError(f"The table {name} is missing: install jidhr again.") from error
