"""A SOCKS proxy in the environment. The proxy here answers by itself, and relays nothing."""

import json
import os
import socketserver
import threading
from contextlib import contextmanager

import pytest

from jidhr.errors import SourceError
from jidhr.sources.engines.searxng import SearXNG

PAGE = json.dumps({"results": [{"url": "https://example.org", "title": "عين"}]}).encode()
NO_PASSWORD_NEEDED, CONNECTED = b"\5\0", b"\5\0\0\1" + bytes(6)


@pytest.fixture(autouse=True)
def no_other_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@contextmanager
def proxy(monkeypatch, *answers):
    """Give one answer to each message, and then wait for the client to hang up."""
    heard = []

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            for answer in answers:
                heard.append(self.request.recv(4096))
                self.request.sendall(answer)
            while self.request.recv(4096):
                pass

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{server.server_address[1]}")
        try:
            yield heard
        finally:
            server.shutdown()


def test_a_search_goes_through_it(stub, monkeypatch):
    reply = b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(PAGE), PAGE)
    with proxy(monkeypatch, NO_PASSWORD_NEEDED, CONNECTED, reply) as heard:
        assert SearXNG(stub.url).search("عين", 1)[0].title == "عين"
    assert heard[2].startswith(b"GET /search?")
    assert stub.requests == []


@pytest.mark.parametrize(
    ("answers", "timeout", "message"),
    [([b"HTTP/1.1 400 Bad Request"], 30, "connection failed"), ([], 0.5, "no answer within")],
)
def test_a_broken_or_silent_one_is_a_failure(stub, monkeypatch, answers, timeout, message):
    with proxy(monkeypatch, *answers), pytest.raises(SourceError, match=message):
        SearXNG(stub.url, timeout=timeout).search("عين")


def test_another_kind_of_proxy_is_named_without_its_password(stub, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", stub.url.replace("http://", "socks4://reader:sesame@"))
    with pytest.raises(SourceError, match="ALL_PROXY") as raised:
        SearXNG(stub.url).search("عين")
    assert "sesame" not in str(raised.value)
    assert stub.requests == []
