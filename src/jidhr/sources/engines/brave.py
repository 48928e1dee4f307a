"""The Brave Search API."""

import os
from collections.abc import Iterator

from jidhr.errors import InputError, LimitError, SourceError
from jidhr.records import Results
from jidhr.sources.engines.cleaning import plain_text, web_result
from jidhr.sources.engines.connection import Connection, Reply
from jidhr.sources.engines.engine import TIMEOUT, Engine, Request

BRAVE = "https://api.search.brave.com/res/v1/web/search"
PAGE_SIZE = 20
PAGES = 10
MAX_CHARACTERS = 400
MAX_WORDS = 50


class Brave(Engine):
    """The web, through Brave. The key comes from BRAVE_API_KEY unless it is given."""

    kind = "brave"
    searches_the_web = True

    def __init__(self, url: str = BRAVE, *, key: str = "", timeout: float = TIMEOUT) -> None:
        super().__init__(url, timeout=timeout)
        self.name = "brave"
        key = (key or os.environ.get("BRAVE_API_KEY", "")).strip()
        if not key:
            raise InputError("Brave needs a key: put yours in the variable BRAVE_API_KEY.")
        if not (key.isascii() and key.isprintable()):
            raise InputError("The key in BRAVE_API_KEY has characters that no key has.")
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
            yield Results(web_result(hit, snippet="description") for hit in hits)
            if not data.get("query", {}).get("more_results_available", bool(hits)):
                return
        warning = f"The answer is partial. Brave gives at most {PAGES * PAGE_SIZE} results."
        yield Results(warnings=[warning])

    def complaint(self, reply: Reply) -> str | None:
        error = reply.data["error"]
        if error["code"] == "SUBSCRIPTION_TOKEN_INVALID":
            return "the key in BRAVE_API_KEY is not valid"
        return f"{plain_text(error.get('detail'))} ({error['code']})"
