"""The Brave Search API."""

from collections.abc import Iterator
from typing import Any

from jidhr.errors import InputError, LimitError, SourceError
from jidhr.records import Notice, Result, Results
from jidhr.sources.engines.cleaning import one_line, web_result, without_markup
from jidhr.sources.engines.connection import Connection, Reply, read_key
from jidhr.sources.engines.engine import TIMEOUT
from jidhr.sources.engines.paging import PagedEngine, Request

BRAVE = "https://api.search.brave.com/res/v1/web/search"
PAGE_SIZE = 20
PAGES = 10
MAX_CHARACTERS = 400
MAX_WORDS = 50


class Brave(PagedEngine):
    """The web, through Brave. The key comes from BRAVE_API_KEY unless it is given."""

    kind = "brave"
    searches_the_web = True
    storage_notice = (
        "Brave's terms allow storing its results only under a plan with storage rights."
    )

    def __init__(self, url: str = BRAVE, *, key: str = "", timeout: float = TIMEOUT) -> None:
        super().__init__(url, timeout=timeout)
        self.name = "brave"
        key = read_key("BRAVE_API_KEY", key)
        if not key:
            raise InputError("Brave needs a key: put yours in the variable BRAVE_API_KEY.")
        self.server.add_secret("X-Subscription-Token", key)

    def pages(self, connection: Connection, request: Request) -> Iterator[Results]:
        if len(request.query) > MAX_CHARACTERS or len(request.query.split()) > MAX_WORDS:
            raise LimitError(
                f"Brave takes queries of at most {MAX_CHARACTERS} characters and {MAX_WORDS} words."
            )
        parameters = {"q": request.query, "count": PAGE_SIZE, "text_decorations": "false"}
        if not request.any_language:
            parameters |= {"search_lang": "ar", "country": "ALL"}
        for number in range(PAGES):
            # Brave's offset counts pages, not results.
            data = self.fetch(connection, self.url, parameters | {"offset": number})
            if not data.keys() & {"query", "web"}:
                raise SourceError("its reply is not that of Brave; check the address")
            hits = (data.get("web") or {}).get("results", [])
            altered = self.presentable(one_line(data.get("query", {}).get("altered")))
            corrected = f"Brave corrected the query, and searched for: {altered}"
            yield Results(
                map(_result, hits),
                [Notice(corrected, code="query_corrected", query=altered)] if altered else [],
            )
            if not data.get("query", {}).get("more_results_available", bool(hits)):
                return
        warning = f"The answer is partial. Brave gives at most {PAGES * PAGE_SIZE} results."
        yield Results(warnings=[warning])

    def complaint(self, reply: Reply) -> str | None:
        error = reply.data["error"]
        if error["code"] == "SUBSCRIPTION_TOKEN_INVALID":
            return "the key in BRAVE_API_KEY is not valid"
        return f"{one_line(error.get('detail'))} ({error['code']})"


def _result(hit: dict[str, Any]) -> Result:
    title, snippet = without_markup(hit.get("title")), without_markup(hit.get("description"))
    return web_result(hit.get("url"), title, snippet)
