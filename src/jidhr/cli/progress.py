"""Shows how long work is going, on a terminal only."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")

_QUIET_SECONDS = 0.5


@contextmanager
def progress(
    description: str, total: int | None = None, *, shown: bool = True
) -> Iterator[Callable[[int], None]]:
    """Give a function that counts items as done. A bar appears if the work is not quick."""
    if not (shown and sys.stderr.isatty()):
        yield lambda _: None
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    count = "{task.completed:,}" + ("" if total is None else f" of {total:,}")
    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn(count),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task, started = bar.add_task(description, total=total), time.monotonic()

    def advance(done: int) -> None:
        bar.advance(task, done)
        if time.monotonic() - started > _QUIET_SECONDS:
            bar.start()

    try:
        yield advance
    finally:
        bar.live.stop()


def track(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """Yield `items`, and show how many have gone by."""
    with progress(description, total) as advance:
        for item in items:
            yield item
            advance(1)
