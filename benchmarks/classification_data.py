"""What the classification benchmarks share: the corpora, the peers and table printing."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import jidhr

CORPORA = ("ant_cnn_bbc", "sanad_khaleej", "arsarcasm_sentiment", "banking_intents")
MULTILABEL = "hotel_aspects"


def corpus_path(data: Path, corpus: str, part: str) -> Path:
    return data / "classify" / f"{corpus}.{part}.jsonl.gz"


def load(data: Path, corpus: str, part: str) -> tuple[list[str], list[Any]]:
    """Return the texts and labels, or lists of labels, of a corpus's part "train" or "test"."""
    documents = list(jidhr.read(corpus_path(data, corpus, part)))
    labels = [getattr(document.label, "names", document.label) for document in documents]
    return [document.text for document in documents], labels


def plain_pipeline(*, is_multilabel: bool = False) -> Any:
    svm = LinearSVC(random_state=0)
    return make_pipeline(TfidfVectorizer(), OneVsRestClassifier(svm) if is_multilabel else svm)


def character_pipeline(*, is_multilabel: bool = False) -> Any:
    """Return the plain pipeline on character 2- to 5-grams, balanced if labels are several."""
    vectorizer = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    svm = LinearSVC(random_state=0, class_weight="balanced" if is_multilabel else None)
    return make_pipeline(vectorizer, OneVsRestClassifier(svm) if is_multilabel else svm)


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(names: Iterable[object]) -> None:
    names = list(names)
    print()
    print_row(*names)
    print("|" + "---|" * len(names))
