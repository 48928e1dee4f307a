"""What the engines on other machines share: paging, repeats, languages and failures."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from textwrap import shorten
from typing import Any, ClassVar

from jidhr.errors import SourceError
from jidhr.records import Result, Results
from jidhr.sources.engines.cleaning import is_arabic
from jidhr.sources.engines.connection import Connection, Reply, Server
from jidhr.sources.source import checked_query

TIMEOUT = 30.0


@dataclass(frozen=True, slots=True)
class Request:
    """What one search asks of an engine."""

    query: str
    limit: int
    any_language: bool


class Engine(ABC):
    """A search engine behind HTTP. `timeout` is the seconds that one whole search may take."""

    kind: ClassVar[str]
    searches_the_web: ClassVar[bool] = False

    def __init__(self, url: str, *, timeout: float = TIMEOUT) -> None:
        self.server = Server(url)
        self.timeout = timeout
        self.url = str(self.server.url).rstrip("/")
        self.name = f"{self.kind}:{self.server.url.netloc.decode()}"

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.url!r})"

    def search(self, query: str, limit: int = 100, *, any_language: bool = False) -> Results:
        """Fetch pages until there are `limit` results. A late failure gives a partial answer."""
        request = Request(checked_query(query, limit), limit, any_language)
        found = Results()
        try:
            with self.server.client() as client:
                self._collect(self.pages(Connection(client, self.timeout), request), request, found)
        except SourceError as error:
            failure = str(error)
        except (LookupError, TypeError, AttributeError):
            failure = f"its reply is not that of {type(self).__name__}; check the address"
        else:
            failure = ""
        if failure:
            message = f"{self.name} failed: {self._presentable(failure).rstrip('.')}."
            if not found:
                raise SourceError(message)
            found.warnings.append(f"The answer is partial. {message}")
        return Results(found[:limit], dict.fromkeys(map(self._presentable, found.warnings)))

    @abstractmethod
    def pages(self, connection: Connection, request: Request) -> Iterator[Results]:
        """Fetch one page of results after another, until the engine has no more."""

    @abstractmethod
    def complaint(self, reply: Reply) -> str | None:
        """Return what the engine says is wrong, if it says so."""

    def fetch(
        self, connection: Connection, url: str, parameters: Mapping[str, Any], body: Any = None
    ) -> Any:
        """Return the JSON of a good reply, and raise `SourceError` for any other."""
        reply = connection.ask(url, parameters, body)
        try:
            complaint = self.complaint(reply)
        except (LookupError, TypeError, AttributeError):
            complaint = None  # The reply holds no error of the engine's own, as when from a proxy.
        if 300 <= reply.status < 400:
            target = reply.headers.get("Location", "another address").partition("?")[0]
            raise SourceError(f"it redirects to {target}, so give that address instead")
        if reply.status != 200:
            raise SourceError(f"HTTP {reply.status}" + (f", {complaint}" if complaint else ""))
        if complaint:
            raise SourceError(complaint)
        return reply.data

    def _collect(self, pages: Iterator[Results], request: Request, found: Results) -> None:
        arabic_only = self.searches_the_web and not request.any_language
        seen: set[Hashable] = set()
        for page in pages:
            found.warnings += page.warnings
            seen_before = len(seen)
            for result in page:
                if (identity := self._identity(result)) not in seen:
                    seen.add(identity)
                    if not arabic_only or is_arabic(f"{result.title} {result.snippet}"):
                        found.append(result)
            if len(found) >= request.limit or len(seen) == seen_before:
                break
        if seen and not found:
            found.warnings.append(f"{self.name} found {len(seen)} results, but none in Arabic.")

    def _identity(self, result: Result) -> Hashable:
        if self.searches_the_web and result.url:
            return result.url.split("://", 1)[-1].removeprefix("www.").rstrip("/")
        return result.id, result.url, result.title

    def _presentable(self, message: str) -> str:
        return shorten(self.server.redact(message).encode(errors="replace").decode(), 500)
