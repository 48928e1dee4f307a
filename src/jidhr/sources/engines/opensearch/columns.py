"""Filters, sorts and counts by an index's fields, each according to its mapped type."""

from datetime import timedelta
from typing import Any, NamedTuple, NoReturn

from jidhr.errors import InputError
from jidhr.formats.values import read_date, read_number
from jidhr.sources.engines.opensearch.queries import Json, any_of
from jidhr.sources.filters import Condition, known_column, sort_key
from jidhr.text import is_missing

MAX_FACET_VALUES = 1_000

_NUMBERS = "long integer short byte double float half_float scaled_float unsigned_long".split()
_KINDS = {
    **dict.fromkeys(_NUMBERS, "number"),
    **dict.fromkeys(["date", "date_nanos"], "date"),
    **dict.fromkeys(["keyword", "constant_keyword", "wildcard"], "keyword"),
    "boolean": "boolean",
}


class Column(NamedTuple):
    """A field that can be compared. `field` may be a text field's keyword subfield."""

    name: str
    field: str
    type: str

    @property
    def kind(self) -> str:
        return _KINDS[self.type]


class Columns:
    """The fields of an index, from the `fields` of a reply to _field_caps."""

    def __init__(self, capabilities: Json) -> None:
        self.types = {
            name: sorted(types) for name, types in capabilities.items() if not name.startswith("_")
        }
        self.names = sorted(
            name
            for name, types in self.types.items()
            if not {"object", "nested"} & {*types} and not self._is_subfield(name)
        )

    def filter(self, condition: Condition) -> Json:
        """Return the query for one condition of a `where`."""
        column = self._comparable(condition.column)
        if condition.values is None:
            return _between(column, condition.low, condition.high)
        values = [value for value in condition.values if not _is_empty(value)]
        if column.kind == "date":
            options = [_between(column, value, value) for value in values]
        else:
            options = [{"terms": {column.field: [_term(column, value) for value in values]}}]
        if len(values) < len(condition.values):
            options.append({"bool": {"must_not": {"exists": {"field": column.name}}}})
            if column.kind == "keyword":
                options.append({"term": {column.field: ""}})
        return any_of(options)

    def order(self, sort: str) -> list[Any]:
        """Return the `sort` of a request. Empty cells come last, and ties go by relevance."""
        name, descends = sort_key(sort)
        column = self._comparable(name)
        direction = "desc" if descends else "asc"
        return [{column.field: {"order": direction, "unmapped_type": column.type}}, "_score"]

    def aggregation(self, name: str) -> Json:
        """Return the aggregation that counts the matches with each value of a column."""
        return {"terms": {"field": self._comparable(name).field, "size": MAX_FACET_VALUES}}

    def counts(self, name: str, aggregated: Json) -> dict[Any, int]:
        """Read the answer to `aggregation`."""
        kind = self._comparable(name).kind
        buckets = [bucket for bucket in aggregated["buckets"] if bucket["key"] != ""]
        return {_value(bucket, kind): bucket["doc_count"] for bucket in buckets}

    def _is_subfield(self, name: str) -> bool:
        parent = self.types.get(name.rpartition(".")[0], ["object"])
        return not {"object", "nested"} & {*parent}

    def _comparable(self, name: str) -> Column:
        name = name if name in self.types else known_column(name, self.names)
        steps = name.split(".")
        ancestors = [".".join(steps[:depth]) for depth in range(1, len(steps))]
        if any("nested" in self.types.get(ancestor, ()) for ancestor in ancestors):
            raise _not_comparable(name, "nested")  # A plain query on it would match nothing.
        subfields = [each for each in self.types if each.rpartition(".")[0] == name]
        for field in [name, *filter(self._is_subfield, sorted(subfields))]:
            kinds = {_KINDS.get(each) for each in self.types[field]}
            if len(kinds) == 1 and None not in kinds:
                return Column(name, field, self.types[field][0])
        raise _not_comparable(name, " and ".join(self.types[name]))


def _not_comparable(name: str, mapped: str) -> InputError:
    return InputError(
        f"The field '{name}' is mapped as {mapped}. To filter, sort or count by it, "
        "map it as a keyword, a number or a date.",
        code="column_not_comparable",
        column=name,
    )


def _between(column: Column, low: Any, high: Any) -> Json:
    ends = {side: end for side, end in (("gte", low), ("lte", high)) if not _is_empty(end)}
    if not ends:
        return {"match_all": {}}
    if column.kind == "date":
        bounds = {side: _moment(column, end, side) for side, end in ends.items()}
        return {"range": {column.field: bounds | {"format": "strict_date_optional_time"}}}
    if column.kind == "keyword" and any(map(_is_number_or_date, ends.values())):
        raise InputError(
            f"The field '{column.name}' is mapped as text, in which 9 comes after 10. "
            "For a range, map it as a number or a date.",
            code="column_not_comparable",
            column=column.name,
        )
    return {"range": {column.field: {side: _term(column, end) for side, end in ends.items()}}}


def _is_empty(value: Any) -> bool:
    return not value.strip() if isinstance(value, str) else is_missing(value)


def _is_number_or_date(value: Any) -> bool:
    return read_number(value) is not None or read_date(value) is not None


def _moment(column: Column, value: Any, side: str) -> str:
    """Return the first or the last moment of a date, which may be a whole year."""
    period = read_date(value) or _misfit(column, value)
    moment = period.start if side == "gte" else period.end - timedelta(microseconds=1)
    return moment.isoformat(timespec="microseconds")


def _term(column: Column, value: Any) -> str | int | float:
    if column.kind == "number":
        number = read_number(value)
        return _misfit(column, value) if number is None else number
    if column.kind == "boolean":
        truth = str(value).lower()
        return truth if truth in ("true", "false") else _misfit(column, value)
    return str(value).encode(errors="replace").decode()


def _misfit(column: Column, value: Any) -> NoReturn:
    raise InputError(
        f"'{column.name}' holds {column.kind}s, and '{value!s:.40}' is not one.",
        code=f"not_a_{column.kind}",
        column=column.name,
        value=str(value),
    )


def _value(bucket: Json, kind: str) -> Any:
    if kind == "date":
        return bucket["key_as_string"].removesuffix("T00:00:00.000Z")
    return bool(bucket["key"]) if kind == "boolean" else bucket["key"]
