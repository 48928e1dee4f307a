"""`jidhr nearest`: the bigram stemmer's table of nearest roots."""

from dataclasses import asdict
from typing import Annotated

import typer

from jidhr.cli.console import AsJson, write_json_lines, write_lines
from jidhr.cli.options import Roots, chosen_roots

PairCost = Annotated[
    float | None,
    typer.Option("--k", "-k", metavar="K", help="bigram's cost for an unshared pair, if not 100."),
]


def run(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORD...]", help="Without any, words come from standard input."),
    ] = None,
    roots: Roots = None,
    k: PairCost = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="Show N roots a word.")] = 5,
    as_json: AsJson = False,
) -> None:
    """List the roots nearest to each word by letter pairs: word, root, common pairs, distance."""
    from jidhr.formats import read_lines
    from jidhr.stemmers.bigram import nearest_roots

    words = words or [word for line in read_lines("-") for word in line.split()]
    tables = zip(words, nearest_roots(words, chosen_roots(roots), k=k, limit=limit), strict=True)
    if as_json:
        write_json_lines({"word": word, "roots": list(map(asdict, near))} for word, near in tables)
        return
    for word, near in tables:
        rows = [f"{row.root}\t{row.common}\t{row.distance:.15g}" for row in near]
        write_lines(f"{word}\t{row}" for row in rows or ["-\t0\t-"])
