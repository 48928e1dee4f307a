"""Real engines on loopback, which .ci/programs installs, and a stub for what they cannot show."""

import json
import os
import secrets
import shutil
import socket
import sqlite3
import subprocess
import tempfile
import threading
import time
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest

from jidhr.sources.engines import connection

MEDIAWIKI = Path("/usr/share/mediawiki")
SEARX_SETTINGS = Path("/usr/share/doc/searx/examples/settings.yml")
OPENSEARCH = Path(os.environ.get("JIDHR_OPENSEARCH", "/opt/opensearch"))

PAGES = {f"مكتبة {n}": f"تضم مكتبة الحي رقم {n} كتبا نادرة & مخطوطات قديمة." for n in range(25)}
PAGES["نهر"] = "يجري النهر من الجبل إلى البحر."


def require(present, program):
    if not present:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"{program} is not installed; .ci/programs installs it")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(command, url, log, **options):
    with log.open("wb") as output:
        server = subprocess.Popen(command, stdout=output, stderr=output, **options)
    try:
        deadline = time.monotonic() + 300
        while True:
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            with suppress(httpx.TransportError):
                if httpx.get(url).status_code < 500:
                    break
            time.sleep(0.3)
        yield
    finally:
        server.kill()
        server.wait()


@pytest.fixture(scope="module")
def mediawiki(tmp_path_factory):
    require(MEDIAWIKI.is_dir() and shutil.which("php"), "MediaWiki")
    folder, address = tmp_path_factory.mktemp("mediawiki"), f"127.0.0.1:{free_port()}"
    scripts, settings = MEDIAWIKI / "maintenance", folder / "LocalSettings.php"
    install = ["php", scripts / "install.php", "--dbtype=sqlite", "--lang=ar", "--scriptpath="]
    install += [f"--dbpath={folder}", f"--confpath={folder}", f"--server=http://{address}"]
    subprocess.run([*install, f"--pass={secrets.token_hex()}", "Test", "Admin"], check=True)
    with settings.open("a") as lines:
        lines.write("$wgAdvancedSearchHighlighting = true;\n")  # Or Arabic snippets are empty.
    for title, text in PAGES.items():
        (folder / f"{title}.txt").write_text(text, encoding="utf-8")
    env = os.environ | {"MW_CONFIG_FILE": str(settings), "LC_ALL": "C.UTF-8"}
    load = ["php", scripts / "importTextFiles.php", *folder.glob("*.txt")]
    subprocess.run(load, env=env, check=True)
    url = f"http://{address}"
    with serving(
        ["php", "-S", address, "-t", MEDIAWIKI], f"{url}/api.php", folder / "log", env=env
    ):
        yield url


@pytest.fixture(scope="module")
def searx(tmp_path_factory):
    """An instance with two engines: a table of pages, and one that fails on the word نادرة."""
    require(SEARX_SETTINGS.exists() and shutil.which("searx-run"), "searx")
    folder, port = tmp_path_factory.mktemp("searx"), free_port()
    rows = [(*page, f"https://example.org/{n}") for n, page in enumerate(PAGES.items())]
    rows.insert(3, ("Libraries", "The word for a library is مكتبة here.", "https://example.org/en"))
    with closing(sqlite3.connect(folder / "pages.db")) as database, database:
        database.execute("create table pages (title, content, url)")
        database.executemany("insert into pages values (?, ?, ?)", rows)
    conditions = {
        "pages": "instr(content, :query)",
        "moody": "instr(:query, 'نادرة') and json(url)",
    }
    engines = [
        {
            "name": name,
            "shortcut": name,
            "engine": "sqlite",
            "database": str(folder / "pages.db"),
            "result_template": "default.html",
            "query_str": f"select title, url, content from pages where {condition}",
        }
        for name, condition in conditions.items()
    ]
    example = SEARX_SETTINGS.read_text(encoding="utf-8")
    settings = (
        f"{example[: example.index('engines:' + chr(10))]}engines: {json.dumps(engines)}\n"
        f"{example[example.index('locales:' + chr(10)) :]}"
    )
    settings = settings.replace("ultrasecretkey", secrets.token_hex()).replace("8888", str(port))
    settings = settings.replace("request_timeout : 2.0", "request_timeout : 20.0")
    (folder / "settings.yml").write_text(settings, encoding="utf-8")
    env = os.environ | {"SEARX_SETTINGS_PATH": str(folder / "settings.yml")}
    url = f"http://127.0.0.1:{port}"
    with serving(["searx-run"], url, folder / "log", env=env):
        yield url


@pytest.fixture(scope="session")
def opensearch(opensearch_node):
    """The address of a server with the index `news`, whose fields have names of their own."""
    load_news(opensearch_node.url)
    return opensearch_node.url


@pytest.fixture(scope="session")
def opensearch_node():
    """An empty server: its `url`, its `config` folder, and its own `java` and `jars`."""
    home = OPENSEARCH / "libexec/opensearch"
    require(home.is_dir(), "OpenSearch")
    # It refuses to run as root, and pytest's own folders are closed to other users.
    with tempfile.TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        config = shutil.copytree(home / "config", folder / "config")
        options = (config / "jvm.options").read_text().replace("logs/", f"{folder}/")
        options = options.replace("1g\n", "512m\n") + "\n-XX:TieredStopAtLevel=1\n"
        (config / "jvm.options").write_text(options)
        user = "nobody" if os.geteuid() == 0 else None
        for path in [folder, *folder.rglob("*")] if user else []:
            shutil.chown(path, user)
        env = os.environ | {
            "OPENSEARCH_JAVA_HOME": str(OPENSEARCH / "lib/jvm"),
            "OPENSEARCH_PATH_CONF": str(config),
            "OPENSEARCH_TMPDIR": name,
        }
        settings = {
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": port,
            "transport.port": free_port(),
            "path.data": folder / "data",
            "path.logs": folder / "logs",
            "cluster.routing.allocation.disk.threshold_enabled": "false",
        }
        command = [home / "bin/opensearch", *(f"-E{k}={v}" for k, v in settings.items())]
        url = f"http://127.0.0.1:{port}"
        with serving(
            command, f"{url}/_cluster/health", folder / "log", env=env, user=user, cwd=name
        ):
            yield SimpleNamespace(
                url=url, config=config, java=OPENSEARCH / "lib/jvm/bin/java", jars=home / "lib/*"
            )


def load_news(url):
    arabic = {"type": "text", "analyzer": "arabic"}
    mappings = {"properties": {"headline": arabic, "body": arabic}}
    with httpx.Client(base_url=f"{url}/news", timeout=120) as client:
        client.put("", json={"mappings": mappings}).raise_for_status()
        for n, (title, text) in enumerate(PAGES.items()):
            page = {"headline": title, "body": f"<p>{text}</p>", "year": 2000 + n}
            page["origin"] = {"link": f"https://example.org/{n}"}
            client.put(f"_doc/{n}", json=page).raise_for_status()
        client.post("_refresh").raise_for_status()


@pytest.fixture
def stub(monkeypatch):
    """A server that gives its `replies` in turn, then the last again, and notes the `requests`.

    A reply is JSON, or (status, JSON or bytes, headers). Waits are noted instead of slept.
    """
    state = SimpleNamespace(replies=[], requests=[], waits=[])
    clock = SimpleNamespace(monotonic=time.monotonic, sleep=state.waits.append)
    monkeypatch.setattr(connection, "time", clock)

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            sent = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
            reply = state.replies[min(len(state.requests), len(state.replies) - 1)]
            query = dict(parse_qsl(urlsplit(self.path).query))
            state.requests.append(SimpleNamespace(query=query, headers=self.headers, body=sent))
            status, body, headers = reply if isinstance(reply, tuple) else (200, reply, {})
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

        do_GET = do_POST = answer

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        state.url = f"http://127.0.0.1:{server.server_port}"
        yield state
        server.shutdown()


@pytest.fixture
def unsent(monkeypatch):
    """The requests that would have left the machine. Each is answered with no results."""
    requests = []

    def intercept(_, request):
        requests.append(request)
        return httpx.Response(200, json={"query": {"search": []}})

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", intercept)
    return requests
