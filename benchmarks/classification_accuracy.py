"""The default classifier beside the plain pipeline: python classification_accuracy.py DATA

It prints scores on the test files, and a learning curve of five random draws a point.
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
from classification_data import CORPORA, load, plain_pipeline, print_header, print_row
from sklearn.metrics import accuracy_score, f1_score

from jidhr import Classifier
from jidhr.classification.evaluation.metrics import measure

SIZES = (5, 20, 100, 200)
DRAWS = 5


def calibration_error(classifier: Classifier, texts: list[str], labels: list[Any]) -> float:
    shares, truths = classifier.predict_proba(texts), classifier.classes_.searchsorted(labels)
    metrics = measure(list(classifier.classes_), truths, shares.argmax(axis=1), shares.max(axis=1))
    return metrics.calibration_error


def whole_corpora(data: Path) -> None:
    print_header(
        ["corpus", "jidhr accuracy", "macro F", "calibration error", "plain accuracy", "macro F"]
    )
    for corpus in CORPORA:
        training, (texts, labels) = load(data, corpus, "train"), load(data, corpus, "test")
        ours, cells = Classifier().fit(*training), []
        for model in (ours, plain_pipeline().fit(*training)):
            guesses = model.predict(texts)
            scores = accuracy_score(labels, guesses), f1_score(labels, guesses, average="macro")
            cells += [f"{100 * score:.1f}" for score in scores]
        print_row(corpus, *cells[:2], f"{calibration_error(ours, texts, labels):.3f}", *cells[2:])


def learning_curve(data: Path) -> None:
    print_header(["texts a class", *SIZES])
    for corpus in CORPORA:
        texts, labels = (np.array(column, object) for column in load(data, corpus, "train"))
        test_texts, test_labels = (column[:2000] for column in load(data, corpus, "test"))
        cells = []
        for size in SIZES:
            scores = []
            for chance in map(np.random.RandomState, range(DRAWS)):
                members = (np.flatnonzero(labels == label) for label in np.unique(labels))
                drawn = np.concatenate([chance.permutation(rows)[:size] for rows in members])
                ours, plain = (
                    m.fit(texts[drawn], labels[drawn]) for m in (Classifier(), plain_pipeline())
                )
                fs = [
                    f1_score(test_labels, m.predict(test_texts), average="macro")
                    for m in (ours, plain)
                ]
                scores.append([*fs, calibration_error(ours, test_texts, test_labels)])
            our_f, plain_f, error = np.mean(scores, axis=0)
            cells.append(f"{100 * our_f:.1f} / {100 * plain_f:.1f} ({error:.2f})")
        print_row(corpus, *cells)


if __name__ == "__main__":
    whole_corpora(Path(sys.argv[1]))
    learning_curve(Path(sys.argv[1]))
