"""Hands a kernel to numba, and keys numba's cache on all that the machine code depends on."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from llvmlite import ir
from numba import config, njit, typeof, types
from numba.core import cgutils, event
from numba.extending import lower_builtin, type_callable

from jidhr._native import lane_code
from jidhr._native.digest import digest
from jidhr._native.kernel import COMPILING, Kernel, prefetch
from jidhr._native.untracked import untrack_item

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_THIS_SOURCE = Path(__file__).read_bytes() + Path(lane_code.__file__).read_bytes()


def dispatcher(kernel: Kernel) -> Any:
    """Return numba's callable for a kernel, which compiles or loads the code when it is needed."""
    options = _OPTIONS | kernel.options
    try:
        compiled = njit(cache=True, **options)(kernel.function)
    except RuntimeError:  # No folder is writable, so each process compiles for itself.
        return njit(**options)(kernel.function)
    # numba's own stamp is of one file, and misses a constant or a callee in another.
    compiled._cache._cache_file._source_stamp = digest((kernel, _THIS_SOURCE, config.BOUNDSCHECK))
    return compiled


def bound(kernel: Any, *arguments: Any, later: tuple[Any, ...]) -> Callable[..., Any]:
    """Return a kernel with its first arguments given, and no check of the types of the rest.

    Those must always have the types of the examples in `later`. On a short text, numba's check
    takes as long as the work.
    """
    signature = tuple(map(typeof, (*arguments, *later)))
    return partial(kernel.compiled.compile(signature), *arguments)


def cache_folder(kernel: Any) -> Path | None:
    """Return the folder in which a kernel's machine code is kept, if any is writable."""
    folder = kernel.compiled.stats.cache_path
    return Path(folder) if folder else None


class _Announcer(event.Listener):  # type: ignore[misc]
    """Explains the wait, once, when a kernel is not in numba's cache."""

    has_spoken = False

    def on_start(self, started: Any) -> None:
        if not self.has_spoken and started.data["dispatcher"].__module__.startswith("jidhr."):
            self.has_spoken = True
            logging.getLogger("jidhr").warning(COMPILING)

    def on_end(self, ended: Any) -> None:
        pass


def _generate_prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    index = context.cast(builder, arguments[1], signature.args[1], types.intp)
    address = builder.bitcast(builder.gep(data, [index]), cgutils.voidptr_t)
    for_reading, in_every_cache, of_data = map(cgutils.int32_t, (0, 3, 1))
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [address, for_reading, in_every_cache, of_data])
    return context.get_dummy_value()


def _generate_untrack(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    python = context.get_python_api(builder)
    item = python.list_getitem(builder.inttoptr(arguments[0], python.pyobj), arguments[1])
    kind = ir.FunctionType(ir.VoidType(), [python.pyobj])
    function = cgutils.get_or_insert_function(builder.module, kind, "PyObject_GC_UnTrack")
    builder.call(function, [item])
    return context.get_dummy_value()


type_callable(untrack_item)(lambda context: lambda list_address, index: types.void)
lower_builtin(untrack_item, types.intp, types.intp)(_generate_untrack)
event.register("numba:compile", _Announcer())
type_callable(prefetch)(lambda context: lambda array, index: types.void)
lower_builtin(prefetch, types.Array, types.Integer)(_generate_prefetch)
