"""SearXNG, the metasearch engine, and its ancestor searx."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from jidhr.errors import SourceError
from jidhr.records import Notice, Result, Results
from jidhr.sources.engines.cleaning import one_line, web_result
from jidhr.sources.engines.connection import Connection, Reply
from jidhr.sources.engines.paging import PagedEngine, Request
from jidhr.sources.query import parse_query


class SearXNG(PagedEngine):
    """An instance, given by the address of its front page."""

    kind = "searxng"
    searches_the_web = True

    def pages(self, connection: Connection, request: Request) -> Iterator[Results]:
        url = self.url.removesuffix("/search") + "/search"
        language = "all" if request.any_language else "ar"
        parameters = {"q": request.query, "format": "json", "language": language}
        has_operators = any(each.sign or each.parts[1:] for each in parse_query(request.query))
        doubt = Notice(
            f"{self.name} leaves +, - and OR to its engines, and some of them ignore these.",
            code="operators_passed_on",
            source=self.name,
        )
        reported: set[str] = set()
        for number in count(1):
            data = self.fetch(connection, url, parameters | {"pageno": number})
            silent = {entry[0]: entry[1] for entry in data.get("unresponsive_engines", [])}
            failures = ", ".join(f"{name} ({reason})" for name, reason in silent.items())
            if failures and not data["results"] and number == 1:
                raise SourceError(f"no answer from {failures}")
            warning = f"The answer is partial. {self.name} had no answer from {failures}."
            yield Results(
                map(_result, data["results"]),
                [doubt] * has_operators
                + [self.presentable(warning)] * bool(silent.keys() - reported),
                suggestion=next(map(one_line, data.get("corrections", [])), None),
            )
            reported |= silent.keys()

    def complaint(self, reply: Reply) -> str | None:
        if reply.status == 403:
            return "add json to search.formats in the instance's settings.yml"
        if reply.status == 429:
            return "the instance's limiter turns programs away, so use an instance of your own"
        return one_line(reply.data["error"])


def _result(hit: dict[str, Any]) -> Result:
    return web_result(hit.get("url"), one_line(hit.get("title")), one_line(hit.get("content")))
