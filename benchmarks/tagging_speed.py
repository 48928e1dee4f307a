"""Times `jidhr.tag` beside NLTK's ISRI stemmer on the same words, on one core.

    python benchmarks/tagging_speed.py DATA [--articles 400]

Each figure is the CPU time of the best of three runs, and each run starts with the caches as a new
process has them. ISRI is handed the words ready cut. Loading and compiling are left out.
"""

import argparse
import gc
import io
import logging
import re
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from nltk.stem.isri import ISRIStemmer

import jidhr
from jidhr.batch import tag_files
from jidhr.morphology import tag_texts
from jidhr.morphology.cache import words as word_cache

WORD = re.compile(r"[\w\u064b-\u0652]+")


def seconds(job: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        word_cache.forget()
        jidhr.tag("كتاب جيدرستان")
        gc.collect()
        start = time.process_time()
        answer = job()
        times.append(time.process_time() - start)
        del answer
    return min(times)


def to_file(texts: list[str], format: str) -> Callable[[], object]:
    lines = "\n".join(" ".join(text.split()) for text in texts).encode()
    return lambda: tag_files(io.BytesIO(lines), io.BytesIO(), format=format, jobs=1)


def compare(name: str, texts: list[str], *, with_files: bool = False) -> None:
    words, stem = [WORD.findall(text) for text in texts], ISRIStemmer().stem
    count, theirs = sum(map(len, words)), seconds(lambda: [list(map(stem, x)) for x in words])
    jobs = {
        f"`tag` on each of {len(texts):,} {name}": lambda: list(map(jidhr.tag, texts)),
        "`tag_texts` on the same": lambda: tag_texts(texts),
    }
    for format in ("conllu", "tsv", "jsonl") if with_files else ():
        jobs[f"`tag_files` on the same, to .{format}"] = to_file(texts, format)
    for job, run in jobs.items():
        mine = seconds(run)
        rates = " | ".join(f"{count / taken / 1e6:.2f}" for taken in (mine, theirs))
        print(f"| {job} | {rates} | {theirs / mine:.1f}× |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--articles", type=int, default=400)
    arguments = parser.parse_args()
    logging.disable()  # the note about cells that a spreadsheet would run

    def texts(name: str, count: int) -> list[str]:
        documents = jidhr.read(arguments.data / f"classify/{name}.jsonl.gz")
        return [document.text for document in islice(documents, count)]

    print("| job | million words a second | ISRI | ratio |\n|---|--:|--:|--:|")
    compare("articles", texts("sanad_khaleej.test", arguments.articles), with_files=True)
    compare("news stories", texts("ant_cnn_bbc.train", arguments.articles))
    compare("tweets", texts("arsarcasm_sentiment.train", 10 * arguments.articles))


if __name__ == "__main__":
    main()
