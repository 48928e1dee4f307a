import httpx
import pytest

from jidhr.errors import SourceError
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
