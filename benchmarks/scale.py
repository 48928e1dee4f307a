"""Times `jidhr stem` and `jidhr classify` on large files, and measures their peak memory.

    python benchmarks/scale.py DATA_FOLDER [--sizes 100 1000] [--format csv] [--index]

The files repeat the SANAD Khaleej articles. Each figure is one run, from start to exit.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import psutil

import jidhr
from jidhr.formats import write_table

MB = 10**6
LIBRARY_MEGABYTES = 100


def repeated(texts: list[str], megabytes: int) -> Iterator[str]:
    """Yield the texts over and over, up to a size in UTF-8."""
    left = megabytes * MB
    for text, size in cycle([(text, len(text.encode())) for text in texts]):
        if (left := left - size) < 0:
            return
        yield text


def run_command(*arguments: object) -> tuple[float, float]:
    """Return a command's seconds, and the peak megabytes of all its processes together."""
    started, peak = time.perf_counter(), 0
    process = subprocess.Popen([sys.executable, "-m", "jidhr", *map(str, arguments)])
    while process.returncode is None:
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            family = [parent, *parent.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.2)
    if process.returncode:
        sys.exit(f"jidhr {arguments[0]} failed.")
    return time.perf_counter() - started, peak / MB


def library_speed(function: Callable[[list[str]], object], texts: list[str]) -> float:
    """Return the megabytes a second of one warm call, on texts that are already in memory."""
    function(texts)
    many = list(repeated(texts, LIBRARY_MEGABYTES))
    started = time.perf_counter()
    function(many)
    return LIBRARY_MEGABYTES / (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the public data sets")
    parser.add_argument("--sizes", type=int, nargs=2, default=[100, 1000], metavar="MB")
    parser.add_argument("--format", default="csv", help="of the inputs and outputs")
    parser.add_argument("--index", action="store_true", help="also measure jidhr index (slow)")
    options = parser.parse_args()

    documents = list(jidhr.read(options.data / "classify" / "sanad_khaleej.test.jsonl.gz"))
    texts = [document.text for document in documents]
    classifier = jidhr.Classifier().fit(texts, [document.label for document in documents])
    small, large = options.sizes
    print(
        f"| command | library, MB/s | 1 core, MB/s | {os.cpu_count()} cores, MB/s | speed-up "
        f"| peak MB at {small} MB | peak MB at {large} MB |\n|---|--:|--:|--:|--:|--:|--:|"
    )
    with tempfile.TemporaryDirectory() as scratch:
        model, output = Path(scratch, "news.jidhr"), Path(scratch, f"out.{options.format}")
        classifier.save(model)
        files = [Path(scratch, f"{size}.{options.format}") for size in options.sizes]
        for path, size in zip(files, options.sizes, strict=True):
            rows = ({"id": n, "text": text} for n, text in enumerate(repeated(texts, size)))
            write_table(path, ["id", "text"], rows)

        for command, function in (
            (["stem"], jidhr.Stemmer().terms),
            (["classify", model], classifier.predict),
        ):
            library = library_speed(function, texts)
            alone, _ = run_command(*command, files[1], "-o", output, "--jobs", 1)
            (_, low), (shared, high) = (run_command(*command, f, "-o", output) for f in files)
            print(
                f"| `{command[0]}` | {library:.0f} | {large / alone:.0f} | {large / shared:.0f} "
                f"| {alone / shared:.2f}× | {low:.0f} | {high:.0f} |"
            )
        if options.index:
            runs = (run_command("index", path, "-o", path.with_suffix("")) for path in files)
            (_, low), (seconds, high) = runs
            print(f"| `index` | | | {large / seconds:.0f} | | {low:.0f} | {high:.0f} |")


if __name__ == "__main__":
    main()
