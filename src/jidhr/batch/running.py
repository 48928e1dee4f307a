"""Streams the rows of files through a plan, into one output."""

from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from typing import Unpack

from jidhr.batch.cores import map_on_cores
from jidhr.batch.plan import AddingColumns, Outcome, Plan, Step, Task, carry_out, prepare, tasks_of
from jidhr.errors import import_extra
from jidhr.formats import ReadingOptions, Receipt, Source, Table
from jidhr.formats.inputs import open_certain
from jidhr.formats.outputs import Piece, open_output
from jidhr.formats.reading import Reading
from jidhr.formats.streams import Sources, list_sources, path_of


@dataclass
class Summary:
    """How many rows were written, and how many of them had no text."""

    rows: int = 0
    without_text: int = 0


class RunOptions(ReadingOptions, total=False):
    """The options of `read`, and those of `run_plan`."""

    jobs: int | None
    scheduler: str | None
    on_rows: Callable[[int], None] | None


def _survey(
    sources: list[Source], reading: Reading, stack: ExitStack
) -> tuple[list[Table], list[Receipt]]:
    """Check every input before any work is done.

    The first stays open, as do those that can be read only once. The others keep no blocks.
    """
    tables: list[Table] = []
    receipts = []
    for source in sources:
        path = path_of(source)
        if tables and path and (path.is_file() or path.is_dir()):
            with open_certain(source, reading) as opened:
                table, chosen = prepare(opened, reading)
                table = replace(table, blocks=())
        else:
            table, chosen = prepare(stack.enter_context(open_certain(source, reading)), reading)
        tables.append(table)
        receipts.append(table.receipt(chosen, is_repeat=False))
    return tables, receipts


def _tasks(sources: list[Source], tables: list[Table], reading: Reading) -> Iterator[Task]:
    for number, (source, surveyed) in enumerate(zip(sources, tables, strict=True)):
        if surveyed.blocks:
            yield from tasks_of(surveyed, number, reading)
        elif surveyed.columns:
            with open_certain(source, reading) as table:
                yield from tasks_of(table, number, reading)


def run_plan(
    make_plan: Callable[[list[Table]], Plan],
    sources: Sources,
    output: Source,
    *,
    with_title: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_rows: Callable[[int], None] | None = None,
    **options: Unpack[ReadingOptions],
) -> Summary:
    """Carry out the plan that is made for the inputs' tables.

    The work runs on `jobs` cores (all by default), or on the Dask cluster at `scheduler`.
    `on_rows` is called with the number of rows in each block that is done. `with_title` puts a
    row's title on a line before its text.
    """

    def pieces() -> Iterator[Piece]:
        for done, source, faults in finished:
            summary.rows += done.rows
            summary.without_text += done.without_text
            receipts[source].rows += done.rows
            receipts[source].unused += faults
            if on_rows:
                on_rows(done.rows)
            yield done.piece

    inputs, summary, reading = list_sources(sources), Summary(), Reading(**options)
    if not with_title and reading.title is None:
        reading = replace(reading, title=False)
    finished: Generator[Outcome, None, None]
    with open_output(output, inputs=inputs) as stream, ExitStack() as stack:
        tables, receipts = _survey(inputs, reading, stack)
        plan = make_plan(tables)
        if scheduler is None:
            finished = map_on_cores(partial(carry_out, plan), _tasks(inputs, tables, reading), jobs)
        else:
            import_extra("distributed", extra="dask")
            from jidhr.batch.machines import map_on_machines

            finished = map_on_machines(plan, inputs, reading, output, scheduler)
        with closing(finished):
            plan.write(stream, pieces())
    return summary


def run_step(
    step: Step,
    sources: Sources,
    output: Source,
    *,
    format: str | None,
    with_title: bool = False,
    **options: Unpack[RunOptions],
) -> Summary:
    """Write each row with a step's columns added, or without a `format` its values alone."""
    make_plan = partial(AddingColumns.to, step=step, format=format)
    return run_plan(make_plan, sources, output, with_title=with_title, **options)
