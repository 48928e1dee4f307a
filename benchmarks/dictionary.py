"""nDCG@10 of OpenSearch with the rules of `jidhr dictionary`, beside its stock Arabic analyser.

    python benchmarks/dictionary.py DATA URL CONFIG

URL is a scratch OpenSearch on this machine, and CONFIG its config folder. The script makes, and
then deletes, an index and a file there whose names start with jidhr-benchmark.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import httpx
from scoring import retrieval

import jidhr
from jidhr.sources import open_source
from jidhr.sources.engines.dictionary import index_settings, write_dictionary

NAME = "jidhr-benchmark"
HEADLINES = 1_000
FIELDS = {
    "the stock `arabic` analyser": ["text.stock", "title.stock^0.5"],
    "jidhr's stop words and the stock stemmer": ["text.stems", "title.stems^0.5"],
    "jidhr's lemmas": ["text", "title^0.5"],
    "lemmas and stems": ["text", "title^0.5", "text.stems^0.5", "title.stems^0.25"],
}

Collection = tuple[str, list[dict[str, str]], Path]


def collections(data: Path, scratch: Path) -> Iterator[Collection]:
    for name in ("wiki", "passages"):
        documents = retrieval.documents(data / f"search/{name}.docs.jsonl.gz")
        yield name, documents, data / f"search/{name}.queries.jsonl"
    # A story's own headline is the query, and the story without it is the answer.
    stories = retrieval.documents(data / "classify/ant_cnn_bbc.train.jsonl.gz")
    parts = [(story["id"], *story["text"].partition("\n")[::2]) for story in stories]
    cases = [{"query": headline, "relevant": [id]} for id, headline, _ in parts[:HEADLINES]]
    (scratch / "queries").write_text("\n".join(map(json.dumps, cases)))
    yield "headlines", [{"id": id, "text": body} for id, _, body in parts], scratch / "queries"


def load(client: httpx.Client, documents: list[dict[str, str]], rules: Path) -> None:
    write_dictionary(rules, (f"{each.get('title', '')} {each['text']}" for each in documents))
    body = json.loads(index_settings(rules))
    for field in body["mappings"]["properties"].values():
        field["fields"]["stock"] = {"type": "text", "analyzer": "arabic"}
    client.put("", json=body).raise_for_status()
    for start in range(0, len(documents), 500):
        lines = [
            json.dumps(line) + "\n"
            for document in documents[start : start + 500]
            for line in ({"index": {"_id": document["id"]}}, document)
        ]
        headers = {"Content-Type": "application/x-ndjson"}
        assert not client.post("_bulk", content="".join(lines), headers=headers).json()["errors"]
    client.post("_refresh").raise_for_status()


def any_word(client: httpx.Client, fields: list[str], query: str) -> list[str]:
    match = {"multi_match": {"query": query, "type": "most_fields", "fields": fields}}
    reply = client.post("_search", json={"query": match, "_source": False}).raise_for_status()
    return [hit["_id"] for hit in reply.json()["hits"]["hits"]]


def through_jidhr(source: Any, query: str) -> list[str]:
    return [hit.id for hit in jidhr.search(query, source, 10)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("url")
    parser.add_argument("config", type=Path)
    arguments = parser.parse_args()
    address, rules = f"{arguments.url.rstrip('/')}/{NAME}", arguments.config / f"{NAME}.txt"
    with httpx.Client(base_url=address, timeout=600) as client, tempfile.TemporaryDirectory() as at:
        searches = {name: partial(any_word, client, fields) for name, fields in FIELDS.items()}
        source = open_source(f"opensearch:{address}")
        searches["`jidhr search` on that index"] = partial(through_jidhr, source)
        for collection, documents, queries in collections(arguments.data, Path(at)):
            try:
                load(client, documents, rules)
                for name, search in searches.items():
                    ndcg = retrieval.score(queries, search)["ndcg"]
                    print(f"{collection}\t{ndcg:.3f}\t{name}", flush=True)
            finally:
                client.delete("")
                rules.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
