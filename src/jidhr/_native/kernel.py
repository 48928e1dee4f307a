"""The one way in which jidhr compiles a function with numba.

numba's cache misses an edit to a callee in another file, so kernels that call each other share a
file, and tables are arguments, never globals.
"""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils, event
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

# numba compiles a callee again for each literal or width of an argument, unless it is widened.
as_int = cast(Callable[[Any], int], np.int64)

COMPILING = "jidhr is compiling for this machine, which takes a few seconds the first time."


class _Announcer(event.Listener):  # type: ignore[misc]
    """Explains the wait, once, when a kernel is not in numba's cache."""

    has_spoken = False

    def on_start(self, started: Any) -> None:
        if not self.has_spoken and started.data["dispatcher"].__module__.startswith("jidhr."):
            self.has_spoken = True
            logging.getLogger("jidhr").warning(COMPILING)

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Announcer())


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


def inner_kernel(function: Function) -> Function:
    """Compile a lean kernel that only other kernels call, which takes half the time."""
    return _compile(function, _nrt=False, no_cpython_wrapper=True, forceinline=True)


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(_typing: Any, array: Any, index: Any) -> Any:
    """In a kernel, start fetching `array[index]` from memory, and carry on without waiting."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        for_reading, in_every_cache, of_data = map(cgutils.int32_t, (0, 3, 1))
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, for_reading, in_every_cache, of_data])

    return types.void(array, types.intp), generate
