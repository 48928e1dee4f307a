"""The options and the output that `jidhr cluster`, `search` and `topics` share."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from jidhr.cli.console import say, write_json_lines, write_lines
from jidhr.records import Cluster, Result

Algorithm = Annotated[str, typer.Option(metavar="NAME", help="graph, stc or awsrc.")]
MaxClusters = Annotated[int | None, typer.Option(metavar="N", help="Keep the N best clusters.")]
Top = Annotated[
    int | None, typer.Option(metavar="K", help="For stc and awsrc: keep K base clusters, not 50.")
]
Overlap = Annotated[
    float | None,
    typer.Option(metavar="SHARE", help="For stc and awsrc: the overlap that joins two, not 0.6."),
]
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
    inputs: Sequence[str] = (),
) -> None:
    """Print clusters as a tree or JSON Lines, or write a `page`, which may be none of `inputs`."""
    from jidhr.clustering import cluster_record

    if page:
        from jidhr.formats import atomic_write
        from jidhr.reports.clusters import clusters_page

        with atomic_write(page, inputs=inputs) as stream:
            stream.write(clusters_page(results, clusters, query).encode())
        say(f"Wrote {counted(len(clusters), 'cluster')} to {page}.")
    if as_json:
        write_json_lines({"query": query} | cluster_record(each, results) for each in clusters)
    elif not page:
        write_lines(_tree(results, clusters, query))


def _tree(results: Sequence[Result], clusters: Sequence[Cluster], query: str) -> Iterator[str]:
    from jidhr.clustering import leftovers

    counts = f"{counted(len(results), 'result')}, {counted(len(clusters), 'cluster')}"
    yield f"{cut(query)}: {counts}" if query else counts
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
            yield f"{stem}{trunk}  {cut(results[member].title or results[member].snippet)}"


def cut(text: str) -> str:
    """Return the start of a text, on one line."""
    line = " ".join(text.split())
    return line if len(line) <= _WIDTH else line[:_WIDTH].rsplit(" ", 1)[0] + " …"


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, in the singular or the plural."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
