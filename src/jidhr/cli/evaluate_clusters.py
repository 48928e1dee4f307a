"""jidhr evaluate clusters"""

from typing import Annotated, Any

import typer

from jidhr.cli.cluster_output import Algorithm, Ignore, MaxClusters, Overlap, Top
from jidhr.cli.console import AsJson, write_json_lines, write_lines
from jidhr.cli.options import Reading, StemmerName
from jidhr.cli.progress import track


def run(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Results that carry their true topics."),
    ],
    topic: Annotated[str, typer.Option(metavar="COLUMN", help="The topic's column.")] = "topic",
    query: Annotated[
        str, typer.Option(metavar="Q", help="What was searched for, if the file does not say.")
    ] = "",
    algorithm: Algorithm = "graph",
    max_clusters: MaxClusters = None,
    ignore: Ignore = None,
    top: Top = None,
    overlap: Overlap = None,
    stemmer: StemmerName = None,
    as_json: AsJson = False,
    *,
    reading: Reading,
) -> None:
    """Cluster results whose topics are known, and score the clusters against them."""
    from jidhr.clustering import evaluate
    from jidhr.formats import read_results

    reports = []
    for file in files:
        searches = read_results(file, **reading)
        pairs = ((search.query or query, search.results) for search in searches)
        figures = evaluate(
            track(pairs, "Clustering", len(searches)),
            topic=topic,
            algorithm=algorithm,
            max_clusters=max_clusters,
            ignore=ignore or (),
            top=top,
            overlap=overlap,
            stemmer=stemmer,
        )
        reports.append({"file": file, "algorithm": algorithm} | figures)
    if as_json:
        write_json_lines(reports)
    else:
        write_lines(["queries    ARI  pair F1  coverage  clusters  file", *map(_row, reports)])


def _row(report: dict[str, Any]) -> str:
    layout = "{queries:7}  {ari:5.3f}  {pair_f1:7.3f}  {coverage:8.1%}  {clusters:8.1f}  {file}"
    return layout.format_map(report)
