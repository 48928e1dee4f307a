"""`jidhr evaluate roots`: compares root extractors on a user's own list."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jidhr.cli.console import AsJson, say, write_json_lines, write_lines
from jidhr.cli.nearest import PairCost
from jidhr.cli.options import Encoding, Header, Roots, Sheet, chosen_roots
from jidhr.errors import InputError

if TYPE_CHECKING:
    from jidhr.stemmers.evaluation import RootEvaluation

_MISTAKES_SHOWN = 3


def run(
    gold: Annotated[
        str, typer.Argument(metavar="GOLD", help="A table with columns word, root and maybe count.")
    ],
    stemmers: Annotated[
        list[str] | None,
        typer.Option(
            "--stemmer", metavar="NAME", help="A method. Repeat it, or leave out for all."
        ),
    ] = None,
    roots: Roots = None,
    gold_roots: Annotated[
        bool, typer.Option("--gold-roots", help="Use GOLD's own roots as the list of roots.")
    ] = False,
    k: PairCost = None,
    errors: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write every mistake to a table.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Draw the accuracies.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a report with plots and mistakes.")
    ] = None,
    sheet: Sheet = None,
    header: Header = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Compare root extractors on your own list of words and roots."""
    from jidhr.formats import atomic_write, write_table
    from jidhr.reports.roots import accuracy_plot, roots_page
    from jidhr.stemmers import ROOT_METHODS
    from jidhr.stemmers.evaluation import MISTAKE_COLUMNS, evaluate_roots
    from jidhr.stemmers.gold import read_gold

    if roots and gold_roots:
        raise InputError("Give either --roots or --gold-roots, not both.")
    if plot and plot.suffix.lower() != ".png":
        raise InputError(f"The plot is a PNG picture, so {plot} must end in .png.")
    evaluation = evaluate_roots(
        read_gold(gold, sheet=sheet, header=header, encoding=encoding),
        stemmers or ROOT_METHODS,
        roots="gold" if gold_roots else chosen_roots(roots),
        k=k,
    )
    inputs = [gold, str(roots)] if roots else [gold]
    if errors:
        write_table(errors, MISTAKE_COLUMNS, evaluation.mistake_rows(), inputs=inputs)
    if plot:
        with atomic_write(plot, inputs=inputs) as file:
            file.write(accuracy_plot(evaluation).png)
    if html:
        with atomic_write(html, inputs=inputs) as file:
            file.write(roots_page(evaluation).encode())
    if as_json:
        write_json_lines(map(asdict, evaluation.scores))
    else:
        write_lines(_lines(evaluation))
    for warning in evaluation.warnings:
        say(warning)


def _lines(evaluation: "RootEvaluation") -> Iterator[str]:
    scores = evaluation.scores
    shares = evaluation.accuracy_columns() | {"no answer": [x.unanswered for x in scores]}
    yield "  ".join([f"{'method':8}", *shares, "words a second"])
    for row, score in enumerate(scores):
        cells = [f"{column[row]:{len(name)}.1%}" for name, column in shares.items()]
        yield "  ".join([f"{score.method:8}", *cells, f"{score.words_per_second:14,.0f}"])
    for score in scores:
        if score.mistakes:
            yield ""
            yield f"{score.method}: {len(score.mistakes):,} of {evaluation.words:,} wrong, such as"
        for mistake in score.mistakes[:_MISTAKES_SHOWN]:
            expected = ";".join(mistake.expected) or "-"
            yield f"  {mistake.word}  gave {mistake.given or '-'}  expected {expected}"
