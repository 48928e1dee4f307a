"""JSON Lines, and JSON that holds a list of rows."""

import codecs
import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from jidhr.errors import InputError, LimitError
from jidhr.formats.delimited_output import flat_text
from jidhr.formats.json_layouts import as_row, find_nesting, find_wrapping, frame_rows
from jidhr.formats.reading import Reading
from jidhr.formats.streams import (
    BLOCK_BYTES,
    MAX_ROW_BYTES,
    Lines,
    cut_blocks,
    join_bytes,
    not_utf8,
    suffix_of,
)
from jidhr.formats.table import Block, Row, Table, check_width, parsed_blocks, peek_rows

MAX_OBJECT_BYTES = 256 * 2**20
RESULT_KEYS = ("results", "documents")

# Not strict, so that a tab typed inside a string is kept. NaN stands for a missing value.
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=flat_text)
_SPACE = re.compile(r"\s*")


def _invalid(name: str, line: int, text: str, at: int) -> InputError:
    """Name the line at fault, and the slip if it is a usual one."""
    before, after = text[max(at - 200, 0) : at].rstrip(), text[at : at + 200].lstrip()
    if after.startswith(("//", "/*", "#")):
        cause = ": JSON has no comments"
    elif re.match(r",\s*(?:[]}]|\Z)", before[-1:] + after) or after.rstrip() == ",":
        cause = ": it has a comma with nothing after it"
    else:
        cause = ": JSON takes double quotation marks" if after.startswith("'") else ""
    message = f"Line {line} of {name} is not valid JSON{cause}."
    return InputError(message, code="invalid_json", name=name, line=line)


def _parse_lines(lines: Lines) -> list[Row]:
    rows = []
    for offset, line in enumerate(lines.decode()):
        if not (line := line.strip(" \t\r\n\ufeff")):
            continue
        try:
            value, end = _DECODER.raw_decode(line)
        except (ValueError, RecursionError) as error:
            end = min(getattr(error, "pos", 0), len(line) - 1)
        if end < len(line):
            raise _invalid(lines.name, lines.start + offset, line, end)
        rows.append(
            value if type(value) is dict else as_row(value, lines.place(offset), lines.name)
        )
    return rows


def _list_items(chunks: Iterator[bytes], name: str) -> Iterator[Row]:
    """Yield the items of a JSON list, holding only a few of them at a time."""
    texts = codecs.iterdecode(chunks, "utf-8")
    text, at, line, marks = "", 0, 1, "["

    def place() -> str:
        return f"Line {line + text.count(chr(10), 0, at)} of {name}"

    def invalid(position: int) -> InputError:
        return _invalid(name, line + text.count("\n", 0, position), text, position)

    def read_more() -> bool:
        nonlocal text, at, line
        if len(text) - at > MAX_ROW_BYTES:
            raise LimitError(
                f"{place()} is broken, or starts a row of over 64 MB, the limit.",
                code="large_file",
                name=name,
            )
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
                raise invalid(getattr(error, "pos", at)) from error
            yield value if type(value) is dict else as_row(value, place(), name)
            at = end
            break
    closed, at = peek() == "]", at + 1
    if not closed or peek():
        raise invalid(at - 1)


def _whole_value(data: bytes, name: str) -> Row:
    try:
        value = _DECODER.decode(data.decode())
    except json.JSONDecodeError as error:
        raise _invalid(name, error.lineno, error.doc, error.pos) from error
    except UnicodeDecodeError as error:
        raise not_utf8(name, name) from error
    except (ValueError, RecursionError) as error:
        raise _invalid(name, 1, "", 0) from error
    return as_row(value, name, name)


def _is_lines(head: bytes, suffix: str) -> bool:
    """Tell JSON Lines from one JSON object."""
    first, *others = head.strip().splitlines()[:2]
    if not others:  # The only line so far may be a row that is longer than `head`.
        return suffix in (".jsonl", ".ndjson") and len(head) >= BLOCK_BYTES
    return first.rstrip().endswith((b"}", b'"')) or (suffix == ".jsonl" and first.strip() != b"{")


def _checked(items: Iterator[Row], name: str) -> Iterator[Row]:
    try:
        yield from items
    except UnicodeDecodeError as error:
        raise not_utf8(name, name) from error


def looks_like_json(head: bytes) -> bool:
    """Tell JSON from running text, when the file's name does not."""
    return bool(re.match(rb'\s*(?:\[\s*)?\{\s*"[^"]*"\s*:|\s*\[\s*"[^"]*"\s*[,\]]', head))


def _changed(change: Callable[[list[Row]], list[Row]], block: Block) -> list[Row]:
    return change(block())


def _each_block(table: Table, change: Callable[[list[Row]], list[Row]]) -> Table:
    return replace(table, blocks=(partial(_changed, change, block) for block in table.blocks))


def read_json(
    head: bytes, chunks: Iterator[bytes], name: str, reading: Reading, *, by_query: bool = False
) -> Table:
    """Read rows whose text is `head` and then `chunks`. The first block names the columns.

    With `by_query`, an object that holds a query's results stays whole.
    """
    chunks, is_one = chain([head], chunks), False
    blocks: Iterable[Block]
    if head.lstrip().startswith(b"["):
        blocks = parsed_blocks(_checked(_list_items(chunks, name), name))
    elif _is_lines(head, suffix_of(name)):
        blocks = (partial(_parse_lines, lines) for lines in cut_blocks(chunks, name))
    else:
        value = _whole_value(join_bytes(chunks, name, MAX_OBJECT_BYTES), name)
        rows = frame_rows(value, reading)
        blocks, is_one = parsed_blocks([value] if rows is None else rows), rows is None
    first, table = peek_rows(Table(name, [], blocks))
    is_query = by_query and any(isinstance(r.get(k), list) for r in first[:1] for k in RESULT_KEYS)
    if not is_query and (wrapping := find_wrapping(first, name, reading, is_one=is_one)):
        table = replace(
            _each_block(table, wrapping.unwrap),
            all_sheets=list(wrapping.sizes),
            sheets=[wrapping.name],
            other_sheets={k: size for k, size in wrapping.sizes.items() if k != wrapping.name},
            doubt=wrapping.doubt,
        )
        first, table = peek_rows(replace(table, blocks=parsed_blocks(table.rows())))
    if not is_query and (lift := find_nesting(first, reading)):
        first, table = peek_rows(_each_block(table, lift))
    columns = list(dict.fromkeys(chain.from_iterable(first)))
    check_width(len(columns), name)
    return replace(table, columns=columns)


def _encode(row: Row) -> str:
    try:
        return _ENCODER.encode(row)
    except ValueError:  # JSON has no NaN, which the decoder turns into null.
        return _ENCODER.encode(_DECODER.decode(json.dumps(row, default=flat_text)))


def encode_json_lines(rows: Iterable[Row]) -> bytes:
    """Return rows as JSON Lines. An unpaired surrogate becomes its JSON escape."""
    return "\n".join([*map(_encode, rows), ""]).encode(errors="backslashreplace")
