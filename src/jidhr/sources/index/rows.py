"""A document as the store keeps it."""

import json
from collections.abc import Iterable, Iterator, Mapping
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np

from jidhr.errors import InputError
from jidhr.records import Document
from jidhr.text import check_text, is_missing

NAMED = ("id", "title", "url", "label")
_BATCH_CHARACTERS = 1 << 18
_BATCH_DOCUMENTS = 900  # SQLite may allow only 999 values in a statement.


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else str(value)


_to_json = json.JSONEncoder(ensure_ascii=False, default=_plain).encode
from_json = json.JSONDecoder(parse_constant=lambda _: None).decode  # JSON proper has no NaN.


class Row(NamedTuple):
    """`label` and `fields` are JSON. `origin` is the row's file, where its id was `own_id`."""

    id: str
    title: str
    url: str
    label: str | None
    fields: str
    origin: str | None
    own_id: str | None
    text: str

    @property
    def document(self) -> Document:
        """The document that was added."""
        label, fields = from_json(self.label or "null"), from_json(self.fields)
        return Document(self.text, label, self.id, self.title, self.url, fields)


def as_row(item: Any) -> Row:
    """Check a document, a dict or a string. Without an id of its own, its content makes one."""
    document = item if isinstance(item, Document) else _as_document(item)
    title, text = check_text(document.title), check_text(document.text)
    fields = {str(name): value for name, value in document.fields.items()}
    id = "" if document.id is None else storable(document.id)
    if not id.strip():
        # This must stay as it is, or a stored document would come back under a second id.
        content = {"text": text, "title": title, "url": document.url, "label": document.label}
        written = _to_json(content | {"fields": fields}).encode(errors="replace")
        id = blake2b(written, digest_size=12).hexdigest()
    label = None if document.label is None else storable(_to_json(document.label))
    url = storable(document.url) if document.url else ""
    cells = storable(_to_json(fields)) if fields else "{}"
    return Row(id, title and storable(title), url, label, cells, None, None, text)


def _as_document(item: Any) -> Document:
    if isinstance(item, str):
        return Document(item)
    if not (isinstance(item, Mapping) and "text" in item):
        raise InputError(f"Expected a Document, a string or a dict with a text, not {item!r:.60}.")
    named = {name: str(item[name]) for name in NAMED if not is_missing(item.get(name))}
    others = {name: value for name, value in item.items() if name not in ("text", *NAMED)}
    return Document("" if is_missing(item["text"]) else item["text"], **named, fields=others)


def storable(value: object) -> str:
    """Return a value as a string without lone surrogates, which no encoding can hold."""
    text = str(value)
    return text if text.isascii() else text.encode(errors="replace").decode()


def row_batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Group rows, in order, into batches that are stored and analysed together."""
    batch: list[Row] = []
    size = 0
    for row in rows:
        batch.append(row)
        size += len(row.title) + len(row.text)
        if size >= _BATCH_CHARACTERS or len(batch) >= _BATCH_DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
