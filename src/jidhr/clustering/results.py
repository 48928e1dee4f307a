"""What goes in and what comes out: a caller's results as records, and clusters as plain data."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any

from jidhr.errors import InputError
from jidhr.records import Cluster, Document, Result
from jidhr.text import is_missing, listed

ResultLike = Result | Document | Mapping[str, Any] | str
Passage = tuple[str, str, str]  # a title, a text and a URL

_KEYS = ("id", "url", "title", "snippet")


def as_results(results: Iterable[ResultLike]) -> list[Result]:
    """Return results, documents, dicts or strings as `Result` records."""
    return [each if isinstance(each, Result) else _as_result(each) for each in _listed(results)]


def as_passages(results: Iterable[ResultLike]) -> list[Passage]:
    """Return just what clustering reads of results, which is quicker than making records."""
    return [_as_passage(result) for result in _listed(results)]


def _listed(results: Iterable[ResultLike]) -> list[Any]:
    if isinstance(results, Mapping):
        raise InputError("Expected a list of results, but got one dict.")
    return listed(results, "results")


def _as_passage(result: Any) -> Passage:
    if type(result) is str:
        return "", result, ""
    if type(result) is Document:
        return result.title, result.text, result.url
    if type(result) is dict:
        title, snippet, url = result.get("title"), result.get("snippet"), result.get("url", "")
        if type(title) is type(snippet) is type(url) is str:
            return title, snippet, url
    record = result if isinstance(result, Result) else _as_result(result)
    return record.title, record.snippet, record.url


def _as_result(result: object) -> Result:
    if isinstance(result, dict | Mapping):
        if "title" not in result and "snippet" not in result:
            raise InputError(
                f"A result needs a title or a snippet, but one has the keys {list(result)!r:.80}."
            )
        fields = dict(result)
        id_, url = _as_text(fields.pop("id", "")), _as_text(fields.pop("url", ""))
        title, snippet = _as_text(fields.pop("title", "")), _as_text(fields.pop("snippet", ""))
        inner = fields.get("fields")  # as `result_record` writes them
        return Result(id_, url, title, snippet, inner if isinstance(inner, dict) else fields)
    if isinstance(result, Document):
        return Result(result.id or "", result.url, result.title, result.text, result.fields)
    if isinstance(result, str) or is_missing(result):
        return Result(snippet=_as_text(result))
    raise InputError(
        f"A result must be a Result, a dict or a string, not {type(result).__name__}: "
        f"{result!r:.60}."
    )


def _as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    return "" if is_missing(value) else str(value)


def check_count(name: str, count: object) -> None:
    """Refuse anything but a whole number of 1 or more."""
    if not isinstance(count, Integral) or int(count) < 1:
        raise InputError(f"{name} must be a whole number, 1 or more, not {count!r:.60}.")


def leftovers(results: Sequence[ResultLike], clusters: Iterable[Cluster]) -> list[int]:
    """Return the indexes of the results that are in no cluster."""
    placed = {member for cluster in clusters for member in cluster.members}
    return [index for index in range(len(results)) if index not in placed]


def result_record(result: Result) -> dict[str, Any]:
    """Return a result as plain data."""
    return {key: getattr(result, key) for key in _KEYS} | {"fields": dict(result.fields)}


def cluster_record(cluster: Cluster, results: Sequence[ResultLike] | None = None) -> dict[str, Any]:
    """Return a cluster as plain data. Given the clustered `results`, it also holds its own."""
    record = {
        "label": cluster.label,
        "phrases": cluster.phrases,
        "members": cluster.members,
        "score": cluster.score,
        "children": [cluster_record(child) for child in cluster.children],
    }
    if results is not None:
        own = as_results(results[member] for member in cluster.members)
        record["results"] = [result_record(result) for result in own]
    return record
