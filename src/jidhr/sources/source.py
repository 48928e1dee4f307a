"""What every source of results is, and what it may be asked."""

import inspect
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from numbers import Integral
from typing import Any, Protocol, runtime_checkable

from jidhr.errors import InputError, LimitError
from jidhr.records import Document, Result, Results
from jidhr.sources.filters import Where, facet_names

MAX_QUERY = 1_000
MAX_RESULTS = 10_000

_ABILITIES = {
    "where": "filter its results",
    "sort": "sort its results",
    "facets": "count its results by a column",
    "roots": "be searched by root",
    "get": "give a whole document",
}


@runtime_checkable
class Source(Protocol):
    """Anything with this method can be searched, and its results clustered.

    To do more, `search` names any of the keyword parameters `offset`, `where`, `sort`, `facets`,
    `roots` and `any_language`, or the attribute `search_options` lists those that it honours.
    A method `get(id)` gives a whole `Document`, or None.
    """

    def search(self, query: str, limit: int) -> Iterable[Result]:
        """Give at most `limit` hits, best first. Raise `SourceError` on a failure."""


def supports(source: Source, option: str) -> bool:
    """Tell whether a source has `get`, or honours an option of `search` such as `where`."""
    if option == "get":
        return callable(getattr(source, "get", None))
    listed = getattr(source, "search_options", None)
    method = getattr(source.search, "__func__", source.search)
    return option in (_parameters(method) if listed is None else listed)


@lru_cache(64)
def _parameters(method: Any) -> frozenset[str]:
    """A bare **options does not count, since it may well swallow what it is given."""
    parameters = inspect.signature(method).parameters.values()
    return frozenset(each.name for each in parameters if each.kind is not each.VAR_KEYWORD)


def ask(
    source: Source,
    query: str,
    limit: int,
    *,
    offset: int = 0,
    where: Where | None = None,
    sort: str | None = None,
    facets: str | Iterable[str] | None = None,
    roots: bool = False,
    any_language: bool = False,
) -> Results:
    """Search a source, or say that it cannot do what is asked. Every source can skip results."""
    given = {"where": where, "sort": sort, "facets": facet_names(facets), "roots": roots}
    options: dict[str, Any] = {name: value for name, value in given.items() if value}
    query = checked_query(query, limit, offset, may_be_empty=bool(options.keys() - {"roots"}))
    for option in options:
        _demand(source, option)
    if any_language and supports(source, "any_language"):  # The others keep every language.
        options["any_language"] = True
    if offset and supports(source, "offset"):
        options["offset"], offset = offset, 0
    hits = source.search(query, offset + limit, **options)
    results = Results(
        islice(hits, offset, offset + limit),
        getattr(hits, "warnings", ()),
        total=getattr(hits, "total", None),
        facets=getattr(hits, "facets", None),
        suggestion=getattr(hits, "suggestion", None),
    )
    if not all(isinstance(result, Result) for result in results):
        raise InputError(f"{type(source).__name__}.search must give jidhr.Result objects.")
    return results


def get_document(source: Source, id: str) -> Document | None:
    """Return the whole document with this id, or None, or say that the source cannot."""
    _demand(source, "get")
    document: Document | None = source.get(id)  # type: ignore[attr-defined]
    return document


def _demand(source: Source, option: str) -> None:
    if not supports(source, option):
        name = str(getattr(source, "name", type(source).__name__))
        raise InputError(
            f"The source {name} cannot {_ABILITIES[option]}; an index of jidhr's own can.",
            code=f"cannot_{option}",
            source=name,
        )


def checked_query(query: str, limit: int, offset: int = 0, *, may_be_empty: bool = False) -> str:
    """Return the query in a form that can be sent, or refuse the request."""
    if not isinstance(query, str):
        raise InputError(f"A query is one string, not {type(query).__name__}.")
    if not (may_be_empty or query.strip()):
        raise InputError("The query is empty.", code="empty_query")
    if len(query) > MAX_QUERY:
        raise LimitError(
            f"The query has {len(query):,} characters; the limit is {MAX_QUERY:,}.",
            code="long_query",
            length=len(query),
            limit=MAX_QUERY,
        )
    if not isinstance(limit, Integral) or limit < 1:
        raise InputError(f"The number of results must be a whole number from 1, not {limit!r}.")
    if limit > MAX_RESULTS:
        raise LimitError(f"A search gives at most {MAX_RESULTS:,} results, not {limit:,}.")
    if not isinstance(offset, Integral) or offset < 0:
        raise InputError(f"The offset must be a whole number from 0, not {offset!r}.")
    return query.encode(errors="replace").decode().strip()
