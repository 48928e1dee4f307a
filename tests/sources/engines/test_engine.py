import logging
import pickle
import socket
import traceback
from base64 import b64decode

import pytest

from jidhr import JidhrError
from jidhr.errors import SourceError
from jidhr.sources import open_source, search
from jidhr.sources.engines import connection
from jidhr.sources.engines.searxng import SearXNG


def page(*urls):
    return {"results": [{"url": url, "title": "عين", "content": None} for url in urls]}


ONE = page("https://example.org/1")


def test_waits_and_asks_again_while_the_engine_is_busy(stub):
    stub.replies = [(429, b"", {"Retry-After": "7"}), (503, b"", {}), ONE]
    assert len(search("عين", f"searxng:{stub.url}", limit=1)) == 1
    assert stub.waits == [7, 2]


@pytest.mark.parametrize(
    ("status", "headers", "calls"), [(500, {}, 4), (429, {"Retry-After": "3600"}, 1), (400, {}, 1)]
)
def test_gives_up(stub, status, headers, calls):
    stub.replies = [(status, b"", headers)]
    with pytest.raises(SourceError, match=f"HTTP {status}"):
        search("عين", f"searxng:{stub.url}")
    assert len(stub.requests) == calls


def test_a_late_failure_gives_a_partial_answer(stub):
    stub.replies = [ONE, (502, b"", {})]
    results = search("عين", f"searxng:{stub.url}")
    assert len(results) == 1
    assert "partial" in results.warnings[0] and "502" in results.warnings[0]


def test_stops_at_a_page_that_adds_nothing(stub):
    stub.replies = [ONE, page("http://www.example.org/1/")]
    assert len(search("عين", f"searxng:{stub.url}")) == 1
    assert len(stub.requests) == 2


@pytest.mark.parametrize("kind", ["mediawiki", "searxng", "opensearch", "brave"])
@pytest.mark.parametrize("body", [b"<html>Log in</html>", b"", b"[1]", b"{}", b"[" * 100_000])
def test_another_kind_of_server_is_a_failure(stub, monkeypatch, kind, body):
    monkeypatch.setenv("BRAVE_API_KEY", "test-key")
    stub.replies = [(200, body, {})]
    with pytest.raises(SourceError, match="check the address"):
        search("عين", f"{kind}:{stub.url}/path")


def test_a_silent_server_and_a_closed_port():
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        engine = SearXNG(f"http://127.0.0.1:{server.getsockname()[1]}", timeout=0.5)
        with pytest.raises(SourceError, match=r"connection failed|no answer"):
            engine.search("عين")
        server.listen()
        with pytest.raises(SourceError, match=r"no answer within 0\.5 seconds"):
            engine.search("عين")


def test_a_reply_has_a_largest_size(stub, monkeypatch):
    monkeypatch.setattr(connection, "MAX_REPLY_BYTES", 20)
    stub.replies = [ONE]
    with pytest.raises(SourceError, match="over 20 bytes"):
        search("عين", f"searxng:{stub.url}")


def test_a_redirect_is_reported_and_not_followed(stub):
    stub.replies = [(301, b"", {"Location": f"{stub.url}/moved?q=1"})]
    with pytest.raises(SourceError, match=f"redirects to {stub.url}/moved,"):
        search("عين", f"searxng:{stub.url}")
    assert len(stub.requests) == 1


@pytest.mark.parametrize("login", ["reader:open%2Fsesame", "reader"])
def test_a_password_is_sent_but_never_shown(stub, monkeypatch, caplog, login):
    monkeypatch.setenv("JIDHR_PASSWORD", "open/sesame")
    caplog.set_level(logging.DEBUG)
    stub.replies = [(400, {"error": "open/sesame is wrong"}, {})]
    source = open_source(f"searxng:{stub.url.replace('//', f'//{login}@')}")
    with pytest.raises(SourceError) as raised:
        search("عين", pickle.loads(pickle.dumps(source)))
    sent = stub.requests[0].headers["Authorization"].removeprefix("Basic ")
    assert b64decode(sent) == b"reader:open/sesame"
    assert "sesame" not in f"{raised.value} {caplog.text} {source!r} {source.name}"


@pytest.mark.parametrize(
    "spec",
    [
        "opensearch:http://reader:sesame/x@127.0.0.1/news",
        "opensearch:http://reader:12#sesame@127.0.0.1/news",
        "opensearch:reader:sesame@127.0.0.1/news",
        "opensaerch:http://reader:sesame@127.0.0.1/news",
        "http://reader:sesame@127.0.0.1/news",
    ],
)
def test_a_mistyped_address_is_not_repeated(spec):
    with pytest.raises(JidhrError) as raised:
        open_source(spec)
    assert "sesame" not in "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize("kind", ["mediawiki", "searxng", "brave"])
@pytest.mark.parametrize("option", [{"where": {"year": 1}}, {"sort": "year"}, {"facets": ["year"]}])
def test_what_an_engine_cannot_do_is_refused(stub, monkeypatch, kind, option):
    monkeypatch.setenv("BRAVE_API_KEY", "test-key")
    with pytest.raises(JidhrError, match="cannot"):
        search("عين", f"{kind}:{stub.url}", **option)
    assert stub.requests == []
