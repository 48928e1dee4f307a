"""Keeps kinds of work apart, so that a slow one holds up no other."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import ParamSpec, TypeVar

from anyio import CapacityLimiter, to_thread
from starlette.exceptions import HTTPException

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

_SHORT = 1_000  # characters


class Lane:
    """A few threads, and a queue of bounded length for them."""

    def __init__(self, *, threads: int, queue: int) -> None:
        self._threads = CapacityLimiter(threads)
        self._room = threads + queue
        self._loaded: set[Hashable] = set()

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

    async def run_on(self, texts: list[str], kind: Hashable, work: Callable[[], Answer]) -> Answer:
        """Like `run`, but do one short text here, which is quicker than waking a thread.

        The first work of each `kind` still gets a thread, since it may load or compile code.
        """
        if len(texts) != 1 or not 0 < len(texts[0]) <= _SHORT:
            return await self.run(work)
        answer = work() if kind in self._loaded else await self.run(work)
        self._loaded.add(kind)
        return answer
