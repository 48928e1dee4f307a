import pytest

from jidhr import Result
from jidhr.errors import InputError, SourceError
from jidhr.sources import open_source, search


@pytest.fixture
def news(opensearch):
    return open_source(f"opensearch:{opensearch}/news?text=body&title=headline&url=origin.link")


def test_a_hit_is_plain_text_and_keeps_its_other_fields(news):
    link = "https://example.org/25"
    fields = {"year": 2025, "origin": {"link": link}}
    expected = Result("25", link, "نهر", "يجري النهر من الجبل إلى البحر.", fields)
    assert search("جبل", news) == [expected]


@pytest.mark.parametrize(
    ("query", "limit", "expected"),
    [
        ("المكتبات", 12, 12),
        ("المكتبات", 10_000, 25),
        ('مكتبة: "(نادرة', 100, 25),
        ('"كتبا نادرة"', 100, 25),
        ('"نادرة كتبا"', 100, 0),
        ("زرافة", 100, 0),
        ("؟!", 100, 0),
    ],
)
def test_queries(news, query, limit, expected):
    assert len(search(query, news, limit=limit)) == expected


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("olds", r"no such index \[olds\]"),
        ("olds*", "no index has this name"),
        ("news", "no field 'text'.*body, headline"),
        ("news?text=bdy&title=headline", "no field 'bdy'"),
        ("news?text=body&title=heading", "no field 'heading'"),
    ],
)
def test_a_wrong_name_is_a_failure_and_not_an_empty_answer(opensearch, path, message):
    with pytest.raises(SourceError, match=message):
        search("نهر", f"elasticsearch:{opensearch}/{path}")


@pytest.mark.parametrize("path", ["", "/", "/news/_search", "/news?txet=body"])
def test_the_address_names_an_index(stub, path):
    with pytest.raises(InputError, match="ends in the index's name"):
        open_source(f"opensearch:{stub.url}{path}")


@pytest.mark.parametrize("trouble", [{"timed_out": True}, {"_shards": {"total": 5, "failed": 2}}])
def test_trouble_in_the_cluster_is_never_silent(stub, trouble):
    hit = {"_id": "1", "highlight": {"text": ["عين"]}}
    stub.replies = [{"hits": {"hits": [hit]}, **trouble}, {"hits": {"hits": []}, **trouble}]
    stub.replies.append((403, {}, {}))
    assert "partial" in search("عين", f"opensearch:{stub.url}/news").warnings[0]
    with pytest.raises(SourceError, match=r"timed out|2 of 5 shards"):
        search("عين", f"opensearch:{stub.url}/news")
