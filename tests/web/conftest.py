"""Real servers on loopback, and a real browser to visit them."""

import os
import shutil
import socket
import threading
import time
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import httpx
import pytest
import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount

from jidhr import Index, Result, read, sample
from jidhr.errors import SourceError
from jidhr.formats import write_table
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
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "browser.download.alwaysOpenPanel": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # The tests' servers have numeric addresses.
    "network.proxy.type": 0,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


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


def archive_rows():
    """The sample as a newspaper would keep it, with columns to filter by and a private one."""
    return [
        {
            "رقم": 100 + n,
            "العنوان": each.title,
            "النص": each.text,
            "القسم": each.label,
            "التاريخ": f"{2020 + n % 4}-{1 + n % 12:02}-15",
            "هاتف": f"050{n:07}",
        }
        for n, each in enumerate(sample.documents())
    ]


@pytest.fixture(scope="session")
def archive_file(tmp_path_factory):
    path, rows = tmp_path_factory.mktemp("files") / "أرشيف.xlsx", archive_rows()
    rows[0]["القسم"] = "رياضة"  # It is about an Arab summit.
    write_table(path, rows[0], rows)
    return path


@pytest.fixture(scope="session")
def archive(archive_file):
    """A client of a server that shows the archive's section and date, but not its phone numbers."""
    index = Index()
    index.add(read(archive_file, label=False))
    with running(create_app([index], show=["القسم", "التاريخ"])) as client:
        yield client


@pytest.fixture(scope="session")
def wait():
    """Follow a task's page until its work ends, and return the page that it leads to."""

    def follow(client, reply):
        for _ in range(3000):
            if reply.is_redirect:
                reply = client.get(reply.headers["location"])
            elif "id=task" in reply.text:
                time.sleep(0.1)
                reply = client.get(reply.url)
            else:
                return reply
        pytest.fail("The task did not end.")

    return follow


@pytest.fixture(scope="session")
def furnished(tmp_path_factory, archive_file, wait):
    """A server whose workspace has a collection, its topics and a model, with their paths."""
    folder = tmp_path_factory.mktemp("workspace")
    with running(create_app(workspace=folder)) as client:
        files = {"file": (archive_file.name, archive_file.read_bytes())}
        columns = client.post("/data/collections", files=files).headers["location"]
        collection = wait(client, client.post(columns, data={"name": "أرشيف"})).url.path
        wait(client, client.post(f"{collection}/topics"))
        model = wait(client, client.post(f"{collection}/models", data={"label": "القسم"})).url.path
        yield SimpleNamespace(client=client, folder=folder, collection=collection, model=model)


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


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def stock_browser(request, program, tmp_path_factory):
    """Each browser, with its folder of downloads. Playwright cannot drive a stock Firefox."""
    from selenium import webdriver

    downloads = tmp_path_factory.mktemp("downloads")
    if request.param == "chromium":
        options, service = (
            webdriver.ChromeOptions(),
            webdriver.ChromeService(program("chromedriver")),
        )
        options.binary_location = program("chromium")
        for argument in ("--headless", "--no-sandbox", *QUIET_CHROMIUM):
            options.add_argument(argument)
        options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
        launch = webdriver.Chrome
    else:
        options, service = (
            webdriver.FirefoxOptions(),
            webdriver.FirefoxService(program("geckodriver")),
        )
        options.binary_location = program("firefox-esr")
        options.add_argument("--headless")
        saving = {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
        for name, value in (QUIET_FIREFOX | saving).items():
            options.set_preference(name, value)
        launch = webdriver.Firefox
    options.enable_bidi = True  # for a viewport that is narrower than any window
    with launch(options, service) as driver:
        yield driver, downloads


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
