"""Results as a page shows them, with the query's and the label's words marked."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from jidhr.records import Result
from jidhr.sources import match_spans
from jidhr.sources.query import wanted_text
from jidhr.web.pages.groups import Branch, Groups
from jidhr.web.pages.marks import Piece, pieces

_WEB_ADDRESS = re.compile(r"https?://(?:[^/\\?#]*@)?([^/\\?#@\s]+)", re.IGNORECASE)


class Hit(NamedTuple):
    """A result as it is shown. It has a `site` only if its address is safe to follow."""

    result: Result
    title: list[Piece]
    snippet: list[Piece]
    site: str | None
    branches: list[Branch]


def hits(
    results: Sequence[Result], members: Sequence[int], groups: Groups, query: str, roots: bool
) -> list[Hit]:
    """Prepare `results`, each of which is one of `members` of the groups."""
    texts = [text for result in results for text in (result.title, result.snippet)]
    marked = highlighted(texts, query, roots, " ".join(groups.chosen.phrases))
    sites = [site_of_url(result.url) for result in results]
    return list(map(Hit, results, marked[::2], marked[1::2], sites, map(groups.homes, members)))


def highlighted(texts: list[str], query: str, roots: bool, label: str = "") -> list[list[Piece]]:
    """Cut each text at the words of a query and of a label, in every inflection."""

    def spans(words: str, roots: bool) -> list[list[tuple[int, int]]]:
        return match_spans(texts, words, roots=roots) if words.strip() else [[]] * len(texts)

    both = zip(texts, spans(label, False), spans(wanted_text(query), roots), strict=True)
    return [pieces(text, {"label": one, "query": other}) for text, one, other in both]


def site_of_url(url: str) -> str | None:
    """Return the site that an http or https address leads to."""
    return found[1] if (found := _WEB_ADDRESS.match(url)) else None
