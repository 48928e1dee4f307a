"""Sums up a kernel: its code, and every constant and kernel that it names, in whatever module."""

import hashlib
from collections.abc import Iterator
from enum import EnumType
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from jidhr._native.kernel import Kernel


def digest(value: Any) -> str:
    """Return a string that changes whenever the machine code made from `value` would."""
    return hashlib.sha256(repr(_described(value)).encode()).hexdigest()


def _described(value: Any) -> Any:
    match value:
        case Kernel():
            return _function_digest(value.function), value.options
        case FunctionType():
            return value.__module__, value.__qualname__
        case CodeType():
            return value.co_code, value.co_names, value.co_argcount, _described(value.co_consts)
        case np.ndarray():
            return value.dtype, value.shape, hashlib.sha256(value.tobytes()).digest()
        case EnumType():
            return list(value.__members__.items())
        case type():
            return value, getattr(value, "_fields", None)
        case tuple():
            return type(value), [_described(item) for item in value]
        case frozenset():
            return sorted(map(repr, value))
    return value


@cache
def _function_digest(function: FunctionType) -> str:
    names = sorted(set(_names(function.__code__)))
    named = tuple(_values(names, function.__globals__, function, set()))
    return digest((function.__code__, function.__defaults__, named))


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _values(
    names: list[str], scope: dict[str, Any], user: FunctionType, seen: set[str]
) -> Iterator[Any]:
    """Yield what the names mean in a module, and in the package's modules that they lead to."""
    for name in filter(scope.__contains__, names):
        value = scope[name]
        if not isinstance(value, ModuleType):
            if getattr(value, "function", None) is not user:  # A kernel may call itself.
                yield name, value
        elif value.__name__ == "numpy":
            yield name, np.__version__
        elif value.__name__ not in seen:
            yield from _values(names, vars(value), user, seen | {value.__name__})
