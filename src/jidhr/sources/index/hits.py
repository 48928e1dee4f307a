"""Turns ranked documents into results, each with its snippet."""

from collections.abc import Sequence

from jidhr.records import Result
from jidhr.sources.index.kernels.passages import START
from jidhr.sources.index.rows import from_json
from jidhr.sources.index.snapshot import Snapshot
from jidhr.sources.index.store import Store

_SNIPPET_CHARACTERS = 1_000
_OPENERS = "«“([{﴿"


def results_of(
    snapshot: Snapshot, documents: Sequence[int], passages: Sequence[Sequence[float]]
) -> list[Result]:
    """Return a result for each document. Only its passage is read, however long its text is."""
    results, passage_of = {}, dict(zip(documents, passages, strict=True))
    for part, some, numbers in snapshot.by_part(documents):
        store = snapshot.parts[part].store
        headings = store.headings(numbers)
        for document, number in zip(some, numbers, strict=True):
            id, url, title, label, cells = headings[number]
            fields = {} if cells == "{}" else from_json(cells)
            if label is not None:
                fields = {"label": from_json(label), **fields}
            snippet = _snippet(store, number, *map(int, passage_of[document][START:]))
            results[document] = Result(id, url, title, snippet, fields)
    return [results[document] for document in documents]


def _snippet(store: Store, number: int, start: int, middle: int, end: int) -> str:
    start = max(start, middle - _SNIPPET_CHARACTERS // 2)
    end = start + _SNIPPET_CHARACTERS if end < 0 else min(end, start + _SNIPPET_CHARACTERS)
    passage, has_more = store.passage(number, start, end)
    passage = " ".join((passage.rstrip(_OPENERS) if has_more else passage).split())
    return f"{'… ' * bool(start)}{passage}{' …' * has_more}"
