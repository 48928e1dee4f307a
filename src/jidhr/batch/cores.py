"""Applies a function to a stream of items on several cores, in order and in bounded memory.

Parsing and writing rows hold the GIL and take longer than the Arabic does, so threads would not
help. This process works too, beside the others, so a short job never waits for them to start.

The processes are joblib's. What is ours is the bound on work in hand: `joblib.Parallel` and
`Executor.map` both read their whole input ahead of a slow writer, and leave this process idle.
"""

import gc
import pickle
import signal
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from jidhr.errors import InputError, JidhrError

Item = TypeVar("Item")
Answer = TypeVar("Answer")

SOLO_SECONDS = 0.1
_ITEMS_PER_CORE = 4
_IDLE_SECONDS = 60  # Workers leave by themselves if this process is killed.


def _save(value: Any, path: Path) -> None:
    # Writing over a file's old pages costs less than giving them up and getting new ones.
    path.touch()
    with path.open("r+b") as stream:
        pickle.dump(value, stream, pickle.HIGHEST_PROTOCOL)


def _load(path: Path) -> Any:
    with path.open("rb") as stream:
        return pickle.load(stream)


_load_once = cache(_load)


def collect_garbage_rarely() -> None:
    """Tune a process of our own for rows, which are many but make no cycles."""
    gc.set_threshold(100_000)


def _warm_up(function: Path, item: Path) -> None:
    collect_garbage_rarely()
    _load_once(function)(_load(item))


def _work(function: Path, slot: Path) -> Path:
    """Replace the item in a file with its answer."""
    _save(_load_once(function)(_load(slot)), slot)
    return slot


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """Processes that start in this block ignore Ctrl-C, and leave the answer to this one."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _solve_here(function: Callable[[Item], Answer], item: Item) -> Future[Answer]:
    """Keep an error for its turn, so that the first fault of a file is the one reported."""
    answer: Future[Answer] = Future()
    try:
        answer.set_result(function(item))
    except JidhrError as error:
        answer.set_exception(error)
    return answer


def _share_out(
    function: Callable[[Item], Answer], items: Iterator[Item], sample: Item, others: int
) -> Iterator[Answer]:
    # Unlike multiprocessing, loky neither forks nor runs the caller's script again.
    from joblib.externals.loky import ProcessPoolExecutor, wrap_non_picklable_objects

    def collect() -> Any:
        future, is_remote = waiting.popleft()
        if not is_remote:
            return future.result()
        free_slots.append(future.result())
        return _load(free_slots[-1])

    waiting: deque[tuple[Future[Any], bool]] = deque()
    free_slots: list[Path] = []
    # Items go by file: a pipe passes 64 KB at a time, and each piece would wait for the GIL.
    with tempfile.TemporaryDirectory(prefix="jidhr-", ignore_cleanup_errors=True) as scratch:
        function_path, sample_path = Path(scratch, "function"), Path(scratch, "sample")
        _save(wrap_non_picklable_objects(function, keep_wrapper=False), function_path)
        _save(sample, sample_path)
        pool = ProcessPoolExecutor(others, timeout=_IDLE_SECONDS, env={"OMP_NUM_THREADS": "1"})
        try:
            with _interrupts_ignored():
                starts = [pool.submit(_warm_up, function_path, sample_path) for _ in range(others)]
            for number, item in enumerate(items):
                room = _ITEMS_PER_CORE * sum(start.done() for start in starts)
                if sum(not future.done() for future, _ in waiting) < room:
                    slot = free_slots.pop() if free_slots else Path(scratch, str(number))
                    _save(item, slot)
                    waiting.append((pool.submit(_work, function_path, slot), True))
                else:
                    waiting.append((_solve_here(function, item), False))
                while waiting and (waiting[0][0].done() or len(waiting) > 3 * room):
                    yield collect()
            while waiting:
                yield collect()
        except BrokenExecutor as error:
            raise JidhrError(
                "A worker process was killed, perhaps for lack of memory: try a lower --jobs."
            ) from error
        finally:
            pool.shutdown(kill_workers=True)


def map_on_cores(
    function: Callable[[Item], Answer], items: Iterable[Item], jobs: int | None
) -> Generator[Answer, None, None]:
    """Yield `function(item)` for each item, using `jobs` cores, or all of them for None."""
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs must be 1 or more, not {jobs}.")
    remaining = iter(items)
    yield from map(function, islice(remaining, 1))  # The first call also loads and compiles.
    started = time.monotonic()
    for item in remaining:
        yield function(item)
        if jobs != 1 and time.monotonic() - started > SOLO_SECONDS:
            from joblib import cpu_count

            if (others := (jobs or cpu_count()) - 1) > 0:
                yield from _share_out(function, remaining, item, others)
            else:
                yield from map(function, remaining)
