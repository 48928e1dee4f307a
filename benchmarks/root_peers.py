"""Accuracy and speed of jidhr's root extractors beside other Python packages.

    pip install nltk tashaphyne qalsadi farahidi
    PYTHONHASHSEED=0 python benchmarks/root_peers.py DATA

Every extractor sees one word at a time, without its sentence. The scorer is DATA/../score/roots.py.
Tashaphyne's answers change with the hash seed, by a point or two.
"""

import argparse
import re
import runpy
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from jidhr import Stemmer
from jidhr.formats import open_table
from jidhr.lexicon.loading import word_frequencies
from jidhr.stemmers import ROOT_METHODS

Extractor = Callable[[list[str]], list[str | None]]

SETS = ("news", "quran", "kabi")
ROOTLESS = "news_noroot"
LONGEST_ROOT = 4
WARM_UP_WORDS = 20_000


def isri() -> Extractor:
    from nltk.stem.isri import ISRIStemmer

    stem = ISRIStemmer().stem
    return lambda words: list(map(stem, words))


def tashaphyne() -> Extractor:
    from tashaphyne.stemming import ArabicLightStemmer

    stemmer = ArabicLightStemmer()

    def root(word: str) -> str | None:
        stemmer.light_stem(word)
        return stemmer.get_root()

    return lambda words: list(map(root, words))


def qalsadi(*, rootless_readings: bool) -> Extractor:
    """The root of the most frequent reading. Leaving out the rootless ones is more accurate."""
    from qalsadi.analex import Analex

    analyser = Analex()

    def root(word: str) -> str | None:
        readings = [x for x in analyser.check_word(word) if x.root or rootless_readings]
        best = max(readings, key=lambda reading: float(reading.freq or 0), default=None)
        return best and re.split("[;,،]", best.root)[0]

    return lambda words: list(map(root, words))


def farahidi() -> Extractor:
    """Of the readings that have a root, the one that it ranks first."""
    from farahidi import Analyzer

    analyze = Analyzer().analyze
    return lambda words: [next((x.root for x in analyze(word) if x.root), None) for word in words]


def ours(method: str) -> Extractor:
    """`reduce_words` remembers no word, so the warm-up only brings the tables into memory."""
    extract = Stemmer(method).reduce_words
    extract(word_frequencies("ar")[0][:WARM_UP_WORDS].tolist())
    return extract


EXTRACTORS: dict[str, Callable[[], Extractor]] = {
    **{method: partial(ours, method) for method in ROOT_METHODS},
    "ISRI": isri,
    "Tashaphyne": tashaphyne,
    "Qalsadi": partial(qalsadi, rootless_readings=False),
    "Qalsadi-all": partial(qalsadi, rootless_readings=True),
    "farahidi": farahidi,
}


def words_of(path: Path) -> list[str]:
    with open_table(path) as table:
        return [row["word"] for row in table.rows()]


def measure(extract: Extractor, folder: Path, scorer: dict[str, Any]) -> list[str]:
    """Return a row of the table. The speed is over the distinct words of all the sets."""
    paths = {name: folder / f"{name}.tsv" for name in (*SETS, ROOTLESS)}
    words = list(dict.fromkeys(word for path in paths.values() for word in words_of(path)))
    extract(["فاستكتبناهم"])
    started = time.perf_counter()
    roots = extract(words)
    speed = len(words) / (time.perf_counter() - started)
    answers = dict(zip(words, roots, strict=True))
    shares = [scorer["score"](paths[name], answers.get) for name in SETS]
    # Other packages hand back the word when they find no root, which is not held against them.
    short = {word: root for word, root in answers.items() if root and len(root) <= LONGEST_ROOT}
    shares += scorer["score_noroot"](paths[ROOTLESS], short.get).values()
    return [*(f"{100 * share.token:.1f}" for share in shares), f"{speed:,.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds roots/")
    usual = [name for name in EXTRACTORS if name != "Qalsadi-all"]
    parser.add_argument("--only", nargs="+", choices=EXTRACTORS, default=usual)
    arguments = parser.parse_args()
    scorer = runpy.run_path(str(Path(__file__).with_name("scoring") / "roots.py"))

    columns = [*SETS, "foreign, given a root", "function, given a root", "distinct words/s"]
    print(f"| | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for name in arguments.only:
        cells = measure(EXTRACTORS[name](), arguments.data / "roots", scorer)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
