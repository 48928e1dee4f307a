"""Real servers on loopback, and a real browser to visit them."""

import os
import shutil
import socket
import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest
import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount

from jidhr import Result
from jidhr.errors import SourceError
from jidhr.records import Results
from jidhr.web import create_app

MARKUP = '"><img src=x onerror="window.ran=1"><script>window.ran=1</script>'
QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Awkward:
    """A source with markup, unsafe links and odd values, which fails when asked to."""

    name = "awkward"
    links = ("javascript:window.ran=1", " javascript:1", "data:text/html,x", "//example.org/x")

    def __init__(self):
        self.calls = 0

    def search(self, query, limit):
        self.calls += 1
        if query == "عطل":
            raise SourceError(f"awkward failed: {MARKUP}.")
        fields = {"label": MARKUP, "rating": float("nan"), "tags": {"a"}}
        topics = ["كرة القدم والملاعب", "أسعار النفط والأسواق"]
        results = [
            Result(str(n), url, f"{topics[n % 2]} {MARKUP}", f"{MARKUP} عين \ud800", fields)
            for n, url in enumerate([*self.links, f"https://example.org/{MARKUP}", ""])
        ]
        return Results(results, [f"The answer is partial. {MARKUP}"])


@contextmanager
def running(app):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        try:
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def markup():
    return MARKUP


@pytest.fixture(scope="session")
def awkward():
    return Awkward()


@pytest.fixture(scope="session")
def client(awkward):
    with running(create_app(["sample", awkward], show=["label", "rating", "tags"])) as client:
        yield client


@pytest.fixture
def start():
    """Start a server with the arguments of `create_app`, and return a client of it."""
    with ExitStack() as stack:
        yield lambda *args, **kwargs: stack.enter_context(running(create_app(*args, **kwargs)))


@pytest.fixture
def mounted():
    """A client of another app, which has ours under /arabic."""
    with running(Starlette(routes=[Mount("/arabic", create_app())])) as client:
        yield client


@pytest.fixture(scope="session")
def program():
    def find(name):
        if not (path := shutil.which(name) or shutil.which(name, path="/usr/sbin")):
            stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
            stop(f"{name} is not on PATH")
        return path

    return find


# Playwright keeps an event loop running in this thread, so it must not outlive its module.
@pytest.fixture(scope="module")
def browser(program):
    from playwright.sync_api import expect, sync_playwright

    chromium = program("chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM)


@pytest.fixture
def visit(browser, client):
    """Open a page. It must raise no error, break no policy and load nothing from elsewhere."""
    faults, pages = [], []

    def open_page(path, base=client.base_url, **settings):
        page = browser.new_page(base_url=str(base), **settings)
        page.set_default_timeout(120_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line))
        page.on("request", lambda asked: str(base) in asked.url or faults.append(asked))
        page.goto(path)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults
