"""The one way in which jidhr compiles a function with numba.

numba's cache misses an edit to a callee in another file, so kernels that call each other share a
file, and tables are arguments, never globals.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def _compile(function: Function, **options: Any) -> Function:
    options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        return cast(Function, njit(cache=True, **options)(function))
    except RuntimeError:  # No folder is writable, so each process compiles for itself.
        return cast(Function, njit(**options)(function))


def kernel(function: Function) -> Function:
    """Compile `function` on its first call, keep the code on disk, and run it without the GIL."""
    return _compile(function)


def lean_kernel(function: Function) -> Function:
    """Compile a kernel that makes no arrays, and only fills those that it is given.

    It counts no references to them, which in a tight loop costs more than the work.
    """
    return _compile(function, _nrt=False)
