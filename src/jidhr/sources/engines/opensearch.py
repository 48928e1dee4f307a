"""OpenSearch and Elasticsearch, for collections past one machine."""

from collections.abc import Iterator
from typing import Any

from jidhr.errors import InputError, SourceError
from jidhr.records import Result, Results
from jidhr.sources.engines.cleaning import plain_text
from jidhr.sources.engines.connection import Connection, Reply
from jidhr.sources.engines.engine import TIMEOUT, Engine, Request
from jidhr.sources.query import split_phrases

ROLES = ("text", "title", "url")
SNIPPET_CHARACTERS = 220


class OpenSearch(Engine):
    """An index, given as https://HOST/INDEX?text=FIELD,FIELD&title=FIELD&url=FIELD.

    A field that the address does not name is taken to be called text, title or url.
    """

    kind = "opensearch"

    def __init__(self, url: str, *, timeout: float = TIMEOUT) -> None:
        super().__init__(url, timeout=timeout)
        options = self.server.options
        index = self.server.url.path.strip("/").rpartition("/")[2]
        if not index or index.startswith("_") or not options.keys() <= set(ROLES):
            raise InputError(
                "An OpenSearch address ends in the index's name, and may then name its fields: "
                "opensearch:https://HOST:9200/INDEX?text=FIELD&title=FIELD&url=FIELD."
            )
        self.name += f"/{index}"
        self._texts = [name.strip() for name in options.get("text", "text").split(",")]
        self._title = options.get("title", "title")
        self._link = options.get("url", "url")
        self._required = [*self._texts, *(options[role] for role in ROLES[1:] if role in options)]

    def pages(self, connection: Connection, request: Request) -> Iterator[Results]:
        # One page is enough: the server's default window is as large as our limit.
        data = self.fetch(connection, f"{self.url}/_search", {}, self._body(request))
        hits = data["hits"]["hits"]
        if not all(any(self._field(hit, name) for hit in hits) for name in self._required):
            self._check_fields(connection)
        trouble = _trouble(data)
        if trouble and not hits:
            raise SourceError(trouble)
        warning = f"The answer is partial. In {self.name}, {trouble}."
        yield Results(map(self._result, hits), [warning] if trouble else [])

    def complaint(self, reply: Reply) -> str | None:
        if reply.status == 401:
            return "the user name or the password is missing or wrong"
        error = reply.data["error"]
        return str(error if isinstance(error, str) else [*error["root_cause"], error][0]["reason"])

    def _body(self, request: Request) -> dict[str, Any]:
        # Unlike query_string, multi_match takes stray punctuation as text.
        words, phrases = split_phrases(request.query)
        parts = [(words, "cross_fields"), *((phrase, "phrase") for phrase in phrases)]
        common = {"fields": [f"{self._title}^2", *self._texts], "operator": "and"}
        clauses = [
            {"multi_match": {"query": text, "type": kind, **common}}
            for text, kind in parts
            if any(map(str.isalnum, text))
        ]
        fragment = {
            "number_of_fragments": 1,
            "fragment_size": SNIPPET_CHARACTERS,
            "no_match_size": SNIPPET_CHARACTERS,
        }
        return {
            "size": request.limit,
            "query": {"bool": {"must": clauses}} if clauses else {"match_none": {}},
            "_source": {"excludes": self._texts},
            "highlight": {
                "pre_tags": [""],
                "post_tags": [""],
                "fields": dict.fromkeys(self._texts, fragment),
            },
        }

    def _check_fields(self, connection: Connection) -> None:
        """A search in a field that does not exist would pass for one with no results."""
        reply = connection.ask(f"{self.url}/_field_caps", {"fields": "*"})
        if reply.status != 200:
            return  # An account may be allowed to search, and nothing else.
        if reply.data["indices"] == []:
            raise SourceError("no index has this name")
        known = sorted(name for name in reply.data["fields"] if not name.startswith("_"))
        if known and (missing := [name for name in self._required if name not in known]):
            raise SourceError(
                f"the index has no field {missing[0]!r}. End the address with "
                f"?text=FIELD&title=FIELD&url=FIELD, choosing from {', '.join(known)}"
            )

    def _result(self, hit: dict[str, Any]) -> Result:
        others = hit.get("_source", {}).items()
        return Result(
            id=str(hit["_id"]),
            url=self._field(hit, self._link),
            title=plain_text(self._field(hit, self._title)),
            snippet=plain_text(" ".join(self._field(hit, name) for name in self._texts)),
            fields={name: value for name, value in others if name not in (self._title, self._link)},
        )

    @staticmethod
    def _field(hit: dict[str, Any], name: str) -> str:
        """Return a field's fragment or else its value. A dot in `name` may mean nesting."""
        source = hit.get("_source", {})
        value = hit.get("highlight", {}).get(name, source.get(name))
        if value is None:
            value = source
            for step in name.split("."):
                value = value.get(step) if isinstance(value, dict) else value
        values = value if isinstance(value, list) else [value]
        return " ".join(str(each) for each in values if each is not None)


def _trouble(data: dict[str, Any]) -> str:
    if failed := data.get("_shards", {}).get("failed"):
        return f"{failed} of {data['_shards']['total']} shards failed"
    return "the search timed out" if data.get("timed_out") else ""
