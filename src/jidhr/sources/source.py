"""What every source of results is, and what it may be asked."""

import re
from collections.abc import Iterable
from numbers import Integral
from typing import Protocol, runtime_checkable

from jidhr.errors import InputError, LimitError
from jidhr.records import Result

MAX_QUERY = 1_000
MAX_RESULTS = 10_000

_QUOTED = re.compile(r'["“”„«»]([^"“”„«»]*)["“”„«»]')


@runtime_checkable
class Source(Protocol):
    """Anything with this method can be searched, and its results clustered."""

    def search(self, query: str, limit: int) -> Iterable[Result]:
        """Give at most `limit` hits, best first. Raise `SourceError` on a failure."""


def checked_query(query: str, limit: int) -> str:
    """Return the query in a form that can be sent, or refuse the request."""
    if not isinstance(query, str):
        raise InputError(f"A query is one string, not {type(query).__name__}.")
    if not query.strip():
        raise InputError("The query is empty.")
    if len(query) > MAX_QUERY:
        raise LimitError(f"The query has {len(query):,} characters; the limit is {MAX_QUERY:,}.")
    if not isinstance(limit, Integral) or limit < 1:
        raise InputError(f"The number of results must be a whole number from 1, not {limit!r}.")
    if limit > MAX_RESULTS:
        raise LimitError(f"A search gives at most {MAX_RESULTS:,} results, not {limit:,}.")
    return query.encode(errors="replace").decode().strip()


def split_phrases(query: str) -> tuple[str, list[str]]:
    """Return the text outside quotation marks, and each phrase within a pair of them."""
    parts = _QUOTED.split(query)
    return " ".join(parts[::2]), parts[1::2]
