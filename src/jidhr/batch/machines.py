"""Runs a plan on a Dask cluster. Each file is a task, which Dask schedules and retries."""

import logging
import pickle
import secrets
import shutil
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from pathlib import Path

from distributed import Client, KilledWorker, WorkerPlugin, get_worker
from distributed.comm import CommClosedError

from jidhr.batch.plan import Outcome, Plan, carry_out, tasks_of
from jidhr.errors import InputError, JidhrError, StorageError
from jidhr.formats import Source, atomic_write
from jidhr.formats.inputs import open_certain
from jidhr.formats.reading import Reading
from jidhr.formats.streams import name_of, path_of

_CONNECT_SECONDS = 10


class _Installed(WorkerPlugin):  # type: ignore[misc]
    """Carries the plan, model and all, once to each worker, also to one that joins later."""

    def __init__(self, plan: Plan, reading: Reading) -> None:
        self.plan, self.reading = plan, reading


def _process(plugin: str, number: int, source: Path, part: Path) -> Path:
    if not source.exists() or not part.parent.is_dir():
        raise StorageError(
            f"A worker cannot see {source} or {part.parent.parent}: every machine needs the inputs "
            "and the output's folder at the same paths."
        )
    installed = get_worker().plugins[plugin]
    with open_certain(source, installed.reading) as table, atomic_write(part) as stream:
        for task in tasks_of(table, number, installed.reading):
            pickle.dump(carry_out(installed.plan, task), stream)
    return part


def _read_part(part: Path) -> Iterator[Outcome]:
    with part.open("rb") as stream:
        while stream.peek(1):
            yield pickle.load(stream)
    part.unlink()


def _shared_path(source: Source) -> Path:
    if (path := path_of(source)) is None:
        raise InputError(f"A cluster's workers need named files, and cannot use {name_of(source)}.")
    return path.absolute()


def _connect(scheduler: str) -> Client:
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {scheduler}.") from error
    if not client.nthreads():
        logging.getLogger("jidhr").warning("Waiting for a worker to join %s.", scheduler)
    return client


def map_on_machines(
    plan: Plan, sources: list[Source], reading: Reading, output: Source, scheduler: str
) -> Generator[Outcome, None, None]:
    """Yield the finished blocks in order. Workers leave them in a hidden folder beside `output`."""
    paths, name = list(map(_shared_path, sources)), f"jidhr-{secrets.token_hex(6)}"
    folder = _shared_path(output).with_name(f".{name}")
    with ExitStack() as stack:
        folder.mkdir()
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        client = stack.enter_context(_connect(scheduler))
        try:
            client.register_plugin(_Installed(plan, reading), name=name)
            futures = [
                client.submit(_process, name, number, path, folder / str(number), priority=-number)
                for number, path in enumerate(paths)
            ]
            for future in futures:
                yield from _read_part(future.result())
        except ImportError as error:
            raise JidhrError(f"Each machine of the cluster needs jidhr: {error}") from error
        except (KilledWorker, CancelledError, CommClosedError) as error:
            raise JidhrError(f"The cluster at {scheduler} failed: {error}") from error
        finally:
            with suppress(Exception):  # The cluster may be gone, and the first error says so.
                client.unregister_worker_plugin(name)
