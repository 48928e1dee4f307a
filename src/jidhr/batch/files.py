"""Streams the rows of files through a stemmer or a classifier, into one output."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from jidhr.batch.cores import map_on_cores
from jidhr.batch.plan import Done, Reading, Step, Task, make_plan
from jidhr.batch.steps import Classifying, Stemming
from jidhr.errors import import_extra
from jidhr.formats import Source, Table
from jidhr.formats.documents import text_columns, text_names
from jidhr.formats.outputs import Piece, format_of, open_output
from jidhr.formats.streams import Sources, list_sources, path_of

if TYPE_CHECKING:
    from jidhr.classification import Classifier, Model
    from jidhr.stemmers import Stemmer


@dataclass
class Summary:
    """How many rows were written, and how many of them had no text."""

    rows: int = 0
    without_text: int = 0


def _survey(sources: list[Source], reading: Reading, stack: ExitStack) -> list[Table]:
    """Check every input before any work is done.

    The first stays open, as do those that can be read only once. The others keep no blocks.
    """
    tables: list[Table] = []
    for source in sources:
        path = path_of(source)
        if tables and path and (path.is_file() or path.is_dir()):
            with reading.open(source) as table:
                tables.append(replace(table, blocks=()))
        else:
            tables.append(stack.enter_context(reading.open(source)))
        text_columns(tables[-1], reading.text)
    return tables


def _tasks(sources: list[Source], tables: list[Table], reading: Reading) -> Iterator[Task]:
    for source, surveyed in zip(sources, tables, strict=True):
        if surveyed.blocks:
            yield from reading.tasks(surveyed)
        elif surveyed.columns:
            with reading.open(source) as table:
                yield from reading.tasks(table)


def _run(
    step: Step,
    sources: Sources,
    output: Source,
    format: str | None,
    reading: Reading,
    jobs: int | None,
    scheduler: str | None,
    on_rows: Callable[[int], None] | None,
) -> Summary:
    def pieces() -> Iterator[Piece]:
        for done in finished:
            summary.rows += done.rows
            summary.without_text += done.without_text
            if on_rows:
                on_rows(done.rows)
            yield done.piece

    inputs, summary = list_sources(sources), Summary()
    finished: Generator[Done, None, None]
    with open_output(output, inputs=inputs) as stream, ExitStack() as stack:
        tables = _survey(inputs, reading, stack)
        plan = make_plan(step, tables, format)
        if scheduler is None:
            finished = map_on_cores(plan, _tasks(inputs, tables, reading), jobs)
        else:
            import_extra("distributed", extra="dask")
            from jidhr.batch.machines import map_on_machines

            finished = map_on_machines(plan, inputs, reading, output, scheduler)
        with closing(finished):
            if plan.layout:
                plan.layout.write(stream, pieces())
            else:
                stream.writelines(pieces())
    return summary


def stem_files(
    stemmer: "Stemmer",
    sources: Sources,
    output: Source,
    *,
    format: str | None = None,
    text: str | Sequence[str] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_rows: Callable[[int], None] | None = None,
) -> Summary:
    """Write each row of `sources` with a column `terms` added, or to a .txt file the terms alone.

    `output` is a path or an open binary file, whose name tells the format unless `format` does.
    The work runs on `jobs` cores (all by default), or on the Dask cluster at `scheduler`.
    `on_rows` is called with the number of rows in each block that is done.
    """
    format, reading = format_of(output, format), Reading(text_names(text), sheet, encoding)
    table_format = None if format == "txt" else format
    return _run(Stemming(stemmer), sources, output, table_format, reading, jobs, scheduler, on_rows)


def classify_files(
    model: "Model | Classifier",
    sources: Sources,
    output: Source,
    *,
    top: int = 1,
    min_probability: float = 0.0,
    explain: bool = False,
    format: str | None = None,
    text: str | Sequence[str] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_rows: Callable[[int], None] | None = None,
) -> Summary:
    """Write each row of `sources` with the columns `predicted` and `probability` added.

    `top` adds the next likeliest labels, and `explain` the words that decided. A label that is less
    likely than `min_probability` is left empty. The other arguments are those of `stem_files`.
    """
    step = Classifying(getattr(model, "model_", model), top, min_probability, explain)
    format, reading = format_of(output, format), Reading(text_names(text), sheet, encoding)
    return _run(step, sources, output, format, reading, jobs, scheduler, on_rows)
