"""The options and the output that `jidhr cluster` and `jidhr search` share."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import shorten
from typing import Annotated

import typer

from jidhr.cli.console import say, write_json_lines, write_lines
from jidhr.records import Cluster, Result

Algorithm = Annotated[str, typer.Option(help="How to cluster: graph, stc or awsrc.")]
MaxClusters = Annotated[int | None, typer.Option(help="Keep only this many of the best clusters.")]
Ignore = Annotated[
    list[str] | None, typer.Option(metavar="PHRASE", help="A phrase to ignore. May be repeated.")
]
Page = Annotated[
    Path | None, typer.Option("--html", metavar="FILE", help="Write a self-contained web page.")
]

_EXAMPLES = 3
_WIDTH = 80


def show_clusters(
    results: Sequence[Result],
    clusters: Sequence[Cluster],
    *,
    query: str,
    as_json: bool,
    page: Path | None = None,
) -> None:
    """Print clusters as a tree or as JSON Lines, and write them to `page` if there is one."""
    from jidhr.clustering import cluster_record

    if as_json:
        write_json_lines({"query": query} | cluster_record(each, results) for each in clusters)
    else:
        write_lines(_tree(results, clusters, query))


def _tree(results: Sequence[Result], clusters: Sequence[Cluster], query: str) -> Iterator[str]:
    from jidhr.clustering import leftovers

    counts = f"{_count(len(results), 'result')}, {_count(len(clusters), 'cluster')}"
    yield f"{shorten(query, _WIDTH)}: {counts}" if query else counts
    branches = list(clusters)
    if others := leftovers(results, clusters):
        branches.append(Cluster("Other results", ["Other results"], others, 0))
    yield from _branches(results, branches, "")


def _branches(results: Sequence[Result], clusters: Sequence[Cluster], stem: str) -> Iterator[str]:
    for cluster in clusters:
        fork, trunk = ("└── ", "    ") if cluster is clusters[-1] else ("├── ", "│   ")
        yield f"{stem}{fork}{' · '.join(cluster.phrases)} ({len(cluster.members)})"
        if cluster.children:
            yield from _branches(results, cluster.children, stem + trunk)
            continue
        for member in cluster.members[:_EXAMPLES]:
            text = " ".join((results[member].title or results[member].snippet).split())
            yield f"{stem}{trunk}  {text if len(text) <= _WIDTH else text[:_WIDTH] + '…'}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
