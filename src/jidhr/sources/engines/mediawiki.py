"""Wikipedia, and any other MediaWiki site."""

import re
from collections.abc import Iterator
from typing import Any

from jidhr.records import Result, Results
from jidhr.sources.engines.cleaning import plain_text
from jidhr.sources.engines.connection import Connection, Reply
from jidhr.sources.engines.engine import TIMEOUT, Engine, Request

WIKIPEDIA = "https://ar.wikipedia.org/w/api.php"
PAGE_SIZE = 500


class MediaWiki(Engine):
    """A wiki, given by the address of its api.php or of the folder that holds it."""

    kind = "mediawiki"

    def __init__(self, url: str = WIKIPEDIA, *, timeout: float = TIMEOUT) -> None:
        super().__init__(url, timeout=timeout)
        self._folder = re.sub(r"/(api|index)\.php(/.*)?$", "", self.url)
        if url == WIKIPEDIA:
            self.name = "wikipedia"

    def pages(self, connection: Connection, request: Request) -> Iterator[Results]:
        parameters = {
            "action": "query",
            "list": "search",
            "srsearch": request.query,
            "srwhat": "text",  # Otherwise a stock wiki searches titles only.
            "srprop": "snippet",
            "srlimit": min(request.limit, PAGE_SIZE),
            "format": "json",
            "formatversion": 2,
        }
        while True:
            data = self.fetch(connection, f"{self._folder}/api.php", parameters)
            warning = data.get("warnings", {}).get("search", {}).get("warnings")
            yield Results(
                map(self._result, data["query"]["search"]),
                [f"{self.name} warns: {plain_text(warning)}"] if warning else [],
            )
            if "continue" not in data:
                return
            parameters |= data["continue"]

    def complaint(self, reply: Reply) -> str | None:
        if reply.status == 404:
            return "there is no api.php at this address"
        if reply.status in (403, 429):
            return "the wiki turns this client away; put your e-mail address in JIDHR_CONTACT"
        return f"{plain_text(reply.data['error']['info'])} ({reply.data['error']['code']})"

    def _result(self, hit: dict[str, Any]) -> Result:
        return Result(
            id=str(hit["pageid"]),
            url=f"{self._folder}/index.php?curid={hit['pageid']}",
            title=plain_text(hit["title"]),
            snippet=plain_text(hit.get("snippet")),
        )
