"""Searches an index of OpenSearch or Elasticsearch, and reads its hits."""

from collections.abc import Iterable
from typing import Any, ClassVar

from jidhr.errors import InputError, SourceError
from jidhr.records import Document, Notice, Result, Results
from jidhr.sources.engines.cleaning import without_markup
from jidhr.sources.engines.connection import Connection, Reply, read_key
from jidhr.sources.engines.engine import TIMEOUT, Engine
from jidhr.sources.engines.opensearch.columns import MAX_FACET_VALUES, Columns
from jidhr.sources.engines.opensearch.queries import Json, text_query
from jidhr.sources.filters import Where, conditions, facet_names
from jidhr.sources.index.ranking import SOME_WORDS
from jidhr.sources.index.wanted import Wanted
from jidhr.sources.source import checked_query

ROLES = ("text", "title", "url")
SNIPPET_CHARACTERS = 220
# A search fails if it highlights a million characters of a field, unless it says where to stop.
HIGHLIGHTED_CHARACTERS = 999_999


class OpenSearch(Engine):
    """An index, given as https://HOST/INDEX?text=FIELD,FIELD&title=FIELD&url=FIELD.

    A field that the address does not name is taken to be called text, title or url. Unless the
    address names a user, the API key is `key`, or else that in JIDHR_API_KEY.
    """

    kind = "opensearch"
    # The two engines spell this option differently, and their older versions lack it.
    highlight_limits: ClassVar[tuple[str, ...]] = ("max_analyzer_offset", "max_analyzed_offset")

    def __init__(self, url: str, *, key: str = "", timeout: float = TIMEOUT) -> None:
        super().__init__(url, timeout=timeout)
        options = self.server.options
        index = self.server.url.path.strip("/").rpartition("/")[2]
        if not index or index.startswith("_") or not options.keys() <= set(ROLES):
            raise InputError(
                "An OpenSearch address ends in the index's name, and may then name its fields: "
                "opensearch:https://HOST:9200/INDEX?text=FIELD&title=FIELD&url=FIELD."
            )
        if not self.server.has_user and (key := read_key("JIDHR_API_KEY", key)):
            self.server.add_secret("Authorization", key, scheme="ApiKey")
        self.name += f"/{index}"
        self._texts = [name.strip() for name in options.get("text", "text").split(",")]
        self._title = options.get("title", "title")
        self._link = options.get("url", "url")
        self._required = [*self._texts, *(options[role] for role in ROLES[1:] if role in options)]

    @property
    def columns(self) -> list[str]:
        """The names of the index's fields, which the server is asked for each time."""
        with self.connected() as connection:
            return self._columns(connection).names

    def search(
        self,
        query: str,
        limit: int = 100,
        *,
        offset: int = 0,
        where: Where | None = None,
        sort: str | None = None,
        facets: str | Iterable[str] | None = None,
    ) -> Results:
        """Search as `Index.search` does, with the index's own analyser and types."""
        filters, counted = conditions(where), facet_names(facets)
        needs_columns = bool(filters or sort or counted)
        query = checked_query(query, limit, offset, may_be_empty=needs_columns)
        wanted = Wanted(query)  # This may compile kernels, which must not use up the deadline.
        if query and not wanted.demands:
            return Results(total=0, facets={name: {} for name in counted})
        with self.connected() as connection:
            columns = self._columns(connection) if needs_columns else Columns({})
            body: Json = {"from": int(offset), "size": int(limit), "track_total_hits": True}
            if sort:
                body["sort"] = columns.order(sort)
            if counted:
                body["aggs"] = {str(n): columns.aggregation(name) for n, name in enumerate(counted)}
            data, warnings = self._answer(connection, wanted, [*map(columns.filter, filters)], body)
            hits, total = data["hits"]["hits"], _total(data)
            if not all(any(_field(hit, name) for hit in hits) for name in self._required):
                self._check_fields(connection)
            if trouble := _trouble(data):
                if not hits:
                    raise SourceError(trouble)
                warnings.append(
                    self.presentable(f"The answer is partial. In {self.name}, {trouble}.")
                )
            results = Results(map(self._result, hits), warnings, total=total)
            for number, name in enumerate(counted):
                aggregated = data["aggregations"][str(number)]
                results.facets[name] = columns.counts(name, aggregated)
                if aggregated["sum_other_doc_count"]:
                    cut = f"Only the {MAX_FACET_VALUES:,} commonest values of '{name}' are counted."
                    results.warnings.append(Notice(cut, code="facet_cut", column=name))
            return results

    def get(self, id: str) -> Document | None:
        """Return the whole document with this id, or None."""
        # A search, unlike _doc, also works on an alias or a pattern of several indexes.
        body = {"query": {"ids": {"values": [str(id).encode(errors="replace").decode()]}}}
        with self.connected() as connection:
            data = self._ask(connection, body)
            for hit in data["hits"]["hits"]:
                if not all(_field(hit, name) for name in self._required):
                    self._check_fields(connection)
                return Document(
                    "\n".join(filter(None, (_field(hit, name) for name in self._texts))),
                    id=str(hit["_id"]),
                    title=_field(hit, self._title),
                    url=_field(hit, self._link),
                    fields=self._other_fields(hit),
                )
            if trouble := _trouble(data):
                raise SourceError(trouble)
        return None

    def complaint(self, reply: Reply) -> str | None:
        if reply.status == 401:
            return "the user name, the password or the key in JIDHR_API_KEY is missing or wrong"
        error = reply.data["error"]
        return str(error if isinstance(error, str) else [*error["root_cause"], error][0]["reason"])

    def _answer(
        self, connection: Connection, wanted: Wanted, filters: list[Json], body: Json
    ) -> tuple[Json, list[str]]:
        """Demand all of a few keywords, unless no document has them all or a + picks some."""
        strict = text_query(wanted, self._title, self._texts, every_word=True)
        lenient = text_query(wanted, self._title, self._texts, every_word=False)

        def matching(text: Json) -> Json:
            return self._ask_with_snippets(connection, text, filters, body)

        if not wanted.is_keywords or any(each.clause.sign for each in wanted.required):
            return matching(lenient), []
        data = matching(strict)
        if _total(data) != 0 or _trouble(data) or not wanted.optional:
            return data, []
        if filters and _total(self._ask(connection, {"query": strict, "size": 0})):
            return data, []
        data = matching(lenient)
        return data, [SOME_WORDS] if _total(data) else []

    def _ask_with_snippets(
        self, connection: Connection, text: Json, filters: list[Json], body: Json
    ) -> Json:
        fragment = {
            "number_of_fragments": 1,
            "fragment_size": SNIPPET_CHARACTERS,
            "no_match_size": SNIPPET_CHARACTERS,
        }
        fields = dict.fromkeys(self._texts, fragment)
        # The default highlighter looks for sentences, which takes seconds in a long Arabic text.
        highlight: Json = {"type": "plain", "pre_tags": [""], "post_tags": [""], "fields": fields}
        highlight["highlight_query"] = text  # It fails on a filter's range.
        query = {"bool": {"must": text, "filter": filters}}
        body = body | {"query": query, "_source": {"excludes": self._texts}}
        for option in self.highlight_limits:
            limited = highlight | {option: HIGHLIGHTED_CHARACTERS}
            try:
                return self._ask(connection, body | {"highlight": limited})
            except SourceError as error:
                if f"unknown field [{option}]" not in str(error):
                    raise
        return self._ask(connection, body | {"highlight": highlight})

    def _ask(self, connection: Connection, body: Json) -> Json:
        data: Json = self.fetch(connection, f"{self.url}/_search", {}, body)
        return data

    def _columns(self, connection: Connection) -> Columns:
        return _columns_of(self.fetch(connection, f"{self.url}/_field_caps", {"fields": "*"}))

    def _check_fields(self, connection: Connection) -> None:
        """A search in a field that does not exist would pass for one with no results."""
        reply = connection.ask(f"{self.url}/_field_caps", {"fields": "*"})
        if reply.status != 200:
            return  # An account may be allowed to search, and nothing else.
        columns = _columns_of(reply.data)
        missing = [name for name in self._required if name not in columns.types]
        if columns.names and missing:
            raise SourceError(
                f"the index has no field {missing[0]!r}. End the address with "
                f"?text=FIELD&title=FIELD&url=FIELD, choosing from {', '.join(columns.names)}"
            )

    def _result(self, hit: Json) -> Result:
        return Result(
            id=str(hit["_id"]),
            url=_field(hit, self._link),
            title=without_markup(_field(hit, self._title)),
            snippet=without_markup(" ".join(_field(hit, name) for name in self._texts)),
            fields=self._other_fields(hit),
        )

    def _other_fields(self, hit: Json) -> dict[str, Any]:
        taken = (self._title, self._link, *self._texts)
        return {name: value for name, value in hit.get("_source", {}).items() if name not in taken}


class Elasticsearch(OpenSearch):
    """An index of Elasticsearch, whose address and requests are those of OpenSearch."""

    highlight_limits = OpenSearch.highlight_limits[::-1]


def _columns_of(data: Json) -> Columns:
    if data["indices"] == []:
        raise SourceError("no index has this name")
    return Columns(data["fields"])


def _field(hit: Json, name: str) -> str:
    """Return a field's fragment or else its value. A dot in `name` may mean nesting."""
    source = hit.get("_source", {})
    value = hit.get("highlight", {}).get(name, source.get(name))
    if value is None:
        value = source
        for step in name.split("."):
            value = value.get(step) if isinstance(value, dict) else value
    values = value if isinstance(value, list) else [value]
    return " ".join(str(each) for each in values if each is not None)


def _total(data: Json) -> int | None:
    total: dict[str, int] | int | None = data["hits"].get("total")
    return total["value"] if isinstance(total, dict) else total  # Elasticsearch 6 gives a number.


def _trouble(data: Json) -> str:
    if failed := data.get("_shards", {}).get("failed"):
        reasons = [
            each.get("reason", {}).get("reason") for each in data["_shards"].get("failures", [])
        ]
        why = f" ({reasons[0]})" if reasons and reasons[0] else ""
        return f"{failed} of {data['_shards']['total']} shards failed{why}"
    return "the search timed out" if data.get("timed_out") else ""
