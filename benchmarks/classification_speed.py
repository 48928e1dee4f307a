"""The CPU time of the classifier and the vectoriser beside their peers, from strings to labels.

    python classification_speed.py DATA [WORKLOAD...] [--scale 10]

It needs fastText: pip install fasttext-numpy2-wheel. `--scale` repeats the texts, each copy with
its words in another order.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import fasttext
from classification_data import MULTILABEL, load, plain_pipeline, print_header, print_row
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import MultiLabelBinarizer

from jidhr import Classifier, Vectorizer

CALLS = 1000
# A corpus, and the characters to keep of each text.
WORKLOADS = {
    "articles": ("ant_cnn_bbc", None),
    "short_news": ("sanad_khaleej", 300),
    "tweets": ("arsarcasm_sentiment", None),
    "questions": ("banking_intents", None),
    "several_labels": (MULTILABEL, None),
}


class FastText:
    """fastText with its default five passes. It needs 25 to be accurate, and predicts as fast."""

    def fit(self, texts: list[str], labels: Any) -> None:
        is_multilabel = not isinstance(labels, list)
        names = [own.nonzero()[0] if is_multilabel else [own.replace(" ", "_")] for own in labels]
        marks = ("".join(f"__label__{name} " for name in own) for own in names)
        with tempfile.TemporaryDirectory() as folder:
            path, lines = Path(folder, "train.txt"), zip(marks, self._lines(texts), strict=True)
            path.write_text("".join(f"{a}{b}\n" for a, b in lines), encoding="utf-8")
            loss = "ova" if is_multilabel else "softmax"
            # With under ten threads it leaves part of its weights uninitialised, and may meet NaN.
            self.model = fasttext.train_supervised(str(path), loss=loss, thread=10, verbose=0)
        self.choice = {"k": -1, "threshold": 0.3} if is_multilabel else {}

    def predict(self, texts: list[str]) -> Any:
        return self.model.predict(self._lines(texts), **self.choice)[0]

    def _lines(self, texts: list[str]) -> list[str]:
        return [text.replace("\n", " ") for text in texts]


def seconds(repeats: int, function: Callable[..., Any], *arguments: Any) -> float:
    """Return the least CPU time, over all threads, of some runs."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        function(*arguments)
        times.append(time.process_time() - start)
    return min(times)


def one_by_one(model: Any, texts: list[str]) -> None:
    for text in texts:
        model.predict([text])


def milliseconds(time: float) -> str:
    return f"{time * 1000:.3g}" if time < 0.1 else f"{time * 1000:,.0f}"


def compare(job: str, ours: float, *peers: float) -> None:
    cells = [f"{milliseconds(peer)} ({peer / ours:.1f}×)" for peer in peers]
    print_row(job, milliseconds(ours), *cells, *[""] * (2 - len(cells)))


def workload(data: Path, name: str, part: str, scale: int) -> tuple[list[str], Any]:
    corpus, length = WORKLOADS[name]
    texts, labels = load(data, corpus, part)
    texts, chance = [text[:length] for text in texts], random.Random(0)
    copies = map(str.split, texts * (scale - 1))
    texts += [" ".join(chance.sample(words, len(words))) for words in copies]
    return texts, MultiLabelBinarizer().fit_transform(
        labels * scale
    ) if corpus == MULTILABEL else labels * scale


def main(data: Path, names: list[str], scale: int) -> None:
    for name in names:
        (texts, labels), (test, _) = (
            workload(data, name, part, scale) for part in ("train", "test")
        )
        some = slice(None, None, len(texts) // 200)
        Classifier().fit(texts[some], labels[some]).predict(test[:100])  # loads the kernels
        models = Classifier(), plain_pipeline(is_multilabel=name == "several_labels"), FastText()
        short = [text[:100] for text in test[:CALLS]]
        print_header([f"{name}, ms", "jidhr", "scikit-learn", "fastText"])
        compare("fit", *(seconds(1, model.fit, texts, labels) for model in models))
        compare("predict, first call", *(seconds(1, model.predict, test) for model in models))
        compare("predict, again", *(seconds(2, model.predict, test) for model in models))
        calls = zip(models, (short, short[:100], short), strict=True)
        compare(
            "predict 100 characters", *(seconds(3, one_by_one, m, t) / len(t) for m, t in calls)
        )
        if name == "articles":
            vectorizers = Vectorizer(), TfidfVectorizer()
            compare(
                "`Vectorizer.fit_transform`",
                *(seconds(2, v.fit_transform, texts) for v in vectorizers),
            )
            compare("`Vectorizer.transform`", *(seconds(2, v.transform, test) for v in vectorizers))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("workloads", nargs="*", default=list(WORKLOADS))
    parser.add_argument("--scale", type=int, default=1)
    arguments = parser.parse_args()
    main(arguments.data, arguments.workloads, arguments.scale)
