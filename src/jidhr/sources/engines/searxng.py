"""SearXNG, the metasearch engine, and its ancestor searx."""

from collections.abc import Iterator
from itertools import count

from jidhr.errors import SourceError
from jidhr.records import Results
from jidhr.sources.engines.cleaning import plain_text, web_result
from jidhr.sources.engines.connection import Connection, Reply
from jidhr.sources.engines.engine import Engine, Request


class SearXNG(Engine):
    """An instance, given by the address of its front page."""

    kind = "searxng"
    searches_the_web = True

    def pages(self, connection: Connection, request: Request) -> Iterator[Results]:
        url = self.url.removesuffix("/search") + "/search"
        language = "all" if request.any_language else "ar"
        parameters = {"q": request.query, "format": "json", "language": language}
        reported: set[str] = set()
        for number in count(1):
            data = self.fetch(connection, url, parameters | {"pageno": number})
            silent = {entry[0]: entry[1] for entry in data.get("unresponsive_engines", [])}
            failures = ", ".join(f"{name} ({reason})" for name, reason in silent.items())
            if failures and not data["results"] and number == 1:
                raise SourceError(f"no answer from {failures}")
            warning = f"The answer is partial. {self.name} had no answer from {failures}."
            yield Results(
                (web_result(hit, snippet="content") for hit in data["results"]),
                [warning] if silent.keys() - reported else [],
            )
            reported |= silent.keys()

    def complaint(self, reply: Reply) -> str | None:
        if reply.status == 403:
            return "add json to search.formats in the instance's settings.yml"
        if reply.status == 429:
            return "the instance's limiter turns programs away, so use an instance of your own"
        return plain_text(reply.data["error"])
