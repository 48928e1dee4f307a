"""Times short calls beside a bare app, and whole jobs over HTTP beside the library's functions.

    python benchmarks/web_jobs.py DATA [--scale 10]

Both servers are on loopback, and the workspace is in a temporary folder. Calls take turns, and a
time is the median over different inputs on a kept connection. A job is timed once.
"""

import argparse
import io
import json
import pickle
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import httpx
from classification_data import corpus_path, load, plain_pipeline, print_header, print_row

import jidhr
from jidhr.batch import classify_files
from jidhr.formats import write_table

CALLS, ROWS = 300, 2_000

Call = Callable[[str], object]


def start(stack: ExitStack, *command: object) -> int:
    """Run a server whose last argument is its port, and wait until it answers."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = [sys.executable, *map(str, command), str(port)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    server = stack.enter_context(subprocess.Popen(arguments, **quiet))
    stack.callback(server.terminate)
    while server.poll() is None:
        try:
            httpx.get(f"http://127.0.0.1:{port}/healthz", timeout=300, trust_env=False)
        except httpx.ConnectError:
            time.sleep(0.1)
        else:
            return port
    sys.exit(f"{arguments} did not start.")


def caller(stack: ExitStack, port: int) -> Callable[..., None]:
    connection = stack.enter_context(closing(HTTPConnection("127.0.0.1", port)))

    def call(path: str, **body: Any) -> None:
        content = json.dumps(body, ensure_ascii=False).encode() if body else None
        connection.request("POST" if body else "GET", path, content, headers)
        reply = connection.getresponse()
        answer = reply.read()
        assert reply.status == 200, answer

    headers = {"Content-Type": "application/json"}
    return call


def seconds(work: Callable[..., object], *arguments: object) -> float:
    begun = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - begun


def compare(name: str, inputs: Sequence[str], ours: Call, peer: str, theirs: Call) -> None:
    pairs = [(seconds(ours, each), seconds(theirs, each)) for each in inputs]
    own, other = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
    print_row(name, f"{own:.3g}", peer, f"{other:.3g}", f"{other / own:.2g}×")


def finish(client: httpx.Client, path: str, **request: Any) -> httpx.Response:
    """Post a form, and follow the task that it starts to its end."""
    reply = client.post(path, **request)
    while "/tasks/" in reply.raise_for_status().url.path:
        time.sleep(0.05)
        reply = client.get(reply.url)
    return reply


def jobs(client: httpx.Client, table: Path, model: Path) -> jidhr.Index:
    def upload() -> None:
        nonlocal home
        columns = finish(client, "/data/collections", files=files).url.path
        home = finish(client, columns, data={"name": "news"}).url.path

    def train() -> None:
        documents = list(jidhr.read(table))
        jidhr.Classifier().fit_documents(documents)
        jidhr.classification.evaluate_classifier(documents, folds=5 * (rows <= 5000) or None)
        jidhr.classification.suspect_documents(documents)

    home, index, files = "", jidhr.Index(), {"file": (table.name, table.read_bytes())}
    rows, loaded = sum(1 for _ in jidhr.read(table)), jidhr.Classifier.load(model)
    print_header([f"{rows:,} short news items", "seconds over HTTP", "as functions"])
    pairs = {
        "upload, preview and index": (upload, lambda: index.add(jidhr.read(table, label=False))),
        "topics": (
            lambda: finish(client, f"{home}/topics"),
            lambda: jidhr.topics(list(jidhr.read(table))),
        ),
        "train, test and find suspects": (
            lambda: finish(client, f"{home}/models", data={"label": "label"}),
            train,
        ),
        "label the table, to Excel": (
            partial(finish, client, "/classify/table", files=files),
            partial(classify_files, loaded, table, io.BytesIO(), format="xlsx", jobs=1),
        ),
    }
    for name, both in pairs.items():
        print_row(name, *(f"{seconds(work):.1f}" for work in both))
    return index


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--scale", type=float, default=1, help=f"times {ROWS:,} rows")
    arguments = parser.parse_args()
    data, size = arguments.data, int(ROWS * arguments.scale)
    texts, labels = load(data, "ant_cnn_bbc", "train")
    tweets = load(data, "arsarcasm_sentiment", "test")[0][:CALLS]
    reviews = list(jidhr.read(corpus_path(data, "hotel_aspects", "train")))
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        folder = Path(scratch)
        pairs = enumerate(islice(cycle(zip(texts, labels, strict=True)), size))
        rows = [{"text": text, "label": label, "year": 2000 + n % 25} for n, (text, label) in pairs]
        write_table(table := folder / "news.csv", rows[0], rows)
        aspects = jidhr.Classifier().fit_documents(reviews[:ROWS])
        aspects.save(folder / "aspects")
        plain = plain_pipeline().fit(texts[:ROWS], labels[:ROWS])
        (folder / "plain").write_bytes(pickle.dumps(plain))
        serve = "-m", "jidhr", "serve", "--model", folder / "aspects", "--workspace-folder", folder
        port = start(stack, *serve, "--port")
        bare_port = start(stack, Path(__file__).with_name("peers.py"), "serve", folder / "plain")
        address = f"http://127.0.0.1:{port}"
        settings = {"timeout": 900, "trust_env": False, "follow_redirects": True}
        client = stack.enter_context(httpx.Client(base_url=address, **settings))
        index = jobs(client, table, folder / "aspects")

        ours, bare = caller(stack, port), caller(stack, bare_port)
        print_header(["`/api/`", "ms", "beside", "its ms", "ratio"])
        for name, job, inputs in (
            ("`stem`, a tweet", "stem", tweets),
            (
                "`classify`, a review, several labels",
                "classify",
                [r.text for r in reviews[-CALLS:]],
            ),
        ):
            each = [lambda t, c=call, j=job: c(f"/api/{j}", texts=[t]) for call in (ours, bare)]
            compare(name, inputs, each[0], "the bare app", each[1])
        tag = partial(ours, "/api/tag")
        compare("`tag`, a tweet", tweets, lambda t: tag(text=t), "`jidhr.tag`", jidhr.tag)
        compare(
            "`tag`, a news item", texts[:CALLS], lambda t: tag(text=t), "`jidhr.tag`", jidhr.tag
        )
        asked = {"source": "news", "limit": 10, "clusters": 0, "sort": "-year", "facets": "label"}
        path = f"/api/search?{urlencode(asked | {'where': 'year=2010..'})}&"
        compare(
            "`search`, filtered, sorted and counted",
            [max(text.split(), key=len) for text in texts[:CALLS]],
            lambda query: ours(path + urlencode({"q": query})),
            "`Index.search`",
            partial(
                index.search, limit=10, where={"year": (2010, None)}, sort="-year", facets=["label"]
            ),
        )


if __name__ == "__main__":
    main()
