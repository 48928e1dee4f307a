import socket

import pytest

from jidhr.errors import InputError
from jidhr.web import create_app, limits

STEM = {"url": "/api/stem", "json": {"texts": ["المدارس"]}}


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("LOCALHOST", 200),
        ("[::1]:8000", 200),
        ("example.org", 400),
        ("localhost.example.org", 400),
        ("localhost:80@example.org", 400),
    ],
)
def test_only_its_own_host_names(client, host, status):
    assert client.get("/", headers={"Host": host}).status_code == status


def test_an_allowed_host_name(start):
    client = start(allowed_hosts=["Example.org"])
    assert client.get("/", headers={"Host": "example.org:8443"}).status_code == 200
    assert client.get("/", headers={"Host": "example.com"}).status_code == 400


@pytest.mark.parametrize("origin", ["https://example.org", "null", "http://127.0.0.1:1"])
def test_other_sites_pages_are_refused(client, origin):
    reply = client.post(**STEM, headers={"Origin": origin})
    assert reply.status_code == 403
    assert "access-control-allow-origin" not in reply.headers


def test_another_site_may_link_to_a_search_but_not_run_one_unseen(client):
    def status(mode):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": mode}
        return client.get("/?q=عين", headers=headers).status_code

    assert (status("navigate"), status("no-cors")) == (200, 403)


def test_an_allowed_origin(start):
    client = start(allowed_origins=["https://Example.org:443/"])
    origin = {"Origin": "https://example.org"}
    question = {"Access-Control-Request-Method": "POST"}
    assert client.options("/api/stem", headers=origin | question).status_code == 200
    headers = client.post(**STEM, headers=origin).headers
    assert headers["access-control-allow-origin"] == "https://example.org"
    assert headers["content-security-policy"].endswith("frame-ancestors 'self' https://example.org")


@pytest.mark.parametrize("path", ["/", "/api/search", "/nowhere"])
def test_every_reply_has_a_strict_policy(client, path):
    policy = client.get(path).headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


@pytest.mark.parametrize(
    "setting",
    [
        {"allowed_hosts": ["https://example.org"]},
        {"allowed_hosts": "example.org"},
        {"allowed_origins": ["example.org"]},
        {"allowed_origins": ["*"]},
        {"path": "/a b"},
        {"path": "/../a"},
    ],
)
def test_a_mistaken_setting_is_refused(setting):
    with pytest.raises(InputError):
        create_app(**setting)


@pytest.mark.parametrize(("path", "limit"), [("/api/stem", 4), ("/classify/table?lang=en", 20)])
def test_a_body_stated_to_be_too_large_is_refused_unread(client, path, limit):
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=60) as line:
        line.sendall(
            f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {(limit + 1) << 20}\r\n"
            "Content-Type: multipart/form-data; boundary=x\r\nConnection: close\r\n\r\n".encode()
        )
        reply = line.makefile("rb").read().decode()
    assert reply.startswith("HTTP/1.1 413") and f"over {limit} MB" in reply


def test_a_body_of_unstated_length_is_cut_off(client):
    chunks = iter([b" " * limits.MAX_BODY_BYTES, b"{}"])
    assert client.post("/api/stem", content=chunks).status_code == 413


def test_only_the_pages_own_files_are_served(client):
    folder = client.get("/").text.partition('rel="icon" href="')[2].partition("icon.svg")[0]
    assert client.get(f"{folder}page.js").headers["content-type"].startswith("text/javascript")
    assert client.get(f"{folder}..%2Fapp.py").status_code == 404
