"""Streams the rows of files through a stemmer or a classifier, into one output."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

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


def _can_reopen(source: Source) -> bool:
    path = path_of(source)
    return path is not None and (path.is_file() or path.is_dir())


def _survey(
    sources: list[Source], reading: Reading, stack: ExitStack
) -> tuple[dict[str, Any], dict[int, Table]]:
    """Check every input before any work is done.

    Return all their columns, each with its type if all agree on it, and the tables that stay open.
    """
    types: dict[str, Any] = {}
    still_open = {}
    for number, source in enumerate(sources):
        with ExitStack() as briefly:
            stays_open = number == 0 or not _can_reopen(source)
            table = (stack if stays_open else briefly).enter_context(reading.open(source))
            text_columns(table, reading.text)
            if stays_open:
                still_open[number] = table
        for column in table.columns:
            kind = table.types.get(column)
            types[column] = kind if types.get(column, kind) == kind else None
    return types, still_open


def _tasks(sources: list[Source], reading: Reading, still_open: dict[int, Table]) -> Iterator[Task]:
    for number, source in enumerate(sources):
        if number in still_open:
            yield from reading.tasks(still_open.pop(number))
        else:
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
        types, still_open = _survey(inputs, reading, stack)
        plan = make_plan(step, types, format)
        if scheduler is None:
            finished = map_on_cores(plan, _tasks(inputs, reading, still_open), jobs)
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
