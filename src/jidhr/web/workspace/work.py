"""The work on a collection's files. Each function runs as a job, and writes only in `folder`."""

import io
import itertools
import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

from jidhr import formats
from jidhr.errors import InputError
from jidhr.formats.plain import is_text_name
from jidhr.records import Cluster, Document
from jidhr.web.jobs import Progress, Report, cap_memory
from jidhr.web.limits import MAX_COLLECTION_MEMORY, MAX_COLLECTION_ROWS
from jidhr.web.uploads import Reading, check_rows, first_rows, no_rows

MODEL_FILE, SUSPECTS_FILE = "model.jidhr", "suspects.json"
TOPICS_FILE, TOPICS_PAGE = "topics.json", "topics.html"
SUSPECT_COLUMNS = ("id", "text", "label", "suggested", "probability")

_REPORT_EVERY = 500  # rows
_FOLDS, _MOST_ROWS_FOR_FOLDS = 5, 5_000
_MOST_SUSPECTS = 1_000
_EXCERPT = 500  # characters


class Topics(NamedTuple):
    """A collection's topics, whose members are indexes into `ids`."""

    ids: list[str]
    topics: list[Cluster]


def preview(files: Path, reading: Reading, report: Report) -> formats.Preview:
    """Return the first rows of the first file, and how it would be read."""
    return first_rows(_enter(files)[0], reading)


def index(files: Path, reading: Reading, folder: Path, report: Report) -> dict[str, Any]:
    """Index the files, and return what was read of them."""
    from jidhr.sources import Index

    def reported() -> Iterator[Document]:
        for done, document in enumerate(documents):
            if not done % _REPORT_EVERY:
                report(Progress("indexing", done / len(documents), done))
            yield document
        report(Progress("saving"))

    with formats.receipts() as receipts:
        documents = _documents(files, _unlabelled(reading), report)
    Index(folder).add(reported())
    unused = sum((Counter(receipt.unused) for receipt in receipts), Counter())
    return {
        "rows": len(documents),
        "columns": list(dict.fromkeys(name for each in documents for name in each.fields)),
        "without_text": sum(not document.text.strip() for document in documents),
        "unused": sum(unused.values()),
        "other_sheets": sorted({sheet for each in receipts for sheet in each.other_sheets}),
    }


def find_topics(
    files: Path,
    reading: Reading,
    count: int | None,
    page: dict[str, Any],
    folder: Path,
    report: Report,
) -> None:
    """Write the topics, and a report of them with the settings `page`."""
    from jidhr import topics
    from jidhr.reports.topics import topics_page

    documents = _documents(files, _unlabelled(reading), report)
    found = topics(documents, count, on_progress=lambda share: report(Progress("grouping", share)))
    report(Progress("saving"))
    record = {"ids": [each.id for each in documents], "topics": list(map(asdict, found))}
    _write(folder / TOPICS_FILE, json.dumps(record))
    _write(folder / TOPICS_PAGE, topics_page(documents, found, **page))


def read_topics(folder: Path) -> Topics:
    """Return what `find_topics` wrote."""

    def topic(record: dict[str, Any]) -> Cluster:
        return replace(Cluster(**record), children=list(map(topic, record["children"])))

    stored = json.loads((folder / TOPICS_FILE).read_bytes())
    return Topics(stored["ids"], list(map(topic, stored["topics"])))


def with_topics(files: Path, reading: Reading, folder: Path, name: str, report: Report) -> bytes:
    """Return the user's table with each row's topic, in the format that `name` asks for."""
    from jidhr.clustering import topic_columns

    table = formats.load(_enter(files), **_unlabelled(reading))
    output = io.BytesIO()
    output.name = name
    table.write(output, topic_columns(read_topics(folder).topics, len(table.documents)))
    return output.getvalue()


def train(
    files: Path, reading: Reading, separator: str | None, folder: Path, report: Report
) -> dict[str, Any]:
    """Write a model and the rows that look mislabelled, and return how good the model is."""
    from jidhr.classification import Classifier, evaluate_classifier, suspect_documents

    def tested(_: int) -> None:
        report(Progress("testing", next(models) / (folds or 1)))

    documents = _documents(files, reading, report)
    if separator:
        documents = [_with_one_separator(document, separator) for document in documents]
    report(Progress("training"))
    classifier = Classifier().fit_documents(documents, separator=separator)
    classifier.save(folder / MODEL_FILE)

    models, used = itertools.count(1), classifier.counts_.used
    folds = _FOLDS if used <= _MOST_ROWS_FOR_FOLDS else None
    report(Progress("testing", 0))
    try:
        run = evaluate_classifier(documents, folds=folds, separator=separator, on_progress=tested)
        report(Progress("checking"))
        suspects = suspect_documents(documents, separator=separator)
    except InputError:  # Too few rows to set some aside, though enough to learn from.
        scores, suspects = None, []
    else:
        scores = _scores(run.best.metrics, classifier.top_words(6)) | {"folds": folds}
    rows = [
        {
            "id": documents[each.index].id,
            "text": documents[each.index].text[:_EXCERPT],
            "label": _joined(each.label),
            "suggested": _joined(each.suggested),
            "probability": round(each.probability, 4),
        }
        for each in suspects[:_MOST_SUSPECTS]
    ]
    _write(folder / SUSPECTS_FILE, json.dumps(rows))
    return {
        "column": reading["label"],
        "rows": used,
        "unused": len(documents) - used,
        "labels": len(classifier.classes_),
        "is_multilabel": classifier.model_.is_multilabel,
        "scores": scores,
    }


def _with_one_separator(document: Document, separator: str) -> Document:
    """The page does not ask which comma stands between labels, so each kind counts."""
    from jidhr.classification.labels import SEPARATORS

    if type(document.label) is not str:  # There is none, or the file has them as a list.
        return document
    return replace(document, label=re.sub(f"[{SEPARATORS}]", separator, document.label))


def _scores(metrics: Any, top_words: dict[Any, list[str]]) -> dict[str, Any]:
    labels: list[dict[str, Any]] = [
        asdict(scores) | {"label": str(label), "words": top_words.get(label, [])}
        for label, scores in metrics.labels.items()
    ]
    return {
        "accuracy": metrics.accuracy,
        "macro_f": metrics.macro.f,
        "micro_f": metrics.micro.f,
        "commonest_share": max(each["texts"] for each in labels) / metrics.macro.texts,
        "labels": sorted(labels, key=lambda each: -each["texts"]),
    }


def _joined(labels: Any) -> str:
    return "، ".join(map(str, labels)) if isinstance(labels, list) else str(labels)


def _unlabelled(reading: Reading) -> Reading:
    """Leave the labels among the other columns, to filter by."""
    return reading | {"label": False}


def _write(path: Path, text: str) -> None:
    with formats.atomic_write(path) as stream:
        stream.write(text.encode(errors="replace"))


def _enter(files: Path) -> list[Path]:
    """Return what to read, by names that tell nothing of this machine when a message has them."""
    cap_memory(MAX_COLLECTION_MEMORY)
    os.chdir(files)
    paths = sorted(path for path in Path().rglob("*") if path.is_file())
    # One text file has a document a line, and several are a document each.
    return [Path()] if len(paths) > 1 and all(is_text_name(path.name) for path in paths) else paths


def _documents(files: Path, reading: Reading, report: Report) -> list[Document]:
    """Return every row, with an id of its own: its place, if it has none or repeats one."""
    sources, documents = _enter(files), dict[str, Document]()
    for row, document in enumerate(formats.read(sources, **reading), 1):
        id = document.id or str(row)
        while id in documents:
            id = f"{id}-{row}"
        documents[id] = replace(document, id=id)
        if row % _REPORT_EVERY == 1:
            check_rows(str(sources[0]), row, MAX_COLLECTION_ROWS)
            report(Progress("reading", rows=row - 1))
    if not documents:
        raise no_rows(str(sources[0]))
    return list(documents.values())
