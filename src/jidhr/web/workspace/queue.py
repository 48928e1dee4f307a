"""Runs the workspace's long work in the background, and remembers how it ended."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from jidhr.errors import InputError, JidhrError, StorageError
from jidhr.web.jobs import Job
from jidhr.web.replies import Failure, MissingError, failure_of

_AT_ONCE = 2
_MOST_REMEMBERED = 100
_log = logging.getLogger(__name__)


@dataclass
class Task:
    """Work of some `kind` on a collection. It ends with a page to `show`, or a `failure`.

    `choices` are those of the form that started it, to offer again after a failure.
    """

    kind: str
    collection: str
    choices: dict[str, list[str]] = field(default_factory=dict)
    job: Job = field(default_factory=Job)
    show: str = ""
    failure: Failure | None = None
    ended: threading.Event = field(default_factory=threading.Event)


class Queue:
    """One task at a time works on a collection, so none sees it change."""

    def __init__(self) -> None:
        self._tasks: dict[str, Task] = {}
        self._turns = threading.Semaphore(_AT_ONCE)

    def start(self, kind: str, collection: str, work: Callable[[Job], str]) -> Task:
        """Begin `work`, which returns the path of its result's page. Call it on the event loop."""
        if self.working_on(collection):
            message = "Other work on this collection is under way: wait for it, or cancel it."
            raise InputError(message, code="collection_busy")
        task = Task(kind, collection)
        ended = [id for id, each in self._tasks.items() if each.ended.is_set()]
        kept = {id: each for id, each in self._tasks.items() if id not in ended[:-_MOST_REMEMBERED]}
        self._tasks = kept | {task.job.id: task}
        threading.Thread(target=self._run, args=(task, work), daemon=True).start()
        return task

    def task(self, id: str) -> Task:
        """Return the task whose job has this id."""
        with suppress(KeyError):
            return self._tasks[id]
        raise MissingError("That work ended with the last run of the server.", code="no_task")

    def working_on(self, collection: str) -> Task | None:
        """Return the task that is waiting or at work on a collection."""
        own = (task for task in self._tasks.values() if task.collection == collection)
        return next((t for t in own if not (t.ended.is_set() or t.job.is_cancelled)), None)

    def cancel_work_on(self, collection: str) -> None:
        """Stop the task of a collection, and give it a moment to clear up."""
        if task := self.working_on(collection):
            task.job.cancel()
            task.ended.wait(2)

    def _run(self, task: Task, work: Callable[[Job], str]) -> None:
        try:
            with self._turns:
                task.show = work(task.job)
        except JidhrError as error:
            task.failure = failure_of(error)
        except Exception as error:
            _log.exception("Work on a collection failed.")
            task.failure = failure_of(StorageError(repr(error)))
        finally:
            task.ended.set()
