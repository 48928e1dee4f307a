"""Times roots, lemmas and stems in the library, beside PyStemmer and NLTK's ISRI, on one core.

    python benchmarks/stemming_speed.py DATA

Each figure is the CPU time of the best of three runs. Unless it says warm, each run starts with
the caches as a new process has them, on both sides. Loading and compiling are left out.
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
from jidhr.morphology.cache import words as word_cache

Job = Callable[[], object]

WORD = re.compile(r"[\w\u064b-\u0652]+")
MARKS = re.compile(r"[\u064b-\u0652\u0640]")
SNOWBALL_CACHES = (0, 10_000, 1_000_000)


def seconds(job: Job, *, warm: bool = False) -> float:
    times = []
    for _ in range(3):
        analyser._roots.clear()
        word_cache.forget()
        jidhr.Stemmer()("كتاب")
        if warm:
            job()
        gc.collect()
        start = time.process_time()
        answer = job()
        times.append(time.process_time() - start)
        del answer
    return min(times)


def report(job: str, words: int, mine: float, peer: str, theirs: float) -> None:
    rates = [f"{words / taken / 1e6:.2f}" for taken in (mine, theirs)]
    print(f"| {job} | {rates[0]} | {peer} | {rates[1]} | {theirs / mine:.1f}× |", flush=True)


def each(make: Callable[[], Callable[[Any], object]], items: list[Any]) -> Job:
    return lambda: list(map(make(), items))


def batch(method: str, texts: list[str]) -> Job:
    return lambda: jidhr.Stemmer(method).terms(texts)


def count(texts: list[str]) -> int:
    return sum(len(WORD.findall(text)) for text in texts)


def snowball_seconds(texts: list[str], *, warm: bool = False) -> float:
    def on_texts(cache: int) -> Callable[[str], list[str]]:
        stem_words = snowball.Stemmer("arabic", cache).stemWords
        return lambda text: stem_words(WORD.findall(text))

    def job(cache: int) -> Job:
        kept = on_texts(cache)
        return each(lambda: kept if warm else on_texts(cache), texts)

    return min(seconds(job(cache), warm=warm) for cache in SNOWBALL_CACHES)


def vowelled_texts() -> list[str]:
    """Return 400,000 vowelled words, drawn by their counts in AlKhalil's classical corpus."""
    stems, chance = alkhalil_map("MSA.SHA.STEM"), random.Random(0)
    words = chance.choices(list(stems), list(stems.values()), k=400_000)
    return [" ".join(words[start : start + 400]) for start in range(0, len(words), 400)]


def running_text(news: list[str], items: list[str], tweets: list[str]) -> None:
    for name, texts, methods in [
        (f"{len(news):,} articles", news, ["root", "lemma", "stem"]),
        (f"{len(items):,} short news items", items, ["root", "lemma"]),
        (f"{len(tweets):,} tweets", tweets, ["root"]),
        ("vowelled text", vowelled_texts(), ["root"]),
    ]:
        words, theirs = count(texts), snowball_seconds(texts)
        for method in methods:
            mine = seconds(batch(method, texts))
            report(f"{name}, to {method}s", words, mine, "PyStemmer", theirs)
        if texts is news or texts is tweets:
            one_by_one = each(lambda: jidhr.Stemmer("root"), texts)
            report("the same, a call a text", words, seconds(one_by_one), "PyStemmer", theirs)
        if texts is tweets:
            mine, theirs = seconds(one_by_one, warm=True), snowball_seconds(texts, warm=True)
            report("the same, warm", words, mine, "PyStemmer", theirs)


def single_words(texts: list[str]) -> None:
    words = [word for text in texts for word in WORD.findall(text)]
    for some in (words[:20_000], words[:200_000]):
        isri = seconds(each(lambda: ISRIStemmer().stem, some))
        mine = seconds(each(lambda: jidhr.root, some))
        report(
            f"`jidhr.root` in a loop, {len(some):,} running words", len(some), mine, "ISRI", isri
        )
    mine = seconds(each(lambda: jidhr.Stemmer().stem, some))
    report("`Stemmer().stem` in the same loop", len(some), mine, "ISRI", isri)
    distinct = list(dict.fromkeys(words))
    isri = seconds(each(lambda: ISRIStemmer().stem, distinct))
    mine = seconds(lambda: jidhr.Stemmer("root").stem_words(distinct))
    report(f"`stem_words`, {len(distinct):,} distinct words", len(distinct), mine, "ISRI", isri)


def papers(texts: list[str]) -> None:
    words = [word for text in texts for word in WORD.findall(text)]
    isri = seconds(each(lambda: ISRIStemmer().stem, words))
    for method in ("light10", "khoja", "origin", "bigram", "dice", "weights"):
        mine = seconds(batch(method, texts))
        report(f"{len(texts)} articles, by {method}", len(words), mine, "ISRI", isri)


def plain_text(name: str, texts: list[str]) -> None:
    plain = seconds(lambda: [MARKS.sub("", unicodedata.normalize("NFKC", text)) for text in texts])
    mine = seconds(each(lambda: jidhr.normalize, texts))
    report(f"`normalize`, {name}", count(texts), mine, "NFKC and `re`", plain)
    plain = seconds(lambda: [[(m[0], *m.span()) for m in WORD.finditer(text)] for text in texts])
    mine = seconds(each(lambda: jidhr.tokenize, texts))
    report(f"`tokenize`, {name}", count(texts), mine, "`re.finditer`", plain)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data / "classify"
    news, stories, more_stories, tweets = (
        [document.text for document in jidhr.read(folder / f"{name}.jsonl.gz")]
        for name in (
            "sanad_khaleej.test",
            "ant_cnn_bbc.train",
            "ant_cnn_bbc.test",
            "arsarcasm_sentiment.train",
        )
    )
    items = [" ".join(text.split()[:80]) for text in stories + more_stories + news][:10_000]
    print("| job | million words a second | peer | its speed | ratio |\n|---|--:|---|--:|--:|")
    running_text(news[:3000], items, tweets)
    single_words(items)
    papers(news[:500])
    plain_text("articles", news[:500])
    plain_text("tweets", tweets)


if __name__ == "__main__":
    main()
