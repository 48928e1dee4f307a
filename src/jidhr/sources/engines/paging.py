"""Engines that take a query as text and answer a page at a time: repeats, languages, offsets."""

import re
from abc import abstractmethod
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar

from jidhr.errors import SourceError
from jidhr.records import Notice, Result, Results
from jidhr.sources.engines.cleaning import is_arabic
from jidhr.sources.engines.connection import Connection
from jidhr.sources.engines.engine import Engine
from jidhr.sources.query import Clause, Part, parse_query
from jidhr.sources.source import checked_query

_PLAIN_QUOTES = str.maketrans(dict.fromkeys("“”„«»", '"'))


@dataclass(frozen=True, slots=True)
class Request:
    """What one search asks of an engine."""

    query: str
    limit: int
    offset: int
    any_language: bool


class PagedEngine(Engine):
    """The web's engines cannot start at an offset, since jidhr drops some of their results."""

    searches_the_web: ClassVar[bool] = False

    def search(
        self, query: str, limit: int = 100, *, offset: int = 0, any_language: bool = False
    ) -> Results:
        """Fetch pages until there are `limit` results. A late failure gives a partial answer."""
        query = in_common_syntax(checked_query(query, limit, offset))
        skipped = offset if self.searches_the_web else 0
        request = Request(query, limit + skipped, offset - skipped, any_language)
        found = Results()
        try:
            with self.connected() as connection:
                self.collect(self.pages(connection, request), request, found)
        except SourceError as error:
            if len(found) <= skipped:
                raise
            found.warnings.append(f"The answer is partial. {error}")
        found[:] = found[skipped : skipped + limit]
        found.warnings = list(dict.fromkeys(found.warnings))
        return found

    @abstractmethod
    def pages(self, connection: Connection, request: Request) -> Iterator[Results]:
        """Fetch one page of results after another, until the engine has no more."""

    def collect(self, pages: Iterator[Results], request: Request, found: Results) -> None:
        """Add to `found` each page's new results, and all else that the page says."""
        arabic_only = self.searches_the_web and not request.any_language
        seen: set[Hashable] = set()
        for page in pages:
            found.warnings += page.warnings
            found.total = page.total if found.total is None else found.total
            found.suggestion = found.suggestion or page.suggestion
            seen_before = len(seen)
            for result in page:
                if (identity := self._identity(result)) not in seen:
                    seen.add(identity)
                    if not arabic_only or is_arabic(f"{result.title} {result.snippet}"):
                        found.append(result)
            if len(found) >= request.limit or len(seen) == seen_before:
                break
        if seen and not found:
            message = f"{self.name} found {len(seen)} results, but none in Arabic."
            found.warnings.append(Notice(message, code="none_in_arabic", source=self.name))

    def _identity(self, result: Result) -> Hashable:
        if self.searches_the_web and result.url:
            return result.url.split("://", 1)[-1].removeprefix("www.").rstrip("/")
        return result.id, result.url, result.title


def in_common_syntax(query: str) -> str:
    """Write a query so that engines read its phrases and signs as jidhr does. They know no «»."""
    if re.search("[-+]", query) and (clauses := parse_query(query)):
        return written(clauses)
    return query.translate(_PLAIN_QUOTES)


def written(clauses: Iterable[Clause]) -> str:
    """Join clauses into a query. An engine's own operator, as in intitle:"…", stays whole."""
    text = " ".join(clause.sign + " OR ".join(map(_written, clause.parts)) for clause in clauses)
    return re.sub(r'(?<=[a-z]): "', ':"', text)


def _written(part: Part) -> str:
    return f'"{part.text}"' if part.is_phrase else part.text
