"""Runs a kernel's own source as plain Python, which for a few words beats loading numba.

NumPy's small integers overflow where numba widens them, so arrays are seen through views that
give Python's numbers. Those never wrap round, so a kernel that hashes cannot be run this way.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from jidhr._native.kernel import Kernel, as_int


class _View:
    """An array or a record whose items are Python's numbers, and whose fields are attributes."""

    _data: Any

    def __init__(self, data: Any) -> None:
        self.__dict__["_data"] = data

    def __len__(self) -> int:
        return len(self._data)

    def __getitem__(self, at: Any) -> Any:
        return _viewed(self._data[at])

    def __setitem__(self, at: Any, value: Any) -> None:
        self._data[at] = np.asarray(_bare(value))  # As an array, it is cut to fit and not refused.

    __getattr__, __setattr__ = __getitem__, __setitem__


def _viewed(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.void):
        return _View(value)
    return value.item() if isinstance(value, np.generic) else value


def _bare(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_bare, value))
    return value._data if isinstance(value, _View) else value


def _as_seen(value: Any) -> Any:
    """Return what a global name means to interpreted code."""
    if isinstance(value, Kernel):
        return lambda *arguments: _plain(value)(*arguments)
    if value is np:
        return SimpleNamespace(**vars(np) | {"empty": lambda *shape: _View(np.empty(*shape))})
    if isinstance(value, ModuleType) and value.__name__.startswith("jidhr."):
        return SimpleNamespace(**_scope(value.__name__))
    return int if value is as_int else _viewed(value)


@cache
def _scope(module: str) -> dict[str, Any]:
    return {name: _as_seen(value) for name, value in vars(import_module(module)).items()}


@cache
def _plain(kernel: Kernel) -> FunctionType:
    return FunctionType(kernel.function.__code__, _scope(kernel.function.__module__))


def interpret(kernel: Any, arguments: tuple[Any, ...]) -> Any:
    """Return what a kernel gives for these arguments, without compiling it."""
    with np.errstate(over="ignore"):
        return _bare(_plain(kernel)(*map(_viewed, arguments)))


@contextmanager
def uncompiled() -> Iterator[None]:
    """Interpret the kernels that have no machine code yet. This holds for the whole process."""
    Kernel.interpreter = interpret
    try:
        yield
    finally:
        Kernel.interpreter = None
