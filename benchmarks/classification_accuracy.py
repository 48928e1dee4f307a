"""The default classifier beside the plain and the character n-gram pipelines.

    python classification_accuracy.py DATA [TABLE...] [--no-characters]

The tables are whole, few, skewed, suspects and sample. The character pipeline is slow on news.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from classification_data import (
    CORPORA,
    MULTILABEL,
    character_pipeline,
    load,
    plain_pipeline,
    print_header,
    print_row,
)
from sklearn.metrics import f1_score
from sklearn.preprocessing import MultiLabelBinarizer

from jidhr import Classifier, sample
from jidhr.classification import suspects
from jidhr.classification.evaluation.metrics import measure

SIZES = (5, 20, 100)
DRAWS = 5
SKEW = 30
PEERS = {"plain": plain_pipeline, "characters": character_pipeline}
# The sample's classes, and the sections of each corpus that match them.
SECTIONS = {
    "رياضة": ("sport", "sports"),
    "اقتصاد": ("economy", "finance"),
    "سياسة": ("middleEast", "politics"),
    "صحة": ("medical",),
    "ثقافة": ("culture",),
}


def arrays(data: Path, corpus: str, part: str) -> tuple[Any, Any]:
    texts, labels = load(data, corpus, part)
    return np.array(texts, object), np.array(labels)


def fitted(texts: Any, labels: Any) -> list[Any]:
    peers = (peer(is_multilabel=labels.ndim == 2) for peer in PEERS.values())
    return [model.fit(texts, labels) for model in (Classifier(), *peers)]


def f_scores(labels: Any, guesses: Any) -> list[float]:
    """Return micro F, which with one label a text is accuracy, and macro F."""
    return [
        100 * f1_score(labels, guesses, average=kind, zero_division=0)
        for kind in ("micro", "macro")
    ]


def cell(numbers: Any) -> str:
    return " / ".join(f"{number:.1f}" for number in numbers)


def calibration_error(classifier: Classifier, texts: Any, labels: Any) -> float:
    model, probabilities = classifier.model_, classifier.predict_proba(texts)
    truths = labels > 0 if model.is_multilabel else labels[:, None] == classifier.classes_
    found = model.labels, truths, model.given(probabilities), probabilities
    return measure(*found, is_multilabel=model.is_multilabel).calibration_error


def tests(data: Path) -> Iterator[tuple[str, list[Any], Any, Any]]:
    for corpus in CORPORA:
        models = fitted(*arrays(data, corpus, "train"))
        for name in (corpus, f"{corpus}_saudi")[: 1 + (corpus == "banking_intents")]:
            yield name, models, *arrays(data, name, "test")
    (texts, labels), (test, truths) = (load(data, MULTILABEL, part) for part in ("train", "test"))
    binarizer = MultiLabelBinarizer().fit(labels)
    yield MULTILABEL, fitted(texts, binarizer.transform(labels)), test, binarizer.transform(truths)


def whole(data: Path) -> None:
    print_header(["accuracy / macro F", "jidhr", *PEERS, "jidhr's calibration error"])
    for name, models, texts, labels in tests(data):
        cells = (cell(f_scores(labels, model.predict(texts))) for model in models)
        print_row(name, *cells, f"{calibration_error(models[0], texts, labels):.3f}")


def draw(labels: Any, sizes: Any, chance: np.random.RandomState) -> Any:
    members = (np.flatnonzero(labels == label) for label in np.unique(labels))
    return np.concatenate(
        [chance.permutation(rows)[:size] for rows, size in zip(members, sizes, strict=True)]
    )


def few(data: Path) -> None:
    print_header([f"macro F of {' / '.join(['jidhr', *PEERS])}, texts a class", *SIZES])
    for corpus in CORPORA[:3]:
        texts, labels = arrays(data, corpus, "train")
        test, truths = arrays(data, corpus, "test")
        tested, cells = np.random.RandomState(0).permutation(len(test))[:2000], []
        for size in SIZES:
            scores = []
            for chance in map(np.random.RandomState, range(DRAWS)):
                drawn = draw(labels, [size] * len(set(labels)), chance)
                models = fitted(texts[drawn], labels[drawn])
                scores.append(
                    [f_scores(truths[tested], m.predict(test[tested]))[1] for m in models]
                )
            cells.append(cell(np.mean(scores, axis=0)))
        print_row(corpus, *cells)


def skewed(data: Path) -> None:
    """Draw classes whose sizes fall evenly to a thirtieth, from the training and the test texts."""
    print_header(["accuracy / macro F / error in shares", "jidhr", *PEERS])
    for corpus in CORPORA[:3]:
        parts, scores = [arrays(data, corpus, part) for part in ("train", "test")], []
        names, counts = np.unique(parts[0][1], return_counts=True)
        shares = float(SKEW) ** -(np.argsort(np.argsort(-counts)) / (len(names) - 1))
        for chance in map(np.random.RandomState, range(3)):
            drawn = [draw(labels, (shares * 900).astype(int), chance) for _, labels in parts]
            (texts, labels), (test, truths) = (
                (a[at], b[at]) for (a, b), at in zip(parts, drawn, strict=True)
            )
            for guesses in (model.predict(test) for model in fitted(texts, labels)):
                error = sum(
                    abs(np.mean(guesses == name) - np.mean(truths == name)) for name in names
                )
                scores.append([*f_scores(truths, guesses), 50 * error])
        print_row(corpus, *map(cell, np.reshape(scores, (3, -1, 3)).mean(axis=0)))


def planted(data: Path) -> None:
    print_header(["corpus", "planted mistakes in the top twentieth, %"])
    for corpus in CORPORA:
        texts, labels = arrays(data, corpus, "train")
        names, numbers = np.unique(labels, return_inverse=True)
        wrong = np.arange(0, len(labels), 20)
        numbers[wrong] += np.random.RandomState(0).randint(1, len(names), len(wrong))
        found = [each.index for each in suspects(texts, numbers % len(names))[: len(wrong)]]
        print_row(corpus, f"{100 * np.isin(wrong, found).mean():.0f}")


def sample_model(data: Path) -> None:
    """Score the page's built-in model, which is trained on the sample, on real news."""
    classifier = Classifier().fit_documents(sample.documents())
    print_header(["recall, %", *SECTIONS])
    for corpus in CORPORA[:2]:
        texts, labels = arrays(data, corpus, "test")
        guesses = classifier.predict(texts)
        found = ((name, guesses[np.isin(labels, sections)]) for name, sections in SECTIONS.items())
        print_row(
            corpus,
            *(f"{100 * np.mean(own == name):.0f}" if len(own) else "" for name, own in found),
        )


TABLES = {"whole": whole, "few": few, "skewed": skewed, "suspects": planted, "sample": sample_model}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("tables", nargs="*", default=list(TABLES))
    parser.add_argument("--no-characters", action="store_true")
    arguments = parser.parse_args()
    if arguments.no_characters:
        del PEERS["characters"]
    for table in arguments.tables:
        TABLES[table](arguments.data)
