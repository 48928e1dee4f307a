"""jidhr tag: each word's reading in its sentence."""

from pathlib import Path
from typing import Annotated

import typer

from jidhr.cli import options
from jidhr.cli.console import AsJson
from jidhr.cli.streaming import destination
from jidhr.errors import InputError

_OUTPUT = "Write a .conllu, .csv, .tsv, .xlsx, .json, .jsonl, .parquet or .txt file."


def run(
    data: options.OptionalData = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help=_OUTPUT)
    ] = None,
    as_json: AsJson = False,
    as_conllu: Annotated[bool, typer.Option("--conllu", help="Write CoNLL-U.")] = False,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    *,
    reading: options.Reading,
) -> None:
    """Give each word its lemma, root, part of speech, features and segments, in its sentence."""
    from jidhr.batch import tag_files

    if as_json and as_conllu:
        raise InputError("Give either --json or --conllu, not both.")
    if as_conllu and output and str(output) != "-" and ".conllu" not in output.suffixes:
        raise InputError(f"--conllu cannot be written to {output}: name a .conllu file.")
    with destination(output, as_json, scheduler, "Tagging", []) as where:
        if as_conllu:
            where["format"] = "conllu"
        tag_files(data or ["-"], jobs=jobs, **reading, **where)
