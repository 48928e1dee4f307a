"""jidhr search"""

from pathlib import Path
from typing import Annotated

import typer

from jidhr.cli.cluster_output import Algorithm, Ignore, MaxClusters, Page, show_clusters
from jidhr.cli.console import AsJson, say


def run(
    words: Annotated[
        list[str], typer.Argument(metavar="QUERY...", help="Words, and phrases in quotation marks.")
    ],
    source: Annotated[
        str,
        typer.Option(
            metavar="S",
            help="sample, an index's folder, wikipedia, brave, mediawiki:URL, searxng:URL or "
            "opensearch:URL.",
        ),
    ] = "sample",
    limit: Annotated[int, typer.Option(metavar="N", help="Fetch at most N results.")] = 100,
    roots: Annotated[
        bool, typer.Option("--roots", help="In an index, find other words of the same roots too.")
    ] = False,
    any_language: Annotated[
        bool, typer.Option("--any-language", help="Keep web results that are not Arabic.")
    ] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE.xml", help="Save the results and clusters as XML.")
    ] = None,
    algorithm: Algorithm = "graph",
    max_clusters: MaxClusters = None,
    ignore: Ignore = None,
    page: Page = None,
    as_json: AsJson = False,
) -> None:
    """Search, and group the results under readable labels."""
    from jidhr.clustering import cluster
    from jidhr.formats import write_results_xml
    from jidhr.sources import search

    query = " ".join(words)
    results = search(query, source, limit, roots=roots, any_language=any_language)
    for warning in results.warnings:
        say(f"jidhr: {warning}")
    clusters = cluster(
        results, query, algorithm=algorithm, max_clusters=max_clusters, ignore=ignore or ()
    )
    if save:
        write_results_xml(save, results, query=query, clusters=clusters)
    show_clusters(results, clusters, query=query, as_json=as_json, page=page)
