"""Indexing and searching the wiki collection, beside tantivy's own Arabic stemmer.

    python benchmarks/search_speed.py DATA [--times 10]

A search gives ten results with their snippets, and each question is timed by its best of three.
The filters, which the peer is not given, use columns made at random.
"""

import argparse
import json
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from itertools import islice
from pathlib import Path

from search_systems import SYSTEMS

import jidhr
from jidhr.morphology.cache.words import forget

FILTERS = {
    "no filter": {},
    "a value and a range of dates": {"where": {"section": "3", "date": ("2015", "2019-06")}},
    "sorted by date": {"sort": "-date"},
    "counted by section": {"facets": ["section"]},
    "the tenth page": {"offset": 90},
}


def repeated(articles: Sequence[jidhr.Document], times: int) -> Iterator[jidhr.Document]:
    chance = random.Random(0)
    for copy in range(times):
        for each in articles:
            day = date(2010, 1, 1) + timedelta(chance.randrange(5_000))
            fields = {"section": str(chance.randrange(12)), "date": day.isoformat()}
            yield replace(each, id=f"{each.id}-{copy}", fields=fields)


def milliseconds(call: Callable[[], object], rounds: int = 1) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        call()
        times.append(1000 * (time.perf_counter() - start))
    return min(times)


def time_filters(index: jidhr.Index, questions: Sequence[str]) -> list[str]:
    lines = ["| jidhr | the first search, ms | median ms |", "|---|--:|--:|"]
    for name, options in FILTERS.items():
        search = partial(jidhr.Index(index.path).search, limit=10, **options)
        times = [milliseconds(partial(search, each)) for each in questions]
        lines.append(f"| {name} | {times[0]:.0f} | {statistics.median(times):.1f} |")
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds search/")
    parser.add_argument("--times", type=int, default=1, help="repeat the collection")
    parser.add_argument("--documents", type=int, help="take only the first articles")
    arguments = parser.parse_args()
    folder = arguments.data / "search"
    articles = list(islice(jidhr.read(folder / "wiki.docs.jsonl.gz"), arguments.documents))
    lines = (folder / "wiki.queries.jsonl").read_text("utf-8").splitlines()
    questions = [json.loads(line)["query"] for line in lines]
    documents = list(repeated(articles, arguments.times))
    jidhr.search('"عين" أفغانيستان')  # Compiling is not timed.
    forget()

    print(f"| {len(documents):,} articles | indexing, s | folder, MB | median ms | slowest ms |")
    print("|---|--:|--:|--:|--:|")
    for name, build in SYSTEMS.items():
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as place:
            start = time.perf_counter()
            search = build(documents, place)
            seconds = time.perf_counter() - start
            size = sum(file.stat().st_size for file in Path(place).iterdir()) / 1e6
            asked = questions if name == "jidhr" else questions[::5]  # The peer is slow.
            times = [milliseconds(partial(search, each, 10), 3) for each in asked]
            cells = (
                f"{seconds:.1f} | {size:.0f} | {statistics.median(times):.1f} | {max(times):.1f}"
            )
            print(f"| {name} | {cells} |")
            if name == "jidhr":
                filters = time_filters(jidhr.Index(place), questions[::10])
    print("", *filters, sep="\n")


if __name__ == "__main__":
    main()
