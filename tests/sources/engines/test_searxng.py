import pytest

from jidhr.errors import SourceError
from jidhr.sources import search


@pytest.mark.parametrize(("limit", "expected"), [(10, 10), (23, 23), (100, 25)])
def test_pages_until_there_are_enough_arabic_results(searx, limit, expected):
    results = search("مكتبة", f"searxng:{searx}", limit=limit)
    assert [result.title for result in results] == [f"مكتبة {n}" for n in range(expected)]
    assert results[0].url == "https://example.org/0"
    assert results[0].snippet == "تضم مكتبة الحي رقم 0 كتبا نادرة & مخطوطات قديمة."
    assert results.warnings == []


def test_other_languages_on_request(searx):
    assert search("مكتبة", f"searxng:{searx}/search", any_language=True)[3].title == "Libraries"


def test_says_so_when_no_result_is_arabic(searx):
    results = search("library", f"searxng:{searx}")
    assert results == []
    assert "none in Arabic" in results.warnings[0]


def test_a_failing_engine_makes_the_answer_partial(searx):
    results = search("نادرة", f"searxng:{searx}")
    assert len(results) == 25
    (warning,) = results.warnings
    assert "partial" in warning and "moody" in warning


def test_a_failing_engine_and_no_results_is_an_outage(searx):
    with pytest.raises(SourceError, match="no answer from moody"):
        search("زرافة نادرة", f"searxng:{searx}")


def test_an_instance_without_json_gets_the_remedy(stub):
    stub.replies = [(403, b"<h1>Forbidden</h1>", {})]
    with pytest.raises(SourceError, match=r"add json to search\.formats"):
        search("عين", f"searxng:{stub.url}")


def test_titles_and_snippets_are_plain_text_already(stub):
    text = "الوسم <b> والشرط a<b و&amp;"
    stub.replies = [{"results": [{"url": "https://example.org", "title": text, "content": text}]}]
    (hit,) = search("وسم", f"searxng:{stub.url}", any_language=True)
    assert (hit.title, hit.snippet) == (text, text)


def test_the_offset_counts_the_results_that_are_kept(searx):
    results = search("مكتبة", f"searxng:{searx}", limit=3, offset=9)
    assert [result.title for result in results] == ["مكتبة 9", "مكتبة 10", "مكتبة 11"]
    assert results.total is None


@pytest.mark.parametrize("query", ["مكتبة -نهر", "+مكتبة", "مكتبة OR نهر"])
def test_says_that_operators_are_up_to_its_engines(searx, query):
    (warning,) = search(query, f"searxng:{searx}").warnings
    assert "some of them ignore" in warning
