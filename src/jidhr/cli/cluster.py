"""jidhr cluster"""

from typing import Annotated

import typer

from jidhr.cli.cluster_output import (
    Algorithm,
    Ignore,
    MaxClusters,
    Overlap,
    Page,
    Top,
    show_clusters,
)
from jidhr.cli.console import AsJson
from jidhr.cli.options import (
    KeepStopWords,
    Reading,
    StemmerName,
    StopWords,
    chosen_stop_words,
)
from jidhr.errors import InputError


def run(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="Results as XML, JSON, JSON Lines or a table. - is standard input."
        ),
    ],
    query: Annotated[
        str | None,
        typer.Option(metavar="Q", help="What was searched for, or which of the file's queries."),
    ] = None,
    algorithm: Algorithm = "graph",
    max_clusters: MaxClusters = None,
    ignore: Ignore = None,
    stop_words: StopWords = None,
    keep_stop_words: KeepStopWords = False,
    top: Top = None,
    overlap: Overlap = None,
    stemmer: StemmerName = None,
    page: Page = None,
    as_json: AsJson = False,
    *,
    reading: Reading,
) -> None:
    """Group saved search results under readable labels."""
    from jidhr.clustering import cluster
    from jidhr.formats import read_results

    stop_list = chosen_stop_words(stop_words, keep_stop_words)
    searches = read_results(file, **reading)
    if query is not None and len(searches) > 1:
        known = ", ".join(search.query for search in searches[:5])
        if not (searches := [search for search in searches if search.query == query]):
            raise InputError(f"{file} has no query {query!r}. Its first are: {known}.")
    if page and len(searches) > 1:
        raise InputError(f"A page shows one query, and {file} has {len(searches)}: give --query.")
    for search in searches:
        asked = query or search.query
        clusters = cluster(
            search.results,
            asked,
            algorithm=algorithm,
            max_clusters=max_clusters,
            ignore=ignore or (),
            stop_words=stop_list,
            top=top,
            overlap=overlap,
            stemmer=stemmer,
        )
        show_clusters(
            search.results, clusters, query=asked, as_json=as_json, page=page, inputs=[file]
        )
