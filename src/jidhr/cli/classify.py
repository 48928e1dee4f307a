"""jidhr classify: label each row with a trained model."""

from pathlib import Path
from typing import Annotated

import typer

from jidhr.cli import options
from jidhr.cli.console import AsJson
from jidhr.cli.streaming import destination


def run(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="A model from jidhr train.")],
    data: options.OptionalData = None,
    top: Annotated[int, typer.Option(min=1, metavar="K", help="Give the K likeliest labels.")] = 1,
    min_probability: Annotated[
        float, typer.Option(min=0, max=1, metavar="P", help="Leave less likely labels empty.")
    ] = 0.0,
    explain: Annotated[bool, typer.Option("--explain", help="Add the words that decided.")] = False,
    output: options.Output = None,
    as_json: AsJson = False,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    *,
    reading: options.Reading,
) -> None:
    """Label documents: each row, with the columns predicted and probability added."""
    from jidhr.batch import classify_files
    from jidhr.classification import Model

    with destination(output, as_json, scheduler, "Classifying", [model]) as where:
        classify_files(
            Model.load(model),
            data or ["-"],
            top=top,
            min_probability=min_probability,
            explain=explain,
            jobs=jobs,
            **reading,
            **where,
        )
