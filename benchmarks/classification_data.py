"""What the classification benchmarks share: the corpora, the plain pipeline and table printing."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import jidhr

CORPORA = ("ant_cnn_bbc", "sanad_khaleej", "arsarcasm_sentiment")


def corpus_path(data: Path, corpus: str, part: str) -> Path:
    return data / "classify" / f"{corpus}.{part}.jsonl.gz"


def load(data: Path, corpus: str, part: str) -> tuple[list[str], list[Any]]:
    """Return the texts and labels of a corpus's part "train" or "test"."""
    documents = list(jidhr.read(corpus_path(data, corpus, part)))
    return [document.text for document in documents], [document.label for document in documents]


def plain_pipeline() -> Any:
    return make_pipeline(TfidfVectorizer(), LinearSVC(random_state=0))


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(names: Iterable[object]) -> None:
    names = list(names)
    print()
    print_row(*names)
    print("|" + "---|" * len(names))
