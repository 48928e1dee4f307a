"""Under a path: behind a real nginx, and inside another app."""

import socket
import subprocess
import time
from contextlib import suppress

import httpx
import pytest
from playwright.sync_api import expect

CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    server {
        listen 127.0.0.1:PORT;
        location /tools/jidhr/ {
            proxy_pass UPSTREAM;
            proxy_set_header Host $http_host;
            client_max_body_size 21m;
            proxy_read_timeout 130s;
        }
    }
}
"""


@pytest.fixture(params=["", "/"], ids=["keeps the path", "strips the path"])
def proxy(request, program, start, tmp_path):
    nginx = program("nginx")
    client = start(path="/tools/jidhr/", allowed_hosts=["library.example"])
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    upstream = f"http://127.0.0.1:{client.base_url.port}{request.param}"
    text = CONFIGURATION.replace("PORT", str(port)).replace("UPSTREAM", upstream)
    (tmp_path / "nginx.conf").write_text(text)
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as server:
        try:
            while server.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}/tools/jidhr/"
        finally:
            server.terminate()


def test_the_api(proxy):
    with httpx.Client(base_url=proxy, timeout=120, trust_env=False) as client:
        site = {"Host": "library.example", "Origin": "https://library.example"}
        reply = client.post("api/stem", json={"texts": ["المدارس"]}, headers=site)
        assert reply.json() == {"terms": [["مدارس"]]}
        assert "empty" in client.get("api/search").json()["error"]
        assert client.get("openapi.json").json()["servers"] == [{"url": "/tools/jidhr"}]
        assert client.get("healthz", headers={"Host": "other.example"}).status_code == 400


def test_the_pages(proxy, visit):
    page = visit("./?q=عمان", base=proxy)
    assert page.evaluate("document.fonts.load('1em Vazirmatn').then(fonts => fonts.length)") == 1
    page.click("#tile-2")
    expect(page.locator("#branch-2")).to_have_attribute("aria-current", "true")
    page.get_by_role("link", name="الكلمات").click()
    page.fill("textarea", "المدارس")
    page.click(".paste .primary")
    expect(page.locator(".radicals")).to_have_text("درس")
    assert page.url.partition("?")[0] == f"{proxy}words"


def test_mounted_in_another_app(mounted):
    assert 'href="/arabic/words"' in mounted.get("/arabic/?q=عين").text
    assert "empty" in mounted.get("/arabic/api/search").json()["error"]
