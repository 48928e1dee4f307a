import json
import math

import pytest

import jidhr


@pytest.mark.parametrize(("name", "floor"), [("passages", 0.95), ("wiki", 0.86)])
def test_judged_questions_find_their_documents(data_folder, name, floor):
    index = jidhr.Index()
    index.add_files(data_folder / "search" / f"{name}.docs.jsonl.gz")
    lines = (data_folder / "search" / f"{name}.queries.jsonl").read_text("utf-8").splitlines()
    gains = []
    for case in map(json.loads, lines):
        hits = [hit.id in case["relevant"] for hit in index.search(case["query"], 10)]
        gains.append(discounted(hits) / discounted([True] * min(10, len(case["relevant"]))))
    assert sum(gains) / len(gains) >= floor


def discounted(hits):
    return sum(hit / math.log2(rank) for rank, hit in enumerate(hits, 2))
