"""Spares the garbage collector from tuples that can be in no cycle.

Python stops watching a plain tuple of strings by itself, but never a named one. Walking over a
corpus of those again and again would take longer than it takes to tokenise it.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any, TypeVar

from jidhr._native.kernel import Kernel

Record = TypeVar("Record", bound=tuple[Any, ...])


def untrack_item(list_address: int, index: int) -> None:
    """In a kernel that holds the GIL, call PyObject_GC_UnTrack on an item of a list."""


@partial(Kernel, nogil=False, _nrt=False)
def _untrack_items(list_address: int, count: int) -> None:
    for index in range(count):
        untrack_item(list_address, index)


def untracked(records: Iterable[Record]) -> list[Record]:
    """Return a list of new tuples, which must hold only values that cannot be changed."""
    listed = list(records)
    _untrack_items(id(listed), len(listed))
    return listed
