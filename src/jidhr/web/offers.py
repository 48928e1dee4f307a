"""A source as visitors see it. Every route reads through this, so no other column gets out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from jidhr.errors import InputError
from jidhr.records import Document, Results
from jidhr.sources import Index, Source, search
from jidhr.sources.filters import Where, known_column, sort_key
from jidhr.sources.source import get_document, supports
from jidhr.web.lanes import Lane
from jidhr.web.limits import MAX_DOWNLOADED, check_limit
from jidhr.web.replies import MissingError

ALWAYS_SHOWN = ("id", "title", "url")


@dataclass(frozen=True)
class Offer:
    """A source, the columns to `show` of it (None is all), and the threads that search it."""

    name: str
    source: Source
    show: Sequence[str] | None
    lane: Lane

    @property
    def is_index(self) -> bool:
        """Whether the source is on this machine, so that one more search costs little."""
        return isinstance(self.source, Index)

    @property
    def columns(self) -> list[str]:
        """The columns that visitors see, besides id, title, url and text."""
        if not isinstance(self.source, Index):
            return list(self.show or ())
        own = [column for column in self.source.columns if column not in ALWAYS_SHOWN]
        return own if self.show is None else [column for column in self.show if column in own]

    def can(self, option: str) -> bool:
        """Say whether the source has `get`, or an option of `search` such as `where`."""
        return supports(self.source, option)

    def search(
        self,
        query: str,
        limit: int,
        *,
        offset: int = 0,
        where: Where | None = None,
        sort: str = "",
        facets: Iterable[str] = (),
        roots: bool = False,
    ) -> Results:
        """Search as `jidhr.search` does, as if the source had only the shown columns."""
        if not self.is_index:
            check_limit(offset, MAX_DOWNLOADED, "results")
        columns = self.columns
        known = [*ALWAYS_SHOWN, *columns]
        if sort:
            column, descends = sort_key(sort)
            sort = "-" * descends + known_column(column, known)
        where = {known_column(name, known): wanted for name, wanted in (where or {}).items()}
        counted = [known_column(name, known) for name in facets]
        settings: dict[str, Any] = {
            "offset": offset,
            "where": where,
            "sort": sort or None,
            "facets": counted,
        }
        try:
            found = search(query, self.source, limit, roots=roots, **settings)
        except InputError as error:
            if error.code == "unknown_column":  # The source's own message lists the hidden ones.
                name = error.arguments["name"]
                message = f"The source {self.name} has no column '{name}'."
                raise InputError(message, code="absent_column", name=name) from None
            raise
        return Results(
            (replace(hit, fields=_only(columns, hit.fields)) for hit in found),
            found.warnings,
            total=found.total,
            facets=_only(counted, found.facets or {}),
            suggestion=found.suggestion,
        )

    def document(self, id: str) -> Document:
        """Return a whole document, with its label among the fields if that is shown."""
        if (found := get_document(self.source, id)) is None:
            raise MissingError("There is no document with that id.", code="no_document")
        label = {} if found.label is None else {"label": found.label}
        return replace(found, label=None, fields=_only(self.columns, {**label, **found.fields}))


def _only(columns: Iterable[str], fields: Mapping[str, Any]) -> dict[str, Any]:
    return {column: fields[column] for column in columns if column in fields}
