"""How quickly `jidhr serve` answers one visitor, and how it bears 32 at once.

    python benchmarks/web.py DATA

It indexes 5,000 articles, and starts a server of its own on loopback. The clients share the
machine with the server.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import psutil

import jidhr

Request = tuple[str, bytes | None]  # a path, and a JSON body to post

CLIENTS = 32
QUERIES = 200


@contextmanager
def serving(index: str) -> Iterator[tuple[str, psutil.Process]]:
    command = [sys.executable, "-m", "jidhr", "serve", "--source", index, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield urlsplit(server.stdout.readline().split()[-1]).netloc, psutil.Process(server.pid)
        finally:
            server.terminate()


def make_requests(
    documents: Sequence[jidhr.Document], index: jidhr.Index
) -> dict[str, list[Request]]:
    def posts(route: str, bodies: list[dict[str, object]]) -> list[Request]:
        return [(f"/api/{route}", json.dumps(body).encode()) for body in bodies]

    spread = Counter(w for each in documents for w in sorted({*re.findall("[ء-ي]+", each.text)}))
    common = (word for word, _ in spread.most_common()[100:])
    full = (word for word in common if len(index.search(word, 100)) == 100)
    queries = [urlencode({"q": word}) for word in islice(full, QUERIES)]
    texts = [each.text for each in documents[:QUERIES]]
    return {
        "`/api/search`, 100 results, clustered": [(f"/api/search?{q}", None) for q in queries],
        "the search page, with highlights too": [(f"/?{q}", None) for q in queries],
        "`/api/analyze`, an article": posts("analyze", [{"text": text} for text in texts]),
        "`/api/tag`, an article": posts("tag", [{"text": text} for text in texts]),
        "`/api/stem`, an article": posts("stem", [{"texts": [text]} for text in texts]),
        "`/api/classify`, an article": posts("classify", [{"texts": [text]} for text in texts]),
    }


def ask(connection: HTTPConnection, request: Request) -> float | None:
    """Return the milliseconds that a request took, or None if it failed."""
    path, body = request
    start = time.perf_counter()
    try:
        connection.request(
            "POST" if body else "GET", path, body, {"Content-Type": "application/json"}
        )
        reply = connection.getresponse()
        reply.read()
    except (OSError, HTTPException):
        connection.close()
        return None
    return 1000 * (time.perf_counter() - start) if reply.status == 200 else None


def summary(times: Sequence[float | None]) -> str:
    good = [each for each in times if each is not None]
    median, tail = statistics.median(good), statistics.quantiles(good, n=20)[-1]
    return f"{len(times):,} | {len(times) - len(good)} | {median:.1f} | {tail:.1f}"


def crowd(
    address: str, server: psutil.Process, requests: list[Request], seconds: float
) -> tuple[list[float | None], list[int]]:
    """Return the time of each request, and the server's megabytes after each sixth of the run."""

    def visit(number: int) -> list[float | None]:
        times = []
        own = islice(cycle(requests), number * len(requests) // CLIENTS, None)
        with closing(HTTPConnection(address, timeout=30)) as connection:
            while time.monotonic() < deadline:
                times.append(ask(connection, next(own)))
        return times

    deadline, memory = time.monotonic() + seconds, []
    with ThreadPoolExecutor(CLIENTS) as pool:
        visits = pool.map(visit, range(CLIENTS))
        for _ in range(6):
            time.sleep(seconds / 6)
            memory.append(server.memory_info().rss >> 20)
    return [each for times in visits for each in times], memory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds cluster/")
    parser.add_argument("--seconds", type=float, default=30, help="how long the crowd stays")
    arguments = parser.parse_args()
    documents = list(jidhr.read(arguments.data / "cluster" / "wiki_articles.jsonl.gz"))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        index = jidhr.Index(folder)
        index.add(documents)
        kinds = make_requests(documents, index)
        mixed = [request for row in zip(*kinds.values(), strict=True) for request in row]
        with serving(folder) as (address, server):
            print("| | requests | errors | median, ms | 95th percentile, ms |")
            print("|---" * 5 + "|")
            with closing(HTTPConnection(address, timeout=120)) as connection:
                for request in mixed[: len(kinds)]:  # Compiling and training are not timed.
                    ask(connection, request)
                for name, requests in kinds.items():
                    print(f"| {name} | {summary([ask(connection, each) for each in requests])} |")
            times, memory = crowd(address, server, mixed, arguments.seconds)
    print(f"| all six, {CLIENTS} clients at once for {arguments.seconds:g} s | {summary(times)} |")
    print(f"\nThe server's memory after each sixth of that run: {', '.join(map(str, memory))} MB.")


if __name__ == "__main__":
    main()
