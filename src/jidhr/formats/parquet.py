"""Parquet, which needs the `parquet` extra."""

import datetime
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, repeat
from typing import IO, Any

from jidhr.errors import InputError, import_extra
from jidhr.formats.delimited_output import flat_text
from jidhr.formats.streams import BLOCK_BYTES
from jidhr.formats.table import BLOCK_CELLS, BLOCK_ROWS, Block, Row, Table, batches

_GROUP_ROWS = 2000


def _arrow() -> Any:
    import_extra("pyarrow.parquet", extra="parquet")
    return import_extra("pyarrow", extra="parquet")


class Nanoseconds(str):
    """A moment, time or duration that is finer than Python's types: its text, and its `count`."""

    count: int  # type: ignore[assignment]


def _with_nanoseconds(coarse: Any, rest: int, count: int) -> Any:
    if not rest:
        return coarse
    if isinstance(coarse, datetime.timedelta):
        text = f"{flat_text(coarse)}{'' if coarse.microseconds else '.000000'}"
    else:
        text = str(coarse.isoformat(timespec="microseconds")).replace("T", " ")
    fine = Nanoseconds(re.sub(r"\.\d{6}", rf"\g<0>{rest:03}", text))
    fine.count = count
    return fine


def _values(arrow: Any, column: Any) -> list[Any]:
    kind = column.type
    if getattr(kind, "unit", None) != "ns":
        return list(column.to_pylist())
    counts = column.cast(arrow.int64()).to_pylist()
    if arrow.types.is_timestamp(kind):
        coarser = arrow.timestamp("us", kind.tz)
    else:
        coarser = arrow.duration("us") if arrow.types.is_duration(kind) else arrow.time64("us")
    # A duration is written as its sign and its size, and a moment counts forwards.
    signs = [-1 if n and n < 0 and arrow.types.is_duration(kind) else 1 for n in counts]
    parts = [
        (None, 0) if n is None else divmod(n * s, 1000) for n, s in zip(counts, signs, strict=True)
    ]
    micro = [whole and whole * sign for (whole, _), sign in zip(parts, signs, strict=True)]
    coarse = arrow.array(micro, arrow.int64()).cast(coarser).to_pylist()
    return list(map(_with_nanoseconds, coarse, (rest for _, rest in parts), counts))


def read_parquet(stream: IO[bytes], name: str) -> Table:
    """Read a file a few rows at a time."""
    arrow = _arrow()
    faults = (arrow.ArrowException, OSError, ValueError, OverflowError)
    damaged = InputError(
        f"{name} is not a Parquet file that can be read.", code="damaged_file", name=name
    )

    def blocks() -> Iterator[Block]:
        try:
            for batch in file.iter_batches(BLOCK_ROWS, use_threads=False):
                cells = zip(*(_values(arrow, column) for column in batch.columns), strict=True)
                names = batch.schema.names
                yield partial(list, list(map(dict, map(zip, repeat(names), cells))))
        except faults as error:
            raise damaged from error

    try:
        file = arrow.parquet.ParquetFile(stream, buffer_size=BLOCK_BYTES, pre_buffer=False)
        types = {column.name: column.type for column in file.schema_arrow}
    except faults as error:
        raise damaged from error
    return Table(name, list(types), blocks(), types)


def _infer_type(arrow: Any, values: list[Any]) -> Any:
    """Return the values' common type, or else the type of text."""
    with suppress(arrow.ArrowException, OverflowError, UnicodeError):
        if not arrow.types.is_null(common := arrow.array(values).type):
            return common
    return arrow.string()


def _column(arrow: Any, field: Any, rows: list[Row], *, is_inferred: bool) -> Any:
    values = [row.get(field.name) for row in rows]
    if field.type == arrow.string():
        if set(map(type, values)) <= {str, type(None)}:
            with suppress(UnicodeError):
                return arrow.array(values, field.type)
        texts = [v if v is None else flat_text(v).encode(errors="backslashreplace") for v in values]
        return arrow.array(texts, field.type)
    try:
        if getattr(field.type, "unit", None) == "ns" and not is_inferred:
            return arrow.array(
                [v.count if type(v) is Nanoseconds else v for v in values], field.type
            )
        # Given the type, Arrow would cut 1.5 to 1. A cast refuses to.
        return arrow.array(values, None if is_inferred else field.type).cast(field.type)
    except (arrow.ArrowException, OverflowError, UnicodeError) as error:
        raise InputError(
            f"The column '{field.name}' changes its type, which Parquet does not allow: "
            "write .csv or .jsonl."
        ) from error


def write_parquet(
    stream: IO[bytes], columns: list[str], rows: Iterable[Row], types: dict[str, Any]
) -> None:
    """Write rows. The first of them decide the type of each column that is not in `types`."""
    arrow = _arrow()
    groups = batches(rows, min(_GROUP_ROWS, BLOCK_CELLS // max(len(columns), 1)))
    first = next(groups, [])
    plain_types = {str: arrow.string(), int: arrow.int64(), float: arrow.float64()}
    types = {name: plain_types.get(kind, kind) for name, kind in types.items()}
    schema = arrow.schema(
        (name, types[name] if name in types else _infer_type(arrow, [r.get(name) for r in first]))
        for name in columns
    )
    with arrow.parquet.ParquetWriter(stream, schema) as writer:
        for group in chain([first], groups):
            arrays = [_column(arrow, f, group, is_inferred=f.name not in types) for f in schema]
            writer.write_table(arrow.table(arrays, schema=schema))
