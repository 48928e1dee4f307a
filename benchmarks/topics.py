"""Quality, speed and memory of `jidhr.topics` beside TF-IDF, an SVD and k-means.

    python benchmarks/topics.py DATA [quality] [speed] [memory] [--size 10000]

The labelled files are in DATA/classify. `speed` and `memory` take SIZE news articles from
DATA/text and DATA/classify; past the 52,000 that there are, they join the halves of two.
"""

import argparse
import gzip
import json
import resource
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer
from threadpoolctl import threadpool_limits

import jidhr
from jidhr.clustering import topic_columns

TUNED_ON = ("ant_cnn_bbc.train", "sanad_khaleej.test", "banking_intents.test")
OTHERS = ("ant_cnn_bbc.test", "banking_intents_saudi.test")
NEWS = ("sanad_khaleej.train", "sanad_khaleej.test", "ant_cnn_bbc.train", "ant_cnn_bbc.test")
COUNT = 20


def ours(texts: list[str], count: int) -> list[str]:
    return list(map(str, topic_columns(jidhr.topics(texts, count), len(texts))["topic"]))


def peer(texts: list[str], count: int) -> list[str]:
    steps = make_pipeline(
        TfidfVectorizer(sublinear_tf=True, min_df=2, max_df=0.5),
        TruncatedSVD(100, random_state=0),
        Normalizer(),
        KMeans(count, random_state=0),
    )
    return list(map(str, steps.fit_predict(texts)))


METHODS: dict[str, Callable[[list[str], int], list[str]]] = {"jidhr": ours, "the peer": peer}


def labelled(data: Path, name: str) -> tuple[list[str], list[str]]:
    with gzip.open(data / "classify" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    return [row["text"] for row in rows], [row["label"] for row in rows]


def articles(data: Path, size: int) -> list[str]:
    with gzip.open(data / "text" / "khaleej.txt.gz", "rt", encoding="utf-8") as lines:
        texts = list(islice(lines, size))
    for name in NEWS:
        texts += labelled(data, name)[0] if len(texts) < size else []
    pairs = np.random.default_rng(0).integers(len(texts), size=(max(size - len(texts), 0), 2))
    halves = ((texts[one], texts[other]) for one, other in pairs.tolist())
    return texts[:size] + [a[: len(a) // 2] + b[len(b) // 2 :] for a, b in halves]


def quality(data: Path, _: int) -> None:
    print("| NMI | texts | topics | jidhr | the peer |\n|---|--:|--:|--:|--:|")
    for name in TUNED_ON + OTHERS:
        texts, labels = labelled(data, name)
        count = len(set(labels))
        scores = (normalized_mutual_info_score(labels, f(texts, count)) for f in METHODS.values())
        print(f"| {name} | {len(texts):,} | {count} | {' | '.join(f'{s:.3f}' for s in scores)} |")


def speed(data: Path, size: int) -> None:
    texts = articles(data, size)
    for name, method in METHODS.items():
        method(texts[:500], COUNT)
        start = time.process_time()
        method(texts, COUNT)
        print(f"{name}: {time.process_time() - start:.1f} s of CPU time for {size:,} articles")


def memory(data: Path, size: int) -> None:
    """Run it alone, since the peak is the whole process's, the texts included."""
    ours(articles(data, size), COUNT)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"jidhr: a peak of {peak:.2f} GB for {size:,} articles")


def main() -> None:
    tables = {table.__name__: table for table in (quality, speed, memory)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(tables)}")
    parser.add_argument("--size", type=int, default=10_000)
    arguments = parser.parse_args()
    with threadpool_limits(1):
        for name in arguments.tables or ("quality", "speed"):
            tables[name](arguments.data, arguments.size)


if __name__ == "__main__":
    main()
