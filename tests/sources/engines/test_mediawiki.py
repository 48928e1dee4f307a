import httpx
import pytest

from jidhr.errors import InputError, LimitError, SourceError
from jidhr.sources import search


@pytest.mark.parametrize("path", ["", "/", "/api.php", "/index.php?title=Main_Page"])
def test_a_hit_is_plain_text_with_a_link_to_its_page(mediawiki, path):
    (hit,) = search("الجبل", f"mediawiki:{mediawiki}{path}")
    assert (hit.title, hit.snippet) == ("نهر", "يجري النهر من الجبل إلى البحر. ...")
    assert "يجري النهر من الجبل" in httpx.get(hit.url, timeout=60).text


@pytest.mark.parametrize(("limit", "expected"), [(1, 1), (23, 23), (100, 25)])
def test_pages_to_the_limit(mediawiki, monkeypatch, limit, expected):
    monkeypatch.setattr("jidhr.sources.engines.mediawiki.PAGE_SIZE", 10)
    results = search("مخطوطات", f"mediawiki:{mediawiki}", limit=limit)
    assert len({result.id for result in results}) == len(results) == expected
    assert all("نادرة & مخطوطات" in result.snippet for result in results)
    assert results.warnings == []


def test_no_hits_is_no_failure(mediawiki):
    assert search("زرافة", f"mediawiki:{mediawiki}") == []


def test_a_wrong_address_is_a_failure(mediawiki):
    with pytest.raises(SourceError, match=r"no api\.php"):
        search("نهر", f"mediawiki:{mediawiki}/elsewhere")


def test_an_error_that_comes_with_status_200_is_a_failure(stub):
    stub.replies = [{"error": {"code": "readapidenied", "info": "You need read permission."}}]
    with pytest.raises(SourceError, match="You need read permission"):
        search("نهر", f"mediawiki:{stub.url}")


def test_wikipedia_is_the_arabic_one_and_is_told_who_asks(unsent, monkeypatch):
    monkeypatch.setenv("JIDHR_CONTACT", "reader@example.org")
    search("عين & نهر", "wikipedia", limit=700)
    (request,) = unsent
    assert request.url.copy_with(query=None) == "https://ar.wikipedia.org/w/api.php"
    assert (request.url.params["srsearch"], request.url.params["srlimit"]) == ("عين & نهر", "500")
    assert request.headers["User-Agent"].endswith("(reader@example.org)")


def test_offset_and_total(mediawiki):
    whole = search("مخطوطات", f"mediawiki:{mediawiki}")
    part = search("مخطوطات", f"mediawiki:{mediawiki}", limit=4, offset=10)
    assert (part, part.total, whole.total) == (whole[10:14], 25, 25)


@pytest.mark.parametrize(
    ("query", "total"),
    [
        ("الجبل OR مخطوطات", 26),
        ("نادرة OR مخطوطات", 25),
        ("البحر الجبل OR مخطوطات", 1),
        ("+الجبل البحر", 1),
        ("«كتبا نادرة»", 25),
        ("«نادرة كتبا»", 0),
    ],
)
def test_operators(mediawiki, query, total):
    results = search(query, f"mediawiki:{mediawiki}")
    assert (len(results), results.total) == (total, total)


def test_pages_of_alternatives_follow_each_other(mediawiki):
    query, wiki = "مخطوطات OR الجبل", f"mediawiki:{mediawiki}"
    part = search(query, wiki, limit=3, offset=1)
    assert (part, part[0].title, part.total) == (search(query, wiki)[1:4], "نهر", None)


def test_too_many_alternatives_cost_no_call(stub):
    with pytest.raises(LimitError, match="16 searches"):
        search("عين OR نهر " * 4, f"mediawiki:{stub.url}")
    assert stub.requests == []


def test_a_wiki_on_sqlite_says_that_it_cannot_exclude(mediawiki):
    with pytest.raises(InputError, match="cannot exclude"):
        search("البحر -الجبل", f"mediawiki:{mediawiki}")


def test_other_wikis_exclude_and_may_suggest(stub):
    about = {"general": {"dbtype": "mysql"}, "searchinfo": {"totalhits": 0, "suggestion": "عين"}}
    stub.replies = [{"query": {"search": [], **about}}]
    results = search("+عيين -intitle:«عين شمس»", f"mediawiki:{stub.url}")
    assert stub.requests[0].query["srsearch"] == 'عيين -intitle:"عين شمس"'
    assert (results.total, results.suggestion) == (0, "عين")


def test_asks_again_while_wikipedias_search_is_too_busy(stub):
    busy = {"error": {"code": "cirrussearch-too-busy-error", "info": "Search is too busy."}}
    stub.replies = [busy, busy, {"query": {"search": [{"pageid": 1, "title": "A&lt;B"}]}}]
    assert search("نهر", f"mediawiki:{stub.url}")[0].title == "A&lt;B"
    assert stub.waits == [1, 2]
