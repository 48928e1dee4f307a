"""Score a search function on judged questions, and build the peer that it is compared with.

    python retrieval.py DOCS.jsonl.gz QUERIES.jsonl

prints the peer's figures. The peer is BM25 in tantivy over light10 stems, as in Lucene's
Arabic analyser: any word may match, and the title counts half as much again.
"""

from __future__ import annotations

import gzip
import json
import math
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import fmean, median

Search = Callable[[str], list[str]]


def documents(path: str | Path) -> list[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def score(path: str | Path, search: Search) -> dict[str, float]:
    """nDCG@10 and the median milliseconds of `search`, which returns ids, best first."""
    gains, times = [], []
    for line in Path(path).read_text("utf-8").splitlines():
        case = json.loads(line)
        start = time.perf_counter()
        found = search(case["query"])[:10]
        times.append(1000 * (time.perf_counter() - start))
        gain = sum(1 / math.log2(rank) for rank, i in enumerate(found, 2) if i in case["relevant"])
        best = sum(1 / math.log2(rank + 2) for rank in range(min(10, len(case["relevant"]))))
        gains.append(gain / best)
    return {"ndcg": fmean(gains), "ms": median(times)}


def peer(docs: Iterable[dict[str, str]]) -> Search:
    import tantivy
    from tantivy import Occur, Query

    import jidhr

    light10 = jidhr.Stemmer("light10")
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("id", stored=True, tokenizer_name="raw")
    for field in ("title", "text"):
        builder.add_text_field(field, tokenizer_name="whitespace")
    schema = builder.build()
    index = tantivy.Index(schema)
    writer = index.writer(num_threads=1)
    for doc in docs:
        title, text = light10.lines([doc.get("title", ""), doc["text"]])
        writer.add_document(tantivy.Document(id=doc["id"], title=title, text=text))
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    searcher = index.searcher()

    def search(query: str) -> list[str]:
        clauses = [
            (Occur.Should, Query.boost_query(Query.term_query(schema, field, term), weight))
            for term in light10(query)
            for field, weight in (("text", 1.0), ("title", 0.5))
        ]
        hits = searcher.search(Query.boolean_query(clauses), 10).hits
        return [searcher.doc(address)["id"][0] for _, address in hits]

    return search


if __name__ == "__main__":
    print(score(sys.argv[2], peer(documents(sys.argv[1]))))
