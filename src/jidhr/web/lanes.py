"""Keeps kinds of work apart, so that a slow one holds up no other."""

from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar

from anyio import CapacityLimiter, to_thread
from starlette.exceptions import HTTPException

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class Lane:
    """A few threads, and a queue of bounded length for them."""

    def __init__(self, *, threads: int, queue: int) -> None:
        self._threads = CapacityLimiter(threads)
        self._room = threads + queue

    async def run(
        self, work: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        """Wait for a thread and run `work` on it, or refuse at once if the queue is full."""
        if not self._room:
            raise HTTPException(503, "The server is busy: try again soon.", {"Retry-After": "5"})
        self._room -= 1
        try:
            return await to_thread.run_sync(partial(work, *args, **kwargs), limiter=self._threads)
        finally:
            self._room += 1
