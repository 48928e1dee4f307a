from datetime import date

import httpx
import pytest

from jidhr import Document, Result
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
        ('في "كتبا نادرة"', 100, 25),
        ("في", 100, 0),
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


ARCHIVE = {
    "1": ("ارتفعت أسعار النفط وخام برنت", "اقتصاد", 2019, "2019-12-31T23:59:59.500Z"),
    "2": ("تراجعت أسعار النفط في آسيا", "طاقة", 2020, "2020-01-01"),
    "3": ("أسعار الذهب مستقرة إذا كان a<b اليوم", "اقتصاد", 2021, "2021-03-05T18:30:00Z"),
    "a/b?c": ("فاز الفريق بكأس آسيا", "", None, None),
}


@pytest.fixture(scope="module")
def archive(opensearch):
    """Apart from the text, the types are those that OpenSearch guesses."""
    types = {"text": {"type": "text", "analyzer": "arabic"}, "notes": {"type": "nested"}}
    with httpx.Client(base_url=f"{opensearch}/archive", timeout=120) as client:
        body = {"mappings": {"properties": types}, "settings": {"number_of_shards": 2}}
        client.put("", json=body).raise_for_status()
        for id, row in ARCHIVE.items():
            page = dict(zip(["text", "القسم", "year", "date"], row, strict=True))
            page |= {"free": id == "1", "notes": [{"by": "x"}]}
            path = "_doc/" + id.replace("/", "%2F").replace("?", "%3F")
            client.put(path, json=page).raise_for_status()
        client.post("_refresh").raise_for_status()
    return open_source(f"opensearch:{opensearch}/archive")


def ids(results):
    return " ".join(result.id for result in results)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("أسعار النفط", "1 2"),
        ("أسعار النفط -برنت", "2"),
        ("أسعار -في", "1 2 3"),
        ('أسعار -"النفط وخام"', "2 3"),
        ("الذهب OR برنت", "1 3"),
        ("الذهب OR في", "3"),
        ('أسعار آسيا OR "خام برنت"', "1 2"),
        ("-أسعار", "a/b?c"),
        ("لماذا تراجعت أسعار النفط؟", "1 2 3"),
        ("لماذا تراجعت أسعار +النفط؟", "1 2"),
        ("+النفط برنت", "1 2"),
        ('هل استقرت "أسعار الذهب"؟', "1 2 3"),
        ("تراجع أسعار النفط الخام في أسواق العالم", "1 2"),
    ],
)
def test_operators(archive, query, expected):
    results = search(query, archive, sort="year")
    assert (ids(results), results.total, results.warnings) == (expected, len(results), [])


def test_keywords_that_no_document_has_together(archive):
    results = search("الذهب برنت", archive, sort="year")
    assert ids(results) == "1 3"
    assert results.warnings[0].code == "some_words"
    assert search("+الذهب +برنت", archive) == []
    assert search("أسعار برنت", archive, where={"year": 2021}) == []


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ({"القسم": "اقتصاد"}, "1 3"),
        ({"القسم": ["طاقة", None]}, "2 a/b?c"),
        ({"القسم": []}, ""),
        ({"القسم": "اقتصاد", "year": (2020, None)}, "3"),
        ({"year": ["٢٠١٩", 2021.0]}, "1 3"),
        ({"year": (None, "2020")}, "1 2"),
        ({"date": 2019}, "1"),
        ({"date": "٥ مارس ٢٠٢١"}, "3"),
        ({"date": ("2020-01", date(2021, 3, 5))}, "2 3"),
        ({"date": "2021-03-05 21:30 +03:00"}, "3"),
        ({"date": []}, ""),
        ({"year": float("nan")}, "a/b?c"),
        ({"free": True}, "1"),
    ],
)
def test_where(archive, where, expected):
    assert ids(search("", archive, where=where, sort="year")) == expected


def test_sort_offset_total_and_facets(archive):
    facets = ["القسم", "year", "free", "date"]
    results = search("أسعار OR الفريق", archive, 2, offset=1, sort="-date", facets=facets)
    assert (ids(results), results.total) == ("2 1", 4)
    assert list(results.facets["القسم"].items()) == [("اقتصاد", 2), ("طاقة", 1)]
    assert results.facets["year"] == {2019: 1, 2020: 1, 2021: 1}
    assert results.facets["free"] == {False: 3, True: 1}
    assert results.facets["date"]["2020-01-01"] == 1
    assert ids(search("", archive, sort="-القسم", limit=1)) == "2"
    beyond = search("أسعار", archive, offset=50)
    assert (beyond, beyond.total) == ([], 3)


def test_says_when_facets_are_cut(archive, monkeypatch):
    monkeypatch.setattr("jidhr.sources.engines.opensearch.columns.MAX_FACET_VALUES", 1)
    assert "commonest values of 'year'" in search("أسعار", archive, facets="year").warnings[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"where": {"yaer": 1}}, "no column 'yaer'.*'year', 'القسم'"),
        ({"sort": "yaer"}, "no column"),
        ({"facets": ["yaer"]}, "no column"),
        ({"sort": "text"}, "mapped as text"),
        ({"where": {"notes.by": "x"}}, "mapped as nested"),
        ({"where": {"year": "كثير"}}, "holds numbers"),
        ({"where": {"date": ("أمس", None)}}, "holds dates"),
        ({"where": {"date": "03/05/2021"}}, "ambiguous"),
        ({"where": {"القسم": (9, 10)}}, "9 comes after 10"),
        ({"roots": True}, "by root"),
    ],
)
def test_what_it_cannot_do_is_an_error(archive, options, message):
    with pytest.raises(InputError, match=message):
        search("أسعار", archive, **options)


def test_an_offset_past_the_servers_window_is_an_error(archive):
    with pytest.raises(SourceError, match="Result window is too large"):
        search("أسعار", archive, offset=10_000)


def test_get_and_columns(archive, news):
    document = archive.get("a/b?c")
    assert isinstance(document, Document)
    assert (document.id, document.text) == ("a/b?c", ARCHIVE["a/b?c"][0])
    assert archive.get("_search") is None
    with pytest.raises(SourceError, match="no field 'text'"):
        open_source(f"opensearch:{news.url}").get("25")
    assert (news.get(25).title, news.get(25).url) == ("نهر", "https://example.org/25")
    assert news.columns == ["body", "headline", "origin.link", "year"]


def test_a_snippet_keeps_a_less_than_sign(archive):
    assert search("الذهب", archive)[0].snippet == ARCHIVE["3"][0]


@pytest.mark.parametrize("kind", ["opensearch", "elasticsearch"])
def test_a_field_of_over_a_million_characters(opensearch, kind):
    book = {"text": "يجري النهر إلى البحر. " * 50_000 + "خاتمة"}
    httpx.put(f"{opensearch}/books/_doc/1?refresh", json=book, timeout=120).raise_for_status()
    for query in ("النهر", "خاتمة"):
        (hit,) = search(query, f"{kind}:{opensearch}/books")
        assert hit.snippet.startswith("يجري النهر")


def test_an_api_key_is_sent_but_never_shown(stub, monkeypatch):
    monkeypatch.setenv("JIDHR_API_KEY", "c2VzYW1l==")
    stub.replies = [(403, {"error": "c2VzYW1l== may not read"}, {})]
    for address in (stub.url, stub.url.replace("//", "//reader:word@")):
        with pytest.raises(SourceError, match="may not read") as raised:
            search("عين", f"elasticsearch:{address}/news")
        assert "@" in address or "c2VzYW1l" not in str(raised.value)
    with_key, with_user = (request.headers["Authorization"] for request in stub.requests)
    assert (with_key, with_user.split()[0]) == ("ApiKey c2VzYW1l==", "Basic")
    assert "max_analyzed_offset" in stub.requests[0].body["highlight"]
