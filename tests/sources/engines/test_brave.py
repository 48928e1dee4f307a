"""Brave has no server to run, so these replies follow the shapes that it documents."""

import pytest

from jidhr.errors import InputError, LimitError, SourceError
from jidhr.sources import open_source, search

KEY = "test-key-0123456789"


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("BRAVE_API_KEY", f"{KEY}\n")


def page(numbers, more=True):
    hits = [
        {"title": f"عين {n}", "url": f"https://example.org/{n}", "description": "<b>عين</b>&amp;"}
        for n in numbers
    ]
    return {"query": {"more_results_available": more}, "web": {"results": hits}}


def error(status, code, detail):
    body = {"status": status, "code": code, "detail": detail, "meta": {}}
    return status, {"type": "ErrorResponse", "error": body}, {}


def test_the_default_request(unsent):
    assert search("عين", "brave") == []
    (request,) = unsent
    assert request.url.copy_with(query=None) == "https://api.search.brave.com/res/v1/web/search"
    assert (request.url.params["search_lang"], request.url.params["count"]) == ("ar", "20")
    assert request.headers["X-Subscription-Token"] == KEY


def test_the_offset_counts_pages_and_repeats_are_dropped(stub):
    stub.replies = [page(range(20)), page(range(15, 35)), page(range(35, 40), more=False)]
    results = search("عين", f"brave:{stub.url}")
    assert [result.title for result in results] == [f"عين {n}" for n in range(40)]
    assert (results[0].snippet, results.warnings) == ("عين&", [])
    assert [request.query["offset"] for request in stub.requests] == ["0", "1", "2"]


def test_says_when_the_ceiling_cuts_the_answer(stub):
    stub.replies = [page(range(n, n + 20)) for n in range(0, 400, 20)]
    results = search("عين", f"brave:{stub.url}", limit=300)
    assert len(results) == 200
    assert "at most 200" in results.warnings[0]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (error(422, "SUBSCRIPTION_TOKEN_INVALID", KEY), "BRAVE_API_KEY is not valid"),
        (error(422, "VALIDATION", f"Cannot use {KEY}"), r"Cannot use \*\*\* \(VALIDATION"),
        (error(429, "RATE_LIMITED", "Slow down"), "Slow down"),
    ],
)
def test_errors_name_the_cause_and_never_the_key(stub, reply, message):
    stub.replies = [reply]
    with pytest.raises(SourceError, match=message) as raised:
        search("عين", f"brave:{stub.url}")
    assert KEY not in str(raised.value)


@pytest.mark.parametrize("key", ["", "two\nlines", "مفتاح"])
def test_a_missing_or_impossible_key(monkeypatch, key):
    monkeypatch.setenv("BRAVE_API_KEY", key)
    with pytest.raises(InputError, match="BRAVE_API_KEY"):
        open_source("brave")


def test_a_query_too_long_for_brave_costs_no_call(stub):
    with pytest.raises(LimitError, match="50 words"):
        search("عين " * 51, f"brave:{stub.url}")
    assert stub.requests == []


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("«عين الماء» site:example.org", '"عين الماء" site:example.org'),
        ("عين OR نهر +ماء \u200f-«عين شمس»", 'عين OR نهر +ماء -"عين شمس"'),
        ("قال -رحمه الله- إن", "قال رحمه الله- إن"),
    ],
)
def test_operators_are_sent_in_braves_syntax(stub, typed, sent):
    stub.replies = [page([], more=False)]
    search(typed, f"brave:{stub.url}")
    assert stub.requests[0].query["q"] == sent


def test_an_offset_and_a_corrected_query(stub):
    stub.replies = [page(range(20)), page(range(20, 40))]
    stub.replies[0]["query"]["altered"] = "عين"
    results = search("عيين", f"brave:{stub.url}", limit=2, offset=19)
    assert [result.title for result in results] == ["عين 19", "عين 20"]
    assert results.warnings == ["Brave corrected the query, and searched for: عين"]


def test_saving_its_results_mentions_its_terms(stub, run_jidhr, tmp_path):
    stub.replies = [page([1], more=False)]
    command = ["search", "عين", "--source", f"brave:{stub.url}"]
    assert "storage rights" in run_jidhr(*command, "--save", tmp_path / "results.xml").stderr
    assert "storage rights" not in run_jidhr(*command).stderr
