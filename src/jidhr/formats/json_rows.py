"""JSON Lines, and JSON that holds a list of rows."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from jidhr.errors import InputError, LimitError
from jidhr.formats.columns import usual_columns
from jidhr.formats.streams import BLOCK_BYTES, MAX_ROW_BYTES, Lines, cut_blocks, join_bytes
from jidhr.formats.table import Block, Row, Table, check_width, parsed_blocks

MAX_OBJECT_BYTES = 256 * 2**20

# Not strict, so that a tab typed inside a string is kept. NaN stands for a missing value.
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=str)
_SPACE = re.compile(r"\s*")


def _as_row(value: Any, place: str) -> Row:
    if isinstance(value, dict):
        return value
    if isinstance(value, str):
        return {"text": value}
    raise InputError(f"{place} is neither a JSON object nor a string.")


def _parse_lines(lines: Lines) -> list[Row]:
    rows = []
    for offset, line in enumerate(lines.decode()):
        if not (line := line.strip(" \t\r\n\ufeff")):
            continue
        try:
            value, end = _DECODER.raw_decode(line)
        except (ValueError, RecursionError):
            end = 0
        if end < len(line):
            raise InputError(f"{lines.place(offset)} is not valid JSON.")
        rows.append(value if type(value) is dict else _as_row(value, lines.place(offset)))
    return rows


def _list_items(chunks: Iterator[bytes], name: str) -> Iterator[Row]:
    """Yield the items of a JSON list, holding only a few of them at a time."""
    texts = codecs.iterdecode(chunks, "utf-8")
    text, at, line, marks = "", 0, 1, "["

    def place() -> str:
        return f"Line {line + text.count(chr(10), 0, at)} of {name}"

    def read_more() -> bool:
        nonlocal text, at, line
        if len(text) - at > MAX_ROW_BYTES:
            raise LimitError(f"{place()} is broken, or starts a row of over 64 MB, the limit.")
        more = next(texts, "")
        text, at, line = text[at:] + more, 0, line + text.count("\n", 0, at)
        return bool(more)

    def peek() -> str:
        nonlocal at
        while (at := _SPACE.match(text, at).end()) == len(text) and read_more():  # type: ignore[union-attr]
            pass
        return text[at : at + 1]

    while peek() == marks:
        at, marks = at + 1, ","
        while peek() != "]":
            try:
                value, end = _DECODER.raw_decode(text, at)
            except (ValueError, RecursionError) as error:
                if read_more():
                    continue
                raise InputError(f"{place()} starts a row that is not valid JSON.") from error
            yield value if type(value) is dict else _as_row(value, place())
            at = end
            break
    closed, at = peek() == "]", at + 1
    if not closed or peek():
        raise InputError(f"{place()} is not valid JSON.")


def _object_rows(data: bytes, name: str) -> list[Row]:
    """Return the rows of a JSON object, as an API or a data frame lays them out."""
    try:
        value = _DECODER.decode(data.decode())
    except json.JSONDecodeError as error:
        raise InputError(f"Line {error.lineno} of {name} is not valid JSON.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON.") from error
    if not isinstance(value, dict):
        return [_as_row(value, name)]
    parts = list(value.values())
    if parts and all(isinstance(part, dict) for part in parts):  # pandas: {column: {row: cell}}
        if all(key.isdigit() for key in parts[0]) or usual_columns(value, "text"):
            return [{column: value[column].get(key) for column in value} for key in parts[0]]
        return parts
    lists = [part for part in parts if isinstance(part, list) and part]
    tables = [part for part in lists if isinstance(part[0], dict)]
    if len(tables) == 1 and "query" not in value and not usual_columns(value, "text"):
        return [_as_row(item, f"A row of {name}") for item in tables[0]]
    if not tables and len(lists) == len(parts) and len({len(part) for part in lists}) == 1:
        return [dict(zip(value, cells, strict=True)) for cells in zip(*parts, strict=True)]
    return [value]


def _is_lines(head: bytes, suffix: str) -> bool:
    """Tell JSON Lines from one JSON object."""
    first, *others = head.strip().splitlines()[:2]
    if not others:  # The only line so far may be a row that is longer than `head`.
        return suffix in (".jsonl", ".ndjson") and len(head) >= BLOCK_BYTES
    return first.rstrip().endswith((b"}", b'"')) or (suffix == ".jsonl" and first.strip() != b"{")


def _blocks(head: bytes, chunks: Iterator[bytes], name: str, suffix: str) -> Iterator[Block]:
    chunks = chain([head], chunks)
    try:
        if head.lstrip().startswith(b"["):
            yield from parsed_blocks(_list_items(chunks, name))
        elif _is_lines(head, suffix):
            yield from (partial(_parse_lines, lines) for lines in cut_blocks(chunks, name))
        else:
            yield from parsed_blocks(_object_rows(join_bytes(chunks, name, MAX_OBJECT_BYTES), name))
    except UnicodeDecodeError as error:
        raise InputError(f"{name} has bytes that are not UTF-8.") from error


def looks_like_json(head: bytes) -> bool:
    """Tell JSON from running text, when the file's name does not."""
    return bool(re.match(rb'\s*(?:\[\s*)?\{\s*"[^"]*"\s*:|\s*\[\s*"[^"]*"\s*[,\]]', head))


def read_json(head: bytes, chunks: Iterator[bytes], name: str, suffix: str) -> Table:
    """Read rows whose text is `head` and then `chunks`. The first block names the columns."""
    blocks = _blocks(head, chunks, name, suffix)
    first = next(filter(None, (block() for block in blocks)), [])
    columns = list(dict.fromkeys(chain.from_iterable(first)))
    check_width(len(columns), name)
    return Table(name, columns, chain([partial(list, first)], blocks))


def _encode(row: Row) -> str:
    try:
        return _ENCODER.encode(row)
    except ValueError:  # JSON has no NaN, which the decoder turns into null.
        return _ENCODER.encode(_DECODER.decode(json.dumps(row, default=str)))


def encode_json_lines(rows: Iterable[Row]) -> bytes:
    """Return rows as JSON Lines. An unpaired surrogate becomes its JSON escape."""
    return "\n".join([*map(_encode, rows), ""]).encode(errors="backslashreplace")
