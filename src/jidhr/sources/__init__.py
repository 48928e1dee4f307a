"""Where results come from: the embedded index, or an engine on another machine."""

from jidhr.sources.choice import open_source, search
from jidhr.sources.index import Index
from jidhr.sources.matching import match_spans
from jidhr.sources.source import MAX_QUERY, MAX_RESULTS, Source

__all__ = ["MAX_QUERY", "MAX_RESULTS", "Index", "Source", "match_spans", "open_source", "search"]
