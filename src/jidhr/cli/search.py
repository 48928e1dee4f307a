"""jidhr search"""

import re
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from jidhr.cli.cluster_output import Algorithm, Ignore, MaxClusters, Page, show_clusters
from jidhr.cli.console import AsJson, say, write_json_lines, write_lines
from jidhr.cli.options import Reading
from jidhr.errors import InputError
from jidhr.records import Results

_ARCHIVE = "Filtering, sorting and paging"
_FACET_VALUES = 20
_OPTION = re.compile("--|-[a-zA-Z]$")  # Any other word after a minus is excluded.


def _archive(name: str, metavar: str, help: str) -> typer.models.OptionInfo:
    return typer.Option(name, metavar=metavar, help=help, rich_help_panel=_ARCHIVE)  # type: ignore[no-any-return]


def run(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="QUERY...", help='Words, "phrases", +demanded, -excluded and OR.'),
    ] = None,
    source: Annotated[
        str,
        typer.Option(
            metavar="S",
            help="sample, an index, a table, a folder of texts, wikipedia, brave, mediawiki:URL, "
            "searxng:URL or opensearch:URL.",
        ),
    ] = "sample",
    limit: Annotated[int, typer.Option(metavar="N", help="Fetch at most N results.")] = 100,
    offset: Annotated[int, _archive("--offset", "N", "Skip the first N results.")] = 0,
    where: Annotated[
        list[str] | None,
        _archive("--where", "COLUMN=VALUE", "Keep these. A range is FROM..TO. May be repeated."),
    ] = None,
    sort: Annotated[
        str | None, _archive("--sort", "COLUMN", "Sort by this, or by -COLUMN to descend.")
    ] = None,
    facets: Annotated[
        list[str] | None,
        _archive("--facet", "COLUMN", "Count all the matches by this. May be repeated."),
    ] = None,
    get: Annotated[
        str | None, _archive("--get", "ID", "Print one whole document, in place of a search.")
    ] = None,
    roots: Annotated[
        bool, typer.Option("--roots", help="In an index, find other words of the same roots too.")
    ] = False,
    any_language: Annotated[
        bool, typer.Option("--any-language", help="Keep web results that are not Arabic.")
    ] = False,
    no_clusters: Annotated[
        bool, typer.Option("--no-clusters", help="Print a plain ranked list.")
    ] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE.xml", help="Save the results and clusters as XML.")
    ] = None,
    algorithm: Algorithm = "graph",
    max_clusters: MaxClusters = None,
    ignore: Ignore = None,
    page: Page = None,
    as_json: AsJson = False,
    *,
    reading: Reading,
) -> None:
    """Search, and group the results under readable labels."""
    from jidhr.sources import get_document, open_source, parse_where, search
    from jidhr.sources.query import wanted_text

    if mistyped := [word for word in words or () if _OPTION.match(word)]:
        raise typer.BadParameter(f"No such option: {mistyped[0]}")
    if no_clusters and page:
        raise InputError("--html shows clusters, so it cannot go with --no-clusters.")
    query, filters = " ".join(words or ()), parse_where(where or ())
    opened = open_source(source, **reading)
    if get is not None:
        if not (document := get_document(opened, get)):
            raise InputError(f"There is no document with the id '{get:.60}'.")
        if as_json:
            write_json_lines([asdict(document)])
        else:
            cells = [f"{name}: {value}" for name, value in document.fields.items()]
            write_lines(filter(None, [document.title, document.url, *cells, document.text]))
        return
    results = search(
        query, opened, limit, offset=offset, where=filters, sort=sort, facets=facets,
        roots=roots, any_language=any_language,
    )  # fmt: skip
    for remark in _remarks(results, offset):
        say(remark)
    if (save or page) and (notice := getattr(opened, "storage_notice", "")):
        say(f"jidhr: {notice}")
    clusters = []
    if not no_clusters:
        from jidhr.clustering import cluster

        options = {"algorithm": algorithm, "max_clusters": max_clusters, "ignore": ignore or ()}
        clusters = cluster(results, wanted_text(query), **options)  # type: ignore[arg-type]
    if save:
        from jidhr.formats import write_results_xml
        from jidhr.formats.atomic import refuse_inputs

        refuse_inputs(save, [source])
        write_results_xml(save, results, query=query, clusters=clusters)
    if not no_clusters:
        show_clusters(results, clusters, query=query, as_json=as_json, page=page, inputs=[source])
    elif as_json:
        write_json_lines(map(asdict, results))
    else:
        shown = [*filters, *filter(None, [sort and sort.removeprefix("-")]), *(facets or ())]
        write_lines(_listing(results, offset, shown))
    if results.facets and as_json:
        write_json_lines([{"total": results.total, "facets": results.facets}])
    elif results.facets:
        write_lines(_counts(results))


def _remarks(results: Results, offset: int) -> Iterator[str]:
    yield from (f"jidhr: {warning}" for warning in results.warnings)
    if results and results.total and results.total > len(results):
        yield f"Results {offset + 1:,} to {offset + len(results):,} of {results.total:,}."
    elif not results:
        yield f"There are only {results.total:,} results." if results.total else "Nothing matches."
    if results.suggestion:
        yield f"Did you mean: {results.suggestion}"


def _listing(results: Results, offset: int, columns: list[str]) -> Iterator[str]:
    """Give each result a line, with the cells that it was filtered, sorted or counted by."""
    from jidhr.formats.columns import named

    for rank, result in enumerate(results, offset + 1):
        names = dict.fromkeys(name for each in columns for name in named([*result.fields], each))
        cells = [f"{name}: {result.fields[name]}" for name in names if result.fields[name]]
        heading = [result.title, f"[{result.id}]" * bool(result.id), *cells, result.url]
        yield f"{rank}. {'  '.join(' '.join(each.split()) for each in heading if each)}"
        if result.snippet:
            yield f"   {result.snippet}"


def _counts(results: Results) -> Iterator[str]:
    for column, counts in results.facets.items():
        yield from ("", f"{column}:")
        for value, count in list(counts.items())[:_FACET_VALUES]:
            yield f"{count:>9,}  {value}"
        if len(counts) > _FACET_VALUES:
            yield f"and {len(counts) - _FACET_VALUES:,} more values, which --json gives"
