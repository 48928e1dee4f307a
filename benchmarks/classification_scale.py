"""The time and peak memory of training on a long stream, on Linux.

    python classification_scale.py DATA [DOCUMENTS]

Each document joins halves of two news stories of one class, and adds two words that are new.
"""

import random
import resource
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from classification_data import load, print_row

from jidhr import Classifier, Document

LETTERS = "ابتثجحخدذرزسشصضطظعغفقكلمنهوي"


def stream(data: Path, count: int) -> Iterator[Document]:
    stories = defaultdict(list)
    for text, label in zip(*load(data, "sanad_khaleej", "train"), strict=True):
        stories[label].append(text)
    chance = random.Random(0)
    for label in chance.choices(list(stories), k=count):
        first, second = chance.choices(stories[label], k=2)
        new = ("".join(chance.choices(LETTERS, k=7)) for _ in range(2))
        yield Document(
            " ".join([first[: len(first) // 2], second[len(second) // 2 :], *new]), label
        )


def main(data: Path, count: int) -> None:
    start = time.perf_counter()
    Classifier().fit_documents(stream(data, count))
    gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print_row(f"{count:,} documents", f"{time.perf_counter() - start:.0f} s", f"{gigabytes:.1f} GB")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 100_000)
