"""bigram and dice beside a plain loop over 7,000 roots, whose answers they must match.

python benchmarks/root_search.py DATA
"""

import argparse
import time
from collections.abc import Callable
from itertools import combinations, pairwise
from pathlib import Path

from jidhr import Stemmer
from jidhr.lexicon.loading import lexicon_roots
from jidhr.stemmers.gold import read_gold
from jidhr.stemmers.root_list import radicals_of

Loop = Callable[[str], str | None]

ROOTS = 7000
WORDS_FOR_THE_LOOP = 500


def bigram_loop(roots: list[str]) -> Loop:
    pairs_of = {root: set(combinations(root, 2)) for root in roots}

    def nearest(word: str) -> str | None:
        pairs = set(combinations(radicals_of(word), 2))
        distances = {
            root: 2 * common + 100 * (len(pairs) + len(its) - 2 * common)
            for root, its in pairs_of.items()
            if (common := len(pairs & its))
        }
        return min(distances, key=distances.__getitem__, default=None)

    return nearest


def dice_loop(roots: list[str]) -> Loop:
    pairs_of = {root: set(pairwise(root)) for root in roots}

    def nearest(word: str) -> str | None:
        pairs = set(pairwise(radicals_of(word)))
        similarities = {
            root: 2 * common / (len(pairs) + len(its))
            for root, its in pairs_of.items()
            if (common := len(pairs & its))
        }
        return max(similarities, key=similarities.__getitem__, default=None)

    return nearest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds roots/")
    words = [row.word for row in read_gold(parser.parse_args().data / "roots" / "news.tsv")]
    roots = list(lexicon_roots()[:ROOTS])
    step = len(words) // WORDS_FOR_THE_LOOP

    print(f"| {len(roots):,} roots | jidhr, words/s | plain loop, words/s | ratio |")
    print("|---|--:|--:|--:|")
    for method, loop in {"bigram": bigram_loop(roots), "dice": dice_loop(roots)}.items():
        stemmer = Stemmer(method, roots=roots)
        stemmer.reduce_words(words[:1])
        started = time.perf_counter()
        ours = stemmer.reduce_words(words)
        between = time.perf_counter()
        plain = [loop(word) for word in words[::step]]
        fast, slow = len(ours) / (between - started), len(plain) / (time.perf_counter() - between)
        if ours[::step] != plain:
            raise SystemExit(f"{method} and the plain loop disagree.")
        print(f"| {method} | {fast:,.0f} | {slow:,.0f} | {fast / slow:,.0f}× |")


if __name__ == "__main__":
    main()
