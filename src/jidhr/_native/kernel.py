"""The decorators that make a function a kernel: a loop that numba compiles on its first call.

numba itself is imported only then, since that takes longer than a small job does.
"""

from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

# numba compiles a callee again for each literal or width of an argument, unless it is widened.
as_int = cast(Callable[[Any], int], np.int64)

COMPILING = "jidhr is compiling for this machine, which can take a minute the first time."


class Kernel:
    """A function and, once it has been called, its machine code."""

    # As a slot, `__call__` can be the machine code itself, with no Python frame before it.
    __slots__ = ("__call__", "__dict__")
    __call__: Callable[..., Any]
    interpreter: Callable[["Kernel", tuple[Any, ...]], Any] | None = None

    def __init__(self, function: Callable[..., Any], **options: Any) -> None:
        update_wrapper(self, function)
        self.function, self.options, self.__call__ = function, options, self._first_call

    def __reduce__(self) -> str:
        return self.function.__qualname__

    @cached_property
    def compiled(self) -> Any:
        """numba's dispatcher."""
        from jidhr._native.compiler import dispatcher

        return dispatcher(self)

    @property
    def _numba_type_(self) -> Any:
        """What numba sees when another kernel calls this one."""
        return self.compiled._numba_type_

    def _first_call(self, *arguments: Any, **named: Any) -> Any:
        if Kernel.interpreter is not None:
            return Kernel.interpreter(self, arguments)
        self.__call__ = self.compiled
        return self.compiled(*arguments, **named)


def kernel(function: Function) -> Function:
    """Compile `function` on its first call, keep the code on disk, and run it without the GIL."""
    return cast(Function, Kernel(function))


def checked_kernel(function: Function) -> Function:
    """Compile a kernel that reads a user's file: an index out of bounds raises IndexError."""
    return cast(Function, Kernel(function, boundscheck=True))


def lean_kernel(function: Function) -> Function:
    """Compile a kernel that makes no arrays, and only fills those that it is given.

    It counts no references to them, which in a tight loop costs more than the work.
    """
    return cast(Function, Kernel(function, _nrt=False))


def inner_kernel(function: Function) -> Function:
    """Compile a lean kernel that only other kernels call, and that becomes part of them."""
    return cast(Function, Kernel(function, _nrt=False, no_cpython_wrapper=True, forceinline=True))


def prefetch(array: Any, index: Any) -> None:
    """In a kernel, start fetching `array[index]` from memory, and carry on without waiting."""
