"""Spares the garbage collector from tuples that can be in no cycle.

Python stops watching a plain tuple of strings by itself, but never a named one. Walking over a
corpus of those again and again would take a third of the time that it takes to tag it.
"""

import ctypes
from collections import deque
from collections.abc import Iterable
from typing import Any, TypeVar

Record = TypeVar("Record", bound=tuple[Any, ...])

_untrack = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("PyObject_GC_UnTrack", ctypes.pythonapi))


def untracked(records: Iterable[Record]) -> list[Record]:
    """Return a list of new tuples, which must hold only values that cannot be changed."""
    listed = list(records)
    deque(map(_untrack, listed), 0)
    return listed
