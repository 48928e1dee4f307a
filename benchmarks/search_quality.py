"""nDCG@10 on judged questions, beside BM25 over light10 stems.

    python benchmarks/search_quality.py DATA

The weights were tuned on every other question, and the rest are held out. "Keywords" are the wiki
questions that have at most three words once their stop words and punctuation are dropped.
"""

import argparse
import json
import tempfile
from pathlib import Path
from typing import Any

from scoring import retrieval

import jidhr


def as_keywords(cases: list[dict[str, Any]]) -> list[dict[str, Any]]:
    words = jidhr.Stemmer("none")
    return [
        case | {"query": " ".join(kept)}
        for case in cases
        if 1 <= len(kept := words(case["query"])) <= 3
    ]


def ndcg(cases: list[dict[str, Any]], search: retrieval.Search) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "queries.jsonl")
        path.write_text("\n".join(map(json.dumps, cases)), encoding="utf-8")
        return retrieval.score(path, search)["ndcg"]


def report(folder: Path, name: str) -> None:
    documents = retrieval.documents(folder / f"{name}.docs.jsonl.gz")
    lines = (folder / f"{name}.queries.jsonl").read_text("utf-8").splitlines()
    cases = list(map(json.loads, lines))
    index, peer = jidhr.Index(), retrieval.peer(documents)
    index.add(documents)
    sets = {"all": cases, "held out": cases[1::2]}
    if name == "wiki":
        sets["keywords"] = as_keywords(cases)
    for kind, some in sets.items():
        ours = ndcg(some, lambda query: [hit.id for hit in index.search(query, 10)])
        print(f"| {name}, {kind} | {len(some):,} | {ours:.3f} | {ndcg(some, peer):.3f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds search/")
    folder = parser.parse_args().data / "search"
    print("| nDCG@10 | queries | jidhr | BM25 over light10 |", "|---|--:|--:|--:|", sep="\n")
    for name in ("wiki", "passages"):
        report(folder, name)


if __name__ == "__main__":
    main()
