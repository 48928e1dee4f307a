"""Where results come from: the embedded index, or an engine on another machine."""

from jidhr.sources.choice import open_source, search
from jidhr.sources.filters import parse_where
from jidhr.sources.index import Index, match_spans
from jidhr.sources.source import MAX_QUERY, MAX_RESULTS, Source, get_document, supports

__all__ = [
    "MAX_QUERY",
    "MAX_RESULTS",
    "Index",
    "Source",
    "get_document",
    "match_spans",
    "open_source",
    "parse_where",
    "search",
    "supports",
]
