"""jidhr train"""

from pathlib import Path
from typing import Annotated

import typer

from jidhr.cli import options
from jidhr.cli.console import AsJson, say, write_json_lines, write_lines
from jidhr.cli.progress import track
from jidhr.cli.recipe_options import (
    Features,
    Learner,
    NoTitle,
    Select,
    Separator,
    chosen_stemmers,
    labelled_reading,
    stop_word_setting,
)
from jidhr.errors import InputError


def run(
    data: options.Data,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="MODEL", help="The model file.")
    ],
    stemmer: Features = "blend",
    select: Select = None,
    learner: Learner = "svm",
    rules: Annotated[bool, typer.Option("--rules", help="Print a c45 tree as rules.")] = False,
    roots: options.Roots = None,
    stop_words: options.StopWords = None,
    keep_stop_words: options.KeepStopWords = False,
    label: options.Label = None,
    separator: Separator = None,
    no_title: NoTitle = False,
    as_json: AsJson = False,
    *,
    reading: options.Reading,
) -> None:
    """Learn categories from labelled documents, save the model, and print each one's top words."""
    from jidhr.classification import Classifier
    from jidhr.formats import atomic_write, read

    if rules and learner != "c45":
        raise InputError("--rules needs --learner c45.")
    classifier = Classifier(
        chosen_stemmers([stemmer], roots)[0],
        stop_words=stop_word_setting(stop_words, keep_stop_words),
        select=select,
        learner=learner,
    )
    documents = read(data, **labelled_reading(label, no_title, reading))
    with atomic_write(output, inputs=[*data, *filter(None, (roots, stop_words))]) as stream:
        classifier.fit_documents(track(documents, "Training"), separator=separator).save(stream)

    counts, top_words = classifier.counts_, classifier.top_words()
    kind = "labels, several a text," if classifier.model_.is_multilabel else "classes"
    say(f"Learned {len(top_words):,} {kind} from {counts.used:,} documents, and saved {output}.")
    if rules and as_json:
        write_json_lines({"rule": rule} for rule in classifier.rules())
    elif rules:
        write_lines(classifier.rules())
    elif as_json:
        write_json_lines({"label": name, "top_words": words} for name, words in top_words.items())
    else:
        write_lines(f"{name}\t{' '.join(words)}" for name, words in top_words.items())
