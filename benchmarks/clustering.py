"""Quality and speed of jidhr's clusterers beside scikit-learn's agglomerative clustering.

    pip install PyStemmer
    python benchmarks/clustering.py DATA [quality] [labels] [roots] [speed]

The result lists are in DATA/cluster, and the scorer is scoring/clusters.py.
"""

import argparse
import json
import re
import runpy
import time
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import Stemmer as snowball
from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import TfidfVectorizer
from threadpoolctl import threadpool_limits

import jidhr
from jidhr.clustering import ALGORITHMS, MAX_RESULTS, evaluate
from jidhr.formats import read_results
from jidhr.text import default_stop_words

Hits = list[dict[str, Any]]
Groups = list[tuple[str, list[int]]]
Clusterer = Callable[[str, Hits], Groups]

ARABIC_SETS = ("wiki_names", "wiki_topics", "news_sections")
SETS = (*ARABIC_SETS, "ambient")
ROUNDS = 3
STEMMER = snowball.Stemmer("arabic")


def ours(query: str, results: Hits, **settings: Any) -> Groups:
    return [(each.label, each.members) for each in jidhr.cluster(results, query, **settings)]


def light_stems(text: str) -> list[str]:
    stop_words = default_stop_words()
    return STEMMER.stemWords([w for w in re.findall(r"\w+", text.lower()) if w not in stop_words])


def agglomerative(query: str, results: Hits) -> Groups:
    """TF-IDF of Snowball's light stems, and average linkage. It makes no labels."""
    texts = [f"{result['title']} {result['snippet']}" for result in results]
    vectors = TfidfVectorizer(analyzer=light_stems, sublinear_tf=True).fit_transform(texts)
    linkage = AgglomerativeClustering(
        None, metric="precomputed", linkage="average", distance_threshold=0.975
    )
    groups = linkage.fit_predict(1 - (vectors @ vectors.T).toarray())
    return [("", np.flatnonzero(groups == group).tolist()) for group in range(groups.max() + 1)]


CLUSTERERS: dict[str, Clusterer] = {
    **{f"`{name}`": partial(ours, algorithm=name) for name in ALGORITHMS},
    "scikit-learn, agglomerative": agglomerative,
}
ROOTS_TAKEN: dict[str, Clusterer] = {
    "not at all (`stc`)": CLUSTERERS["`stc`"],
    "before the tree (`stc`, `khoja`)": partial(ours, algorithm="stc", stemmer="khoja"),
    "before the tree (`stc`, `root`)": partial(ours, algorithm="stc", stemmer="root"),
    "after it (`awsrc`, `khoja`)": CLUSTERERS["`awsrc`"],
    "after it (`awsrc`, `root`)": partial(ours, algorithm="awsrc", stemmer="root"),
}


def print_table(header: list[str], rows: Iterable[list[str]]) -> None:
    for cells in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(cells)} |")
    print()


@cache
def score(data: Path, name: str, clusterer: Clusterer) -> dict[str, float]:
    scorer = runpy.run_path(str(Path(__file__).with_name("scoring") / "clusters.py"))
    return scorer["score"](data / "cluster" / f"{name}.jsonl", clusterer)


def quality(data: Path) -> None:
    rows = [
        [title, *(f"{score(data, name, clusterer)['ari']:.3f}" for name in SETS)]
        for title, clusterer in CLUSTERERS.items()
    ]
    for title, first in (("tuned on", 0), ("not tuned on", 1)):
        halves = (read_results(data / "cluster" / f"{name}.jsonl")[first::2] for name in SETS)
        scores = (evaluate((each.query, each.results) for each in half) for half in halves)
        rows.insert(1 + first, [f"the half {title}", *(f"{each['ari']:.3f}" for each in scores)])
    print_table(["ARI", *SETS], rows)


def labels(data: Path) -> None:
    scores = [score(data, name, CLUSTERERS["`graph`"]) for name in SETS]
    figures = {
        "results in a cluster": "coverage",
        "members that have the label's words": "label_precision",
        "labels of one word": "label_single_word",
        "labels that are the query": "label_is_query",
        "labels with punctuation": "label_punctuation",
        "labels with a function word at an end": "label_function_edge",
    }
    rows = [[title, *(f"{each[key]:.1%}" for each in scores)] for title, key in figures.items()]
    print_table(["`graph`", *SETS], rows)


def roots(data: Path) -> None:
    rows = []
    for title, clusterer in ROOTS_TAKEN.items():
        scores = [score(data, name, clusterer) for name in ARABIC_SETS]
        clusters = np.mean([each["clusters"] for each in scores])
        precision = np.mean([each["label_precision"] for each in scores])
        aris = [f"{each['ari']:.3f}" for each in scores]
        rows.append([title, *aris, f"{clusters:.1f}", f"{precision:.1%}"])
    print_table(["roots taken", *ARABIC_SETS, "clusters", "members with the label's words"], rows)


def milliseconds(clusterer: Clusterer, cases: list[dict[str, Any]]) -> float:
    start = time.perf_counter()
    for case in cases:
        clusterer(case["query"], case["results"])
    return 1000 * (time.perf_counter() - start) / len(cases)


def speed(data: Path) -> None:
    """Time every list of 100 Arabic results, and lists made by joining several."""
    files = [(data / "cluster" / f"{name}.jsonl").read_bytes() for name in ARABIC_SETS]
    cases = [json.loads(line) for file in files for line in file.splitlines()]
    pool = [result for case in cases for result in case["results"]]
    loads = {100: [case for case in cases if len(case["results"]) == 100]}
    loads |= {size: [{"query": "", "results": pool[:size]}] for size in (1000, MAX_RESULTS)}
    rows = {title: [title] for title in CLUSTERERS}
    for load in loads.values():
        rounds = [[milliseconds(each, load) for each in CLUSTERERS.values()] for _ in range(ROUNDS)]
        for row, times in zip(rows.values(), zip(*rounds, strict=True), strict=True):
            row.append(f"{median(times):,.1f}")
    print_table(["ms a list", *(f"{size:,} results" for size in loads)], rows.values())


def main() -> None:
    tables = {table.__name__: table for table in (quality, labels, roots, speed)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(tables)}; all by default")
    arguments = parser.parse_args()
    with threadpool_limits(1):
        for name in arguments.tables or tables:
            tables[name](arguments.data)


if __name__ == "__main__":
    main()
