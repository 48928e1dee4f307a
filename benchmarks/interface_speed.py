"""Times the command and the HTTP API beside the scripts in peers.py, on Linux or macOS.

    python benchmarks/interface_speed.py DATA

A command is timed from start to exit, best of three. A request's time is the median over different
inputs on a kept connection. Both servers are on loopback.
"""

import argparse
import json
import os
import pickle
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from classification_data import load, plain_pipeline, print_header, print_row

import jidhr

JIDHR = [sys.executable, "-m", "jidhr"]
PEERS = [sys.executable, str(Path(__file__).with_name("peers.py"))]
PEER_NAMES = {
    "root": "ISRI",
    "stem": "PyStemmer",
    "classify": "TF-IDF and SVM",
    "cluster": "agglomerative",
}


def run_seconds(command: list[str], runs: int = 3, **environment: str) -> float:
    def once() -> float:
        start, quiet = time.perf_counter(), subprocess.DEVNULL
        subprocess.run(
            command, stdout=quiet, stderr=quiet, env=os.environ | environment, check=True
        )
        return time.perf_counter() - start

    return min(once() for _ in range(runs))


def compare(job: str, given: str, ours: float, theirs: float) -> None:
    print_row(
        f"`{job}`", given, f"{ours:.3g}", PEER_NAMES[job], f"{theirs:.3g}", f"{theirs / ours:.2g}×"
    )


def commands(inputs: dict[str, list[str]], snippets: list[str], folder: Path) -> None:
    print_header(["command", "input", "seconds", "peer", "its seconds", "ratio"])
    times = [run_seconds([*program, "root", "والدان"]) for program in (JIDHR, PEERS)]
    compare("root", "a word", *times)
    path = folder / "input.txt"
    for size, texts in inputs.items():
        path.write_text("".join(text.replace("\n", " ") + "\n" for text in texts), encoding="utf-8")
        times = [run_seconds([*program, "stem", str(path)]) for program in (JIDHR, PEERS)]
        compare("stem", size, *times)
        ours = run_seconds([*JIDHR, "classify", str(folder / "ours"), str(path)])
        compare(
            "classify",
            size,
            ours,
            run_seconds([*PEERS, "classify", str(folder / "theirs"), str(path)]),
        )
    path = folder / "results.jsonl"
    path.write_text("".join(json.dumps({"snippet": text}) + "\n" for text in snippets))
    times = [run_seconds([*program, "cluster", str(path)]) for program in (JIDHR, PEERS)]
    compare("cluster", f"{len(snippets)} results", *times)


def first_runs(folder: Path) -> None:
    print_header(["command", "first run, seconds", "later runs"])
    for name, command in (("root", "والدان"), ("search", "الهلال")):
        cache = {"NUMBA_CACHE_DIR": str(folder / name)}
        times = [run_seconds([*JIDHR, name, command], runs, **cache) for runs in (1, 3)]
        print_row(f"`{name}`", *(f"{taken:.1f}" for taken in times))


@contextmanager
def serving(command: list[str]) -> Iterator[HTTPConnection]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen(
        [*command, str(port)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        try:
            time.sleep(6)
            with closing(HTTPConnection("127.0.0.1", port)) as connection:
                yield connection
        finally:
            server.terminate()


def median_milliseconds(connection: HTTPConnection, job: str, batches: list[list[str]]) -> float:
    def ask(texts: list[str]) -> float:
        body = json.dumps({"results" if job == "cluster" else "texts": texts}, ensure_ascii=False)
        start = time.perf_counter()
        connection.request(
            "POST", f"/api/{job}", body.encode(), {"Content-Type": "application/json"}
        )
        reply = connection.getresponse()
        reply.read()
        assert reply.status == 200, reply.status
        return 1000 * (time.perf_counter() - start)

    return statistics.median(map(ask, batches))


def requests(inputs: dict[str, list[list[str]]], lists: list[list[str]], folder: Path) -> None:
    print_header(["`/api/`", "input", "ms", "peer", "its ms", "ratio"])
    jobs = [(job, *item) for job in ("stem", "classify") for item in inputs.items()]
    with (
        serving([*JIDHR, "serve", "--model", str(folder / "ours"), "--port"]) as ours,
        serving([*PEERS, "serve", str(folder / "theirs")]) as theirs,
    ):
        for job, size, batches in [*jobs, ("cluster", "up to 100 results", lists)]:
            compare(
                job, size, *(median_milliseconds(each, job, batches) for each in (ours, theirs))
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    texts, labels = load(data, "ant_cnn_bbc", "train")
    news, tweets = (
        load(data, name, "test")[0] for name in ("sanad_khaleej", "arsarcasm_sentiment")
    )
    with (data / "cluster" / "wiki_names.jsonl").open(encoding="utf-8") as lines:
        lists = [[hit["snippet"] for hit in json.loads(line)["results"]] for line in lines]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        jidhr.Classifier().fit(texts, labels).save(folder / "ours")
        (folder / "theirs").write_bytes(pickle.dumps(plain_pipeline().fit(texts, labels)))
        corpus = news + load(data, "sanad_khaleej", "train")[0]
        files = {"a tweet": tweets[:1], "an article": news[:1], f"{len(corpus):,} articles": corpus}
        commands(files, max(lists, key=len), folder)
        first_runs(folder)
        bodies = {
            "a word": [[word] for word in news[0].split()],
            "a tweet": [[text] for text in tweets[:300]],
            "an article": [[text] for text in news[:300]],
            "500 articles": [news[start : start + 500] for start in range(500, 5500, 500)],
        }
        requests(bodies, lists, folder)


if __name__ == "__main__":
    main()
