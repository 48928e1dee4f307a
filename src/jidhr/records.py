"""The plain records that every layer shares."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self


class LabelList(str):
    """A cell that holds a list of labels. It reads as them with commas between, and has `names`."""

    names: tuple[str, ...]

    def __new__(cls, names: Iterable[str]) -> "LabelList":
        names = tuple(names)
        joined = super().__new__(cls, ", ".join(names))
        joined.names = names
        return joined

    def __getnewargs__(self) -> tuple[Any, ...]:
        return (self.names,)


@dataclass(frozen=True, slots=True)
class Document:
    """A text to classify or index. `fields` holds the other columns of its row."""

    text: str
    label: str | None = None
    id: str | None = None
    title: str = ""
    url: str = ""
    fields: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Result:
    """One hit of a search. The title and the snippet are plain text, never markup."""

    id: str = ""
    url: str = ""
    title: str = ""
    snippet: str = ""
    fields: Mapping[str, Any] = field(default_factory=dict)


class Notice(str):
    """A warning with a `code` and `arguments`, as an error has, for wording it in other ways."""

    code: str
    arguments: dict[str, Any]

    def __new__(cls, message: str, /, code: str = "", **arguments: Any) -> Self:
        notice = super().__new__(cls, message)
        notice.code, notice.arguments = code, arguments
        return notice


class Results(list[Result]):
    """The hits of a search, best first.

    `warnings` says why an answer is partial. `total` counts all the matches, or is None if the
    source does not tell. `facets` gives, for each column asked for, the number of matches with
    each value, commonest first. `suggestion` is a corrected query, or None.
    """

    def __init__(
        self,
        results: Iterable[Result] = (),
        warnings: Iterable[str] = (),
        *,
        total: int | None = None,
        facets: Mapping[str, dict[Any, int]] | None = None,
        suggestion: str | None = None,
    ) -> None:
        super().__init__(results)
        self.warnings = list(warnings)
        self.total = total
        self.facets = dict(facets or {})
        self.suggestion = suggestion


@dataclass(frozen=True, slots=True)
class Cluster:
    """A labelled group of results. `members` are indexes into the caller's own list."""

    label: str
    phrases: list[str]
    members: list[int]
    score: float
    children: list["Cluster"] = field(default_factory=list)
