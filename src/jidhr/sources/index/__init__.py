"""The embedded index."""

from jidhr.sources.index.folder import is_index, undone_on_failure
from jidhr.sources.index.index import Index
from jidhr.sources.index.matching import match_spans
from jidhr.sources.index.writer import Change

__all__ = ["Change", "Index", "is_index", "match_spans", "undone_on_failure"]
