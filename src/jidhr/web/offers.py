"""A source as visitors see it. Every route reads through this, so no other column gets out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from jidhr.records import Results
from jidhr.sources import Source, search
from jidhr.web.lanes import Lane
from jidhr.web.limits import MAX_RESULTS, check_limit


@dataclass(frozen=True)
class Offer:
    """A source, the `columns` that it shows besides id, title, url and text, and its threads."""

    name: str
    source: Source
    columns: Sequence[str]
    lane: Lane

    def search(self, query: str, limit: int, *, roots: bool = False) -> Results:
        """Return the best hits, with only the shown columns."""
        check_limit(limit, MAX_RESULTS, "results")
        found = search(query, self.source, limit, roots=roots)
        shown = (replace(hit, fields=self._shown(hit.fields)) for hit in found)
        return Results(shown, found.warnings)

    def _shown(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        return {column: fields[column] for column in self.columns if column in fields}
