"""Stems or classifies the rows of files, into one output."""

from typing import TYPE_CHECKING, Unpack

from jidhr.batch.running import RunOptions, Summary, run_step
from jidhr.batch.steps import Classifying, Stemming
from jidhr.formats import Source
from jidhr.formats.outputs import format_of
from jidhr.formats.streams import Sources

if TYPE_CHECKING:
    from jidhr.classification import Classifier, Model
    from jidhr.stemmers import Stemmer


def stem_files(
    stemmer: "Stemmer",
    sources: Sources,
    output: Source,
    *,
    format: str | None = None,
    **options: Unpack[RunOptions],
) -> Summary:
    """Write each row of `sources` with a column `terms` added, or to a .txt file the terms alone.

    `output` is a path or an open binary file, whose name tells the format unless `format` does.
    The work runs on `jobs` cores (all by default), or on the Dask cluster at `scheduler`.
    `on_rows` is called with the number of rows in each block that is done. The other options are
    those of `read`.
    """
    format = format_of(output, format)
    table_format = None if format == "txt" else format
    return run_step(Stemming(stemmer), sources, output, format=table_format, **options)


def classify_files(
    model: "Model | Classifier",
    sources: Sources,
    output: Source,
    *,
    top: int = 1,
    min_probability: float = 0.0,
    explain: bool = False,
    format: str | None = None,
    **options: Unpack[RunOptions],
) -> Summary:
    """Write each row of `sources` with the columns `predicted` and `probability` added.

    `top` adds the next likeliest labels, and `explain` the words that decided. A label that is less
    likely than `min_probability` is left empty. Titles are read if the model was trained with them.
    The other arguments are those of `stem_files`.
    """
    step = Classifying(getattr(model, "model_", model), top, min_probability, explain)
    format, with_title = format_of(output, format), step.model.uses_title
    return run_step(step, sources, output, format=format, with_title=with_title, **options)
