"""How a document is laid out in tantivy: whole, so that it can be analysed again, and as terms."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from itertools import pairwise
from typing import Any

import numpy as np
import tantivy

from jidhr.errors import InputError
from jidhr.records import Document
from jidhr.sources.index.terms import Term, fingerprint, terms_of, word_tokens
from jidhr.text import Words, WordTable, check_text, is_missing

SPELLING_MARK = "~"
ROOT_MARK = "#"
_BATCH_CHARACTERS = 1 << 19
_BATCH_DOCUMENTS = 5_000
_REMEMBERED_WORDS = 200_000
_DECODER = json.JSONDecoder(parse_constant=lambda _: None)  # JSON proper has no NaN.
_NAMED = ("id", "title", "url", "label")


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_bytes_field("document", stored=True)
    for name in ("key", "analyser"):
        builder.add_text_field(name, tokenizer_name="raw", index_option="basic")
    for name in ("forms", "lemmas"):
        builder.add_text_field(name, tokenizer_name="whitespace", index_option="position")
    # `kin` has other likely lemmas, folded spellings and roots; `title` has the title's lemmas.
    for name in ("kin", "title"):
        builder.add_text_field(name, tokenizer_name="whitespace", index_option="freq")
    return builder.build()


SCHEMA = _schema()


def key_of(document_id: object) -> str:
    """Return the term that stands for an id, of whatever length."""
    return blake2b(str(document_id).encode(errors="replace"), digest_size=16).hexdigest()


def stored_document(entry: tantivy.Document) -> Document:
    """Return the document of an entry."""
    return Document(**_DECODER.decode(entry["document"][0].decode()))


def entry_batches(documents: Iterable[Any]) -> Iterator[list[tuple[str, tantivy.Document]]]:
    """Turn a stream of documents, dicts or strings into batches of entries, each with its key."""
    vocabulary = _Vocabulary()
    batch: list[Document] = []
    size = 0
    for document in map(_as_document, documents):
        batch.append(document)
        size += len(document.title) + len(document.text)
        if size >= _BATCH_CHARACTERS or len(batch) >= _BATCH_DOCUMENTS:
            yield list(_entries(batch, vocabulary))
            batch, size = [], 0
    if batch:
        yield list(_entries(batch, vocabulary))


def _as_document(item: Any) -> Document:
    if isinstance(item, str):
        item = Document(item)
    elif isinstance(item, Mapping) and "text" in item:
        named = {name: str(item[name]) for name in _NAMED if not is_missing(item.get(name))}
        others = {name: value for name, value in item.items() if name not in ("text", *_NAMED)}
        item = Document("" if is_missing(item["text"]) else item["text"], **named, fields=others)
    if not isinstance(item, Document):
        raise InputError(f"Expected a Document, a string or a dict with a text, not {item!r:.60}.")
    check_text(item.title)
    check_text(item.text)
    return item


class _Vocabulary:
    """Remembers the first words of a stream, which take in its commonest, for later batches."""

    def __init__(self) -> None:
        self._table = WordTable()
        self._terms = np.empty((3, 0), dtype=object)

    def spell_out(self, words: Words) -> list[list[str]]:
        """Return what `words` put in the fields forms, lemmas and kin."""
        ids, fresh = self._table.find(words), WordTable()
        unknown = ids < 0
        ids[unknown] = len(self._table) + fresh.add(words[unknown])
        new = terms_of(fresh.words)
        rows = [[term.form for term in new], [term.lemma for term in new], list(map(_kin, new))]
        terms = np.hstack([self._terms, np.array(rows, dtype=object)])
        if len(self._table) < _REMEMBERED_WORDS:
            self._table.add(fresh.words)
            self._terms = terms
        return [row[ids].tolist() for row in terms]


def _entries(
    documents: Sequence[Document], vocabulary: _Vocabulary
) -> Iterator[tuple[str, tantivy.Document]]:
    tokens = word_tokens([part for each in documents for part in (each.title, each.text)])
    forms, lemmas, kin = vocabulary.spell_out(tokens.words)
    parts = [slice(*bounds) for bounds in pairwise(tokens.bounds.tolist())]
    analyser = fingerprint()
    for document, title, text in zip(documents, parts[::2], parts[1::2], strict=True):
        document_id, stored = _serialised(document)
        key = key_of(document_id)
        entry = tantivy.Document()
        entry.add_bytes("document", stored)
        entry.add_text("key", key)
        entry.add_text("analyser", analyser)
        entry.add_text("title", " ".join(lemmas[title]))
        for part in (title, text):  # Added apart, so that no phrase runs from one into the other.
            entry.add_text("forms", " ".join(forms[part]))
            entry.add_text("lemmas", " ".join(lemmas[part]))
            entry.add_text("kin", " ".join(dict.fromkeys(kin[part])))
        yield key, entry


def _kin(term: Term) -> str:
    kin = " ".join(term.other_lemmas)
    if term.spelling != term.form:
        kin += f" {SPELLING_MARK}{term.spelling}"
    return f"{kin} {ROOT_MARK}{term.root}" if term.root else kin


def _serialised(document: Document) -> tuple[str, bytes]:
    """Return a document's id and its JSON. Without an id of its own, its content makes one."""
    record = {
        "text": document.text,
        "title": document.title,
        "url": document.url,
        "label": document.label,
        "fields": {str(name): value for name, value in document.fields.items()},
    }
    content = _json(record)
    own_id = "" if document.id is None else str(document.id)
    document_id = own_id if own_id.strip() else blake2b(content, digest_size=12).hexdigest()
    return document_id, b'{"id": %b, %b' % (_json(document_id), content[1:])


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, default=_plain).encode(errors="replace")


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else str(value)
