"""Wikipedia, and any other MediaWiki site."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, product, zip_longest
from typing import Any

from jidhr.errors import InputError, LimitError
from jidhr.records import Result, Results
from jidhr.sources.engines.cleaning import one_line, without_markup
from jidhr.sources.engines.connection import Connection, Reply
from jidhr.sources.engines.engine import TIMEOUT
from jidhr.sources.engines.paging import PagedEngine, Request, written
from jidhr.sources.query import Clause, parse_query

WIKIPEDIA = "https://ar.wikipedia.org/w/api.php"
PAGE_SIZE = 500
MAX_COMBINATIONS = 12

_BUSY_CODES = ("cirrussearch-too-busy-error", "ratelimited")


class MediaWiki(PagedEngine):
    """A wiki, given by the address of its api.php or of the folder that holds it."""

    kind = "mediawiki"

    def __init__(self, url: str = WIKIPEDIA, *, timeout: float = TIMEOUT) -> None:
        super().__init__(url, timeout=timeout)
        self._folder = re.sub(r"/(api|index)\.php(/.*)?$", "", self.url)
        if url == WIKIPEDIA:
            self.name = "wikipedia"

    def pages(self, connection: Connection, request: Request) -> Iterator[Results]:
        clauses = parse_query(request.query)
        if not any(clause.sign == "+" or len(clause.parts) > 1 for clause in clauses):
            return self._pages(connection, request)
        # A wiki demands every word anyway, so + is left out. The stock search takes OR for a
        # word, and Wikipedia's misreads it beside other words, so each combination is a search.
        choices = [
            [Clause((part,), "-" if clause.sign == "-" else "") for part in clause.parts]
            for clause in clauses
        ]
        if (count := math.prod(map(len, choices))) > MAX_COMBINATIONS:
            raise LimitError(
                f"The OR in this query makes {count:,} searches of {self.name}; "
                f"the limit is {MAX_COMBINATIONS}.",
                code="too_many_alternatives",
                limit=MAX_COMBINATIONS,
            )
        requests = [replace(request, query=written(each)) for each in product(*choices)]
        if count == 1:
            return self._pages(connection, requests[0])
        return iter([self._in_turn(connection, requests)])

    def complaint(self, reply: Reply) -> str | None:
        if reply.status == 404:
            return "there is no api.php at this address"
        if reply.status in (403, 429):
            return "the wiki turns this client away; put your e-mail address in JIDHR_CONTACT"
        return f"{one_line(reply.data['error']['info'])} ({reply.data['error']['code']})"

    def is_busy(self, reply: Reply) -> bool:
        match reply.data:
            case {"error": {"code": code}} if code in _BUSY_CODES:  # It comes as HTTP 200.
                return True
        return super().is_busy(reply)

    def _pages(self, connection: Connection, request: Request) -> Iterator[Results]:
        parameters = {
            "action": "query",
            "list": "search",
            "srsearch": request.query,
            "srwhat": "text",  # Otherwise a stock wiki searches titles only.
            "srprop": "snippet",
            "srlimit": min(request.limit, PAGE_SIZE),
            "sroffset": request.offset,
            "format": "json",
            "formatversion": 2,
        }
        if any(clause.sign == "-" for clause in parse_query(request.query)):
            parameters |= {"meta": "siteinfo", "siprop": "general|extensions"}
        while True:
            data = self.fetch(connection, f"{self._folder}/api.php", parameters)
            self._refuse_sqlite(data["query"])
            warning = data.get("warnings", {}).get("search", {}).get("warnings")
            about = data["query"].get("searchinfo", {})
            yield Results(
                map(self._result, data["query"]["search"]),
                [self.presentable(f"{self.name} warns: {warning}")] if warning else [],
                total=about.get("totalhits"),
                suggestion=one_line(about.get("suggestion")) or None,
            )
            if "continue" not in data:
                return
            parameters |= data["continue"]

    def _refuse_sqlite(self, answer: dict[str, Any]) -> None:
        """SQLite's search drops the minus, and so demands the word that it should exclude."""
        extensions = {extension.get("name") for extension in answer.get("extensions", [])}
        if answer.get("general", {}).get("dbtype") == "sqlite" and "CirrusSearch" not in extensions:
            raise InputError(
                f"The source {self.name} cannot exclude a word, since its search is SQLite's.",
                code="cannot_exclude",
                source=self.name,
            )

    def _in_turn(self, connection: Connection, requests: list[Request]) -> Results:
        """Take the best of each search, then the second best of each, and so on."""
        start, end = requests[0].offset, requests[0].offset + requests[0].limit
        answers = [Results() for _ in requests]
        for request, answer in zip(requests, answers, strict=True):
            from_the_top = replace(request, offset=0, limit=end)
            self.collect(self._pages(connection, from_the_top), from_the_top, answer)
        merged: dict[str, Result] = {}
        for result in filter(None, chain.from_iterable(zip_longest(*answers))):
            merged.setdefault(result.id, result)
        is_whole = all(len(answer) == answer.total or len(answer) < end for answer in answers)
        warnings = [warning for answer in answers for warning in answer.warnings]
        return Results(
            [*merged.values()][start:], warnings, total=len(merged) if is_whole else None
        )

    def _result(self, hit: dict[str, Any]) -> Result:
        return Result(
            id=str(hit["pageid"]),
            url=f"{self._folder}/index.php?curid={hit['pageid']}",
            title=one_line(hit["title"]),
            snippet=without_markup(hit.get("snippet")),
        )
