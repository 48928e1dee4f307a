"""The search page, a result's whole document, and the results as a file."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response

from jidhr.clustering import ALGORITHMS, cluster
from jidhr.errors import InputError
from jidhr.records import Result, Results
from jidhr.sources import MAX_QUERY
from jidhr.sources.query import wanted_text
from jidhr.web import limits
from jidhr.web.offers import Offer
from jidhr.web.pages.filters import Settings, controls, filter_settings, where_of
from jidhr.web.pages.groups import ALL, PAGE_SIZE, Groups, Paging, arrange
from jidhr.web.pages.hits import highlighted, hits, site_of_url
from jidhr.web.pages.rendering import or_failure, render
from jidhr.web.replies import MissingError, TableFormat, table_download
from jidhr.web.site import Site, ThisSite, is_sample

_MOST_FACETS = 16
_LONGEST_CELL = 30_000  # characters; Excel holds 32,767 UTF-16 units

router = APIRouter()


@dataclass(frozen=True)
class Asked:
    """A search, as its address gives it. The first `limit` results are the ones grouped."""

    offer: Offer
    q: str
    algorithm: str
    limit: int
    roots: bool
    sort: str
    filters: Settings = field(default_factory=dict)

    @property
    def state(self) -> dict[str, Any]:
        """The parameters of its address."""
        return self.unfiltered | self.filters

    @property
    def unfiltered(self) -> dict[str, Any]:
        """The parameters of the same search without its filters."""
        return {
            "q": self.q,
            "source": self.offer.name,
            "algorithm": self.algorithm != "graph" and self.algorithm,
            "limit": self.limit != 100 and self.limit,
            "roots": int(self.roots),
            "sort": self.sort,
        }

    def search(self, limit: int, **changes: Any) -> Results:
        """Ask the source, with some of the settings changed."""
        settings: dict[str, Any] = {"sort": self.sort, "roots": self.roots}
        settings |= {"where": where_of(self.filters), **changes}
        return self.offer.search(self.q, limit, **settings)

    def groups(self, results: Results, key: str) -> Groups:
        """Group its first results, and choose the group `key`."""
        clusters = cluster(results, wanted_text(self.q), algorithm=self.algorithm)
        return arrange(clusters, len(results), key)


async def _asked(
    request: Request,
    site: ThisSite,
    q: str = "",
    source: str = "",
    algorithm: Annotated[str, Query(pattern=f"^({'|'.join(ALGORITHMS)})$")] = "graph",
    limit: Annotated[int, Query(ge=1)] = 100,
    roots: bool = False,
    sort: str = "",
    columns_of: str = "",
) -> Asked:
    offer, filters = site.offer(source), filter_settings(request.query_params.multi_items())
    if columns_of not in ("", offer.name):  # The visitor has just changed the source.
        sort, filters = "", {}
    return Asked(offer, q.strip(), algorithm, limit, roots and offer.can("roots"), sort, filters)


ThisSearch = Annotated[Asked, Depends(_asked)]


@router.api_route("/", methods=["GET", "HEAD"])
async def search_page(
    request: Request, site: ThisSite, asked: ThisSearch, cluster: str = "", page: int = 0
) -> Response:
    async def found() -> Response:
        results = await _first_results(site, asked, is_walking=bool(cluster or page))
        groups = await site.computing.run(asked.groups, results, cluster)
        is_whole = groups.chosen.key == ALL
        count = results.total if is_whole and results.total else len(groups.chosen.members)
        paging = Paging.of(page, count if offer.is_index else min(count, limits.MAX_DOWNLOADED))
        end = min(paging.start + PAGE_SIZE, count)
        members = (
            range(paging.start, end) if is_whole else groups.chosen.members[paging.start : end]
        )
        if is_whole and end > len(results):
            listed = list(await offer.lane.run(asked.search, PAGE_SIZE, offset=paging.start))
        else:
            listed = [results[member] for member in members]
        return await site.computing.run(
            lambda: show(
                results=results,
                groups=groups,
                count=count,
                paging=paging,
                hits=hits(listed, members, groups, asked.q, asked.roots),
                filters=controls(results.facets, asked.filters),
                added_by_roots=_added_by_roots(asked, results),
            )
        )

    offer = asked.offer
    show = partial(
        render,
        request,
        "search",
        asked=asked,
        sources=site.source_names(),
        is_sample=is_sample(offer.source),
        results=None,
        filters=controls({}, asked.filters),
    )
    return await or_failure(found(), show) if asked.q or asked.filters else show()


@router.get("/document")
async def document_page(
    request: Request, site: ThisSite, asked: ThisSearch, id: str, cluster: str = "", page: int = 0
) -> Response:
    def shown() -> Response:
        title, *lines = highlighted([document.title, *paragraphs], asked.q, asked.roots)
        return render(
            request,
            "document",
            document=document,
            title=title,
            paragraphs=list(zip(paragraphs, lines, strict=True)),
            matches=sum(bool(kind) for line in (title, *lines) for _, kind in line),
            site=site_of_url(document.url),
            asked=asked,
            place={"cluster": cluster, "page": page},
        )

    limits.check_limit(len(asked.q), MAX_QUERY, "characters")
    document = await asked.offer.lane.run(asked.offer.document, id)
    paragraphs = list(filter(str.strip, document.text.splitlines()))
    return await site.computing.run(shown)


@router.get("/results.{format}")
async def results_file(
    site: ThisSite, asked: ThisSearch, format: TableFormat, cluster: str = ""
) -> Response:
    def chosen(results: Results) -> list[Result]:
        groups = asked.groups(results, cluster)
        if groups.is_gone:
            raise MissingError("That group is no longer among the results.", code="no_group")
        return [results[member] for member in groups.chosen.members]

    offer = asked.offer
    if cluster not in ("", ALL):
        first = await _first_results(site, asked, is_walking=True)
        results = await site.computing.run(chosen, first)
    elif offer.is_index or offer.can("get"):
        most = limits.MAX_DOWNLOADED if offer.is_index else limits.MAX_RESULTS
        results = await site.filing.run(asked.search, most)
    else:  # A web engine may charge for each page, so these are the results that were shown.
        results = await _first_results(site, asked, is_walking=True)
    columns = ["id", "title", "url", "text" if offer.is_index else "snippet", *offer.columns]
    rows = _rows(offer, results, _LONGEST_CELL if format == "xlsx" else None)
    return await site.filing.run(table_download, f"results.{format}", dict.fromkeys(columns), rows)


async def _first_results(site: Site, asked: Asked, *, is_walking: bool) -> Results:
    """Return the results to group. An engine is not asked again while a visitor walks them."""
    limits.check_limit(asked.limit, limits.MAX_RESULTS, "results")
    key = repr(asked.state | {"algorithm": ""})
    if not is_walking or (results := site.recent.recall(key)) is None:
        results = await asked.offer.lane.run(_with_facets, asked)
        if not asked.offer.is_index:
            site.recent.keep(key, results)
    return results


def _with_facets(asked: Asked) -> Results:
    columns, where = asked.offer.columns[:_MOST_FACETS], where_of(asked.filters)
    if columns and asked.offer.can("facets"):
        with suppress(InputError):  # An engine may be unable to count by a column that it shows.
            results = asked.search(asked.limit, facets=columns)
            # A ticked value must not hide the others of its column, which could be ticked too.
            for column in where.keys() & columns:
                others = {name: wanted for name, wanted in where.items() if name != column}
                results.facets |= asked.search(1, where=others, sort="", facets=[column]).facets
            return results
    return asked.search(asked.limit)


def _added_by_roots(asked: Asked, results: Results) -> int | None:
    if not (asked.roots and asked.offer.is_index and results.total):
        return None
    return max(0, results.total - (asked.search(1, roots=False).total or 0))


def _rows(offer: Offer, results: list[Result], longest: int | None) -> Iterator[dict[str, Any]]:
    characters = 0
    for result in results:
        row = {**result.fields, "id": result.id, "title": result.title, "url": result.url}
        if not offer.is_index:
            yield row | {"snippet": result.snippet}
            continue
        text = offer.document(result.id).text
        if longest and len(text) > longest:
            text = f"{text[: longest - 2]} …"
        characters += len(text)
        limits.check_limit(characters, limits.MAX_DOWNLOADED_TEXT, "characters of results")
        yield row | {"text": text}
