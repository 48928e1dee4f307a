"""Keeps an engine's answer while a visitor walks through its clusters.

Asking again for each click would be slow, may cost money, and could give other results.
"""

import time
from collections.abc import Hashable

from jidhr.records import Results

_MOST_SEARCHES = 128
_SECONDS = 900


class RecentSearches:
    """The latest answers. Only the event loop uses it, so it needs no lock."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, tuple[float, Results]] = {}

    def recall(self, search: Hashable) -> Results | None:
        """Return the results of a search, unless they are old or forgotten."""
        expiry, results = self._answers.get(search, (0, None))
        return results if time.monotonic() < expiry else None

    def keep(self, search: Hashable, results: Results) -> None:
        """Remember a search, in place of the oldest if there is no room."""
        self._answers.pop(search, None)
        self._answers[search] = time.monotonic() + _SECONDS, results
        if len(self._answers) > _MOST_SEARCHES:
            del self._answers[next(iter(self._answers))]
