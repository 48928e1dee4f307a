"""Times roots, lemmas and stems in the library, beside PyStemmer and NLTK's ISRI, on one core.

    python benchmarks/stemming_speed.py DATA

Each figure is the best of three runs, and each run starts with empty caches on both sides, so that
every distinct word is analysed within the time. Loading and compiling are left out.
"""

import argparse
import gc
import random
import re
import time
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any

import Stemmer as snowball
from nltk.stem.isri import ISRIStemmer

import jidhr
from jidhr.lexicon.build.sources import alkhalil_map
from jidhr.morphology import analyser

Job = Callable[[], object]

WORD = re.compile(r"[\w\u064b-\u0652]+")
MARKS = re.compile(r"[\u064b-\u0652\u0640]")
SNOWBALL_CACHES = (0, 10_000, 1_000_000)


def seconds(job: Job) -> float:
    times = []
    for _ in range(3):
        for remembered in (analyser._roots, analyser._stems):
            remembered.clear()
        gc.collect()
        start = time.perf_counter()
        answer = job()
        times.append(time.perf_counter() - start)
        del answer
    return min(times)


def report(job: str, words: int, ours: Job, peer: str, theirs: float) -> None:
    mine = seconds(ours)
    rates = [f"{words / taken / 1e6:.2f}" for taken in (mine, theirs)]
    print(f"| {job} | {rates[0]} | {peer} | {rates[1]} | {theirs / mine:.1f}× |", flush=True)


def each(make: Callable[[], Callable[[Any], object]], items: list[Any]) -> Job:
    return lambda: list(map(make(), items))


def snowball_seconds(texts: list[str]) -> float:
    def on_texts(cache: int) -> Callable[[str], list[str]]:
        stem_words = snowball.Stemmer("arabic", cache).stemWords
        return lambda text: stem_words(WORD.findall(text))

    return min(seconds(each(lambda size=size: on_texts(size), texts)) for size in SNOWBALL_CACHES)


def vowelled_texts() -> list[str]:
    """Return a million vowelled words, drawn by their counts in AlKhalil's classical corpus."""
    stems, chance = alkhalil_map("MSA.SHA.STEM"), random.Random(0)
    words = chance.choices(list(stems), list(stems.values()), k=1_000_000)
    return [" ".join(words[start : start + 400]) for start in range(0, len(words), 400)]


def running_text(news: list[str], tweets: list[str]) -> None:
    for name, texts, methods in [
        ("news", news, ["root", "lemma", "stem"]),
        ("500 articles", news[:500], ["root"]),
        ("tweets", tweets, ["root"]),
        ("vowelled text", vowelled_texts(), ["root"]),
    ]:
        count, theirs = sum(len(WORD.findall(text)) for text in texts), snowball_seconds(texts)
        for method in methods:
            job = f'`Stemmer("{method}").terms`, {name} ({count:,} words)'
            report(
                job, count, lambda m=method, t=texts: jidhr.Stemmer(m).terms(t), "PyStemmer", theirs
            )
        if name in ("news", "tweets"):
            one_by_one = each(lambda: jidhr.Stemmer("root"), texts)
            report(f"the same {name}, a call a text", count, one_by_one, "PyStemmer", theirs)


def single_words(news: list[str]) -> None:
    words = [word for text in news for word in WORD.findall(text)]
    for some in (words[:20_000], words[:500_000]):
        isri = seconds(each(lambda: ISRIStemmer().stem, some))
        job = f"`jidhr.root` in a loop, {len(some):,} running words"
        report(job, len(some), each(lambda: jidhr.root, some), "ISRI", isri)
    job = "`Stemmer().stem` in the same loop"
    report(job, len(some), each(lambda: jidhr.Stemmer().stem, some), "ISRI", isri)
    distinct = list(dict.fromkeys(words))
    isri = seconds(each(lambda: ISRIStemmer().stem, distinct))
    job = f"`stem_words`, {len(distinct):,} distinct words"
    report(job, len(distinct), lambda: jidhr.Stemmer("root").stem_words(distinct), "ISRI", isri)


def other_jobs(texts: list[str]) -> None:
    words = [word for text in texts for word in WORD.findall(text)]
    isri = seconds(each(lambda: ISRIStemmer().stem, words))
    for method in ("light10", "khoja", "origin", "bigram", "dice", "weights"):
        job = f'`Stemmer("{method}").terms`, {len(texts)} articles'
        report(job, len(words), lambda m=method: jidhr.Stemmer(m).terms(texts), "ISRI", isri)
    plain = seconds(lambda: [MARKS.sub("", unicodedata.normalize("NFKC", text)) for text in texts])
    report("`normalize`", len(words), each(lambda: jidhr.normalize, texts), "NFKC and `re`", plain)
    plain = seconds(lambda: [[(m[0], *m.span()) for m in WORD.finditer(text)] for text in texts])
    report("`tokenize`", len(words), each(lambda: jidhr.tokenize, texts), "`re.finditer`", plain)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data / "classify"
    news, tweets = (
        [document.text for document in jidhr.read(folder / f"{name}.jsonl.gz")]
        for name in ("sanad_khaleej.test", "arsarcasm_sentiment.train")
    )
    print("| job | million words a second | peer | its speed | ratio |\n|---|--:|---|--:|--:|")
    running_text(news, tweets)
    single_words(news)
    other_jobs(news[:500])


if __name__ == "__main__":
    main()
