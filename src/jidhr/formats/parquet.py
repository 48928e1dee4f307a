"""Parquet, which needs the `parquet` extra."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import IO, Any

from jidhr.errors import InputError, import_extra
from jidhr.formats.delimited import flat_text
from jidhr.formats.streams import BLOCK_BYTES
from jidhr.formats.table import BLOCK_ROWS, Block, Row, Table, batches

_GROUP_ROWS = 2000


def _arrow() -> Any:
    import_extra("pyarrow.parquet", extra="parquet")
    return import_extra("pyarrow", extra="parquet")


def read_parquet(stream: IO[bytes], name: str) -> Table:
    """Read a file a few rows at a time."""
    arrow = _arrow()
    faults = (arrow.ArrowException, OSError, ValueError, OverflowError)
    damaged = InputError(f"{name} is not a Parquet file that can be read.")

    def blocks() -> Iterator[Block]:
        try:
            for batch in file.iter_batches(BLOCK_ROWS, use_threads=False):
                yield partial(list, batch.to_pylist())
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
        texts = [v if v is None else flat_text(v).encode(errors="backslashreplace") for v in values]
        return arrow.array(texts, field.type)
    try:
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
    groups = batches(rows, _GROUP_ROWS)
    first = next(groups, [])
    plain_types = {str: arrow.string(), float: arrow.float64()}
    types = {name: plain_types.get(kind, kind) for name, kind in types.items()}
    schema = arrow.schema(
        (name, types[name] if name in types else _infer_type(arrow, [r.get(name) for r in first]))
        for name in columns
    )
    with arrow.parquet.ParquetWriter(stream, schema) as writer:
        for group in chain([first], groups):
            arrays = [_column(arrow, f, group, is_inferred=f.name not in types) for f in schema]
            writer.write_table(arrow.table(arrays, schema=schema))
