"""jidhr export"""

from pathlib import Path
from typing import Annotated

import typer

from jidhr.cli import options
from jidhr.cli.console import say
from jidhr.cli.progress import track
from jidhr.cli.recipe_options import (
    Features,
    NoTitle,
    Select,
    Separator,
    Test,
    chosen_stemmers,
    labelled_reading,
    stop_word_setting,
)


def run(
    data: options.Data,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE.arff", help="The file to write.")
    ],
    stemmer: Features = "stem",
    select: Select = None,
    test: Test = None,
    test_output: Annotated[
        Path | None, typer.Option(metavar="FILE.arff", help="Where the test documents go.")
    ] = None,
    roots: options.Roots = None,
    stop_words: options.StopWords = None,
    keep_stop_words: options.KeepStopWords = False,
    label: options.Label = None,
    separator: Separator = None,
    no_title: NoTitle = False,
    *,
    reading: options.Reading,
) -> None:
    """Write labelled documents as TF-IDF features in Weka's ARFF format."""
    from jidhr.classification import Vectorizer, export_arff
    from jidhr.formats import read

    vectorizer = Vectorizer(
        chosen_stemmers([stemmer], roots)[0],
        stop_words=stop_word_setting(stop_words, keep_stop_words),
        select=select,
    )
    reading = labelled_reading(label, no_title, reading)
    counts = export_arff(
        track(read(data, **reading), "Reading"),
        output,
        vectorizer,
        test=read(test, **reading) if test else None,
        test_path=test_output,
        separator=separator,
        inputs=[*data, *(test or ()), *filter(None, (roots, stop_words))],
    )
    say(f"Wrote {counts.used:,} documents with {len(vectorizer.columns_):,} features.")
