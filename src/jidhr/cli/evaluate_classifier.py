"""jidhr evaluate classifier"""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jidhr.cli import options
from jidhr.cli.console import AsJson, say, write_json_lines, write_lines
from jidhr.cli.progress import progress
from jidhr.cli.recipe_options import (
    STEMMERS,
    Learner,
    NoTitle,
    Separator,
    Test,
    chosen_stemmers,
    labelled_reading,
    stop_word_setting,
)
from jidhr.errors import InputError

if TYPE_CHECKING:
    from jidhr.classification.evaluation.sweep import Evaluation


def run(
    data: options.Data,
    test: Test = None,
    split: Annotated[
        float | None, typer.Option(metavar="SHARE", help="Test on this share: a third by default.")
    ] = None,
    folds: Annotated[int | None, typer.Option(metavar="K", help="Cross-validate.")] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Decides the split or the folds.")] = 0,
    stemmer: Annotated[
        list[str] | None, typer.Option(metavar="NAME,...", help=f"Try each of: {STEMMERS}")
    ] = None,
    select: Annotated[
        list[str] | None,
        typer.Option(metavar="K,...", help="Try keeping each number of features by χ², or all."),
    ] = None,
    learner: Learner = "svm",
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write a page with tables and plots.")
    ] = None,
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
    """Measure precision, recall and F on documents that the classifier was not trained on."""
    from jidhr.classification import evaluate_classifier
    from jidhr.formats import atomic_write, read
    from jidhr.reports.classifier import classifier_report
    from jidhr.reports.plots import require_plots

    if report:
        require_plots()
    reading = labelled_reading(label, no_title, reading)
    inputs = [*data, *(test or ()), *filter(None, (roots, stop_words))]
    with atomic_write(report, inputs=inputs) if report else nullcontext() as page:
        with progress("Models fitted") as advance:
            evaluation = evaluate_classifier(
                read(data, **reading),
                test=read(test, **reading) if test else None,
                split=split,
                folds=folds,
                stemmers=chosen_stemmers(_items(stemmer or ["blend"]), roots),
                selects=[_count(item) for item in _items(select or ["all"])],
                learner=learner,
                stop_words=stop_word_setting(stop_words, keep_stop_words),
                separator=separator,
                seed=seed,
                on_progress=advance,
            )
        if page:
            page.write(classifier_report(evaluation).encode())
    for warning in evaluation.warnings:
        say(warning)
    if as_json:
        write_json_lines(map(asdict, evaluation.runs))
    else:
        write_lines(_lines(evaluation))


def _items(values: list[str]) -> list[str]:
    """Return the distinct items of an option that was repeated, or given with commas."""
    return list(dict.fromkeys(",".join(values).replace(",", " ").split()))


def _count(item: str) -> int | None:
    if item != "all" and not item.isdecimal():
        raise InputError(f"--select takes numbers or 'all', but got {item!r}.")
    return None if item == "all" else int(item)


def _lines(evaluation: "Evaluation") -> Iterator[str]:
    if len(evaluation.runs) > 1:
        yield "stemmer     terms   kept  accuracy  macro F  weighted F"
        for each in evaluation.runs:
            scores = each.metrics
            yield (
                f"{each.stemmer:8}{each.terms:9,}{each.select or 'all':>7}"
                f"{scores.accuracy:10.1%}{scores.macro.f:9.1%}{scores.weighted.f:12.1%}"
            )
        yield "\nThe run with the highest macro F:"
    best, metrics = evaluation.best, evaluation.best.metrics
    kept = best.select or "all"
    yield f"{best.stemmer}, {kept} features, {evaluation.learner}; {evaluation.method}"
    # The label comes last, or a terminal would turn the numbers after an Arabic one around.
    yield "\nprecision  recall       F    texts  class"
    averages = [("macro average", metrics.macro), ("weighted average", metrics.weighted)]
    averages += [("micro average", metrics.micro)] * metrics.is_multilabel
    for name, row in [*metrics.labels.items(), *averages]:
        yield f"{row.precision:9.1%}{row.recall:8.1%}{row.f:8.1%}{row.texts:9,}  {name}"
    name = "exactly right" if metrics.is_multilabel else "accuracy"
    yield f"\n{name} {metrics.accuracy:.1%}, calibration error {metrics.calibration_error:.3f}"
