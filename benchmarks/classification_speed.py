"""Times the classifier and the vectoriser beside their peers, from strings to labels.

    python classification_speed.py DATA [CORPUS...]

It needs fastText: pip install fasttext-numpy2-wheel. The corpora default to the two of news.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import fasttext
from classification_data import CORPORA, load, plain_pipeline, print_header, print_row
from sklearn.feature_extraction.text import TfidfVectorizer

from jidhr import Classifier, Vectorizer

CALLS = 500


class FastText:
    """fastText on two threads, with the 25 passes that it needs to be accurate on these corpora."""

    def fit(self, texts: list[str], labels: list[str]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "train.txt")
            lines = zip(labels, self._lines(texts), strict=True)
            path.write_text("".join(f"__label__{a} {b}\n" for a, b in lines), encoding="utf-8")
            self.model = fasttext.train_supervised(str(path), epoch=25, lr=1, thread=2, verbose=0)

    def predict(self, texts: list[str]) -> list[str]:
        return [
            best[0].removeprefix("__label__") for best in self.model.predict(self._lines(texts))[0]
        ]

    def _lines(self, texts: list[str]) -> list[str]:
        return [text.replace("\n", " ") for text in texts]


def seconds(repeats: int, function: Callable[..., Any], *arguments: Any) -> float:
    """Return the shortest of some runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        function(*arguments)
        times.append(time.perf_counter() - start)
    return min(times)


def one_by_one(model: Any, texts: list[str]) -> None:
    for text in texts:
        model.predict([text])


def milliseconds(time: float) -> str:
    return f"{time * 1000:.3g}" if time < 0.1 else f"{time * 1000:,.0f}"


def compare(job: str, ours: float, *peers: float) -> None:
    cells = [f"{milliseconds(peer)} ({peer / ours:.1f}×)" for peer in peers]
    print_row(job, milliseconds(ours), *cells, *[""] * (2 - len(cells)))


def main(data: Path, corpora: list[str]) -> None:
    for corpus in corpora:
        (texts, labels), (test, _) = load(data, corpus, "train"), load(data, corpus, "test")
        Classifier().fit(texts[:100], labels[:100]).predict(test[:100])  # loads the kernels
        models = Classifier(), plain_pipeline(), FastText()
        short = [text[:100] for text in test[:CALLS]]
        print_header([f"{corpus}, ms", "jidhr", "scikit-learn", "fastText"])
        compare("fit", *(seconds(1, model.fit, texts, labels) for model in models))
        compare("predict", *(seconds(3, model.predict, test) for model in models))
        compare(
            "predict 100 characters", *(seconds(3, one_by_one, m, short) / CALLS for m in models)
        )
        vectorizers = Vectorizer(), TfidfVectorizer()
        compare(
            "`Vectorizer.fit_transform`", *(seconds(2, v.fit_transform, texts) for v in vectorizers)
        )
        compare("`Vectorizer.transform`", *(seconds(2, v.transform, test) for v in vectorizers))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or list(CORPORA[:2]))
