import json

import pytest
from formats.uploads import TEXTS, documents, texts, upload

from jidhr.errors import InputError
from jidhr.formats import read_results, receipts

ROWS = [{"id": str(number), "text": text} for number, text in enumerate(TEXTS)]
HITS = [
    {"_id": row["id"], "_source": {"text": row["text"]}, "highlight": {"text": ["فاز"]}}
    for row in ROWS
]
USERS = [{"id": "9", "description": "كاتب وصحفي"}]
REPLIES = {
    "with a text of its own": {"text": "نتائج البحث", "data": ROWS, "errors": []},
    "with a message": {"message": "Fetched all of the rows that were asked for", "articles": ROWS},
    "with a query": {"query": "نفط", "results": ROWS},
    "with other lists": {"data": ROWS, "includes": {"users": USERS}, "links": [{"rel": "next"}]},
    "with a longer list": {"facets": [{"name": "a"}] * 9, "posts": ROWS},
    "OpenSearch": {"took": 3, "hits": {"total": {"value": 5}, "hits": HITS}},
    "Solr": {"responseHeader": {"status": 0}, "response": {"numFound": 5, "docs": ROWS}},
    "GraphQL": {"data": {"site": {"posts": {"edges": [{"node": row} for row in ROWS]}}}},
    "JSON:API": {"data": [{"id": r["id"], "attributes": {"body": r["text"]}} for r in ROWS]},
    "Firebase": {"posts": {row["id"]: {"text": row["text"]} for row in ROWS}},
    "one key": {"تغريدات": ROWS},
    "by id": {f"{row['id']}": {"text": row["text"]} for row in ROWS},
    "split": {"columns": ["id", "text"], "index": [1] * 5, "data": [[*r.values()] for r in ROWS]},
    "a grid": {"range": "A1:B6", "values": [["id", "text"], *([*r.values()] for r in ROWS)]},
    "pandas' table": {"schema": {"fields": [{"name": "id"}, {"name": "text"}]}, "data": ROWS},
    "pages": [{"page": 1, "items": ROWS[:2]}, {"page": 2, "items": ROWS[2:]}, {"items": []}],
    "bare hits": HITS,
}


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("reply", REPLIES)
def test_rows_are_found_inside_a_reply(reply, indent):
    found = documents(json.dumps(REPLIES[reply], indent=indent), "a.json")
    assert [{"id": each.id, "text": each.text} for each in found] == ROWS


def test_a_reply_on_each_line():
    lines = (json.dumps({"data": rows, "meta": {}}) for rows in (ROWS[:2], ROWS[2:]))
    assert texts("\n".join(lines), "a.jsonl") == TEXTS


def test_a_list_of_texts():
    assert texts(json.dumps({"count": 5, "data": TEXTS}), "a.json") == TEXTS


@pytest.mark.parametrize("copies", [1, 3])
def test_a_document_with_a_list_of_its_own_stays_one(copies):
    tweet = {"text": TEXTS[0], "entities": {"hashtags": [{"text": "الدوري"}]}}
    assert texts("\n".join([json.dumps(tweet)] * copies), "a.jsonl") == TEXTS[:1] * copies


def test_a_named_column_is_found_at_depth():
    reply = {"result": {"rows": [{"fields": {"كلام": text}} for text in TEXTS]}}
    assert texts(json.dumps(reply), "a.json", text="كلام") == TEXTS


def test_a_list_that_is_left_out_is_named():
    with receipts() as seen:
        texts(json.dumps(REPLIES["with other lists"]), "a.json")
    assert "Not read: list 'includes.users' (1 row)" in seen.summary()


def test_two_likely_lists_need_a_choice():
    content = json.dumps({"train": ROWS[:3], "test": ROWS[3:]})
    with pytest.raises(InputError, match=r"--sheet.*'train', 'test'"):
        texts(content, "a.json")
    assert texts(content, "a.json", sheet="test") == TEXTS[3:]


def test_search_results_keep_their_query_and_may_be_wrapped():
    [found] = read_results(upload(json.dumps(REPLIES["with a query"]), "a.json"))
    assert (found.query, len(found.results)) == ("نفط", 5)
    [found] = read_results(upload(json.dumps(REPLIES["OpenSearch"]), "a.json"))
    assert [result.snippet for result in found.results] == TEXTS
