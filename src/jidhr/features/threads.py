"""Spreads kernels, which release the GIL, over a few cores. Results never depend on how many."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")

_MOST_THREADS = 4


def threaded_map(
    function: Callable[[Item], Value], items: Iterable[Item], *, fewest: int = 12
) -> Iterator[Value]:
    """Map lazily and in order. Under `fewest` items, threads would cost more than they save."""
    items = iter(items)
    first = list(islice(items, fewest))
    return map(function, first) if len(first) < fewest else _map(function, chain(first, items))


def _map(function: Callable[[Item], Value], items: Iterable[Item]) -> Iterator[Value]:
    threads = min(os.cpu_count() or 1, _MOST_THREADS)
    running: deque[Future[Value]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for item in items:
            running.append(pool.submit(function, item))
            if len(running) > 2 * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
