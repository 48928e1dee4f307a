"""Gadri and Moussaoui's experiment: how accuracy changes as the list of roots grows.

python benchmarks/root_lists.py DATA
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path
from statistics import fmean, stdev

from jidhr.stemmers.evaluation import evaluate_roots
from jidhr.stemmers.gold import GoldWord, read_gold, root_key

METHODS = ("bigram", "dice", "khoja", "origin", "root")
PAPERS_SIZES = {25: 50, 135: 270, 600: 2250}  # roots: words


def words_by_root(folder: Path) -> dict[str, list[GoldWord]]:
    """Pool the sets' words, keeping those to which they give exactly one root."""
    roots_of = defaultdict(set)
    for name in ("news", "quran", "kabi"):
        for row in read_gold(folder / f"{name}.tsv"):
            roots_of[row.word].update(map(root_key, row.roots))
    pool = defaultdict(list)
    for word, (root, *others) in roots_of.items():
        if not others:
            pool[root].append(GoldWord(word, (root,)))
    return pool


def accuracies(words: list[GoldWord], roots: list[str] | None) -> list[float]:
    """Return each method's accuracy, in per cent."""
    return [100 * score.accuracy for score in evaluate_roots(words, METHODS, roots=roots).scores]


def draw(pool: dict[str, list[GoldWord]], size: int, seed: int) -> list[float]:
    """Score a random list of roots on as many of their words as the paper used."""
    chance = random.Random(seed)
    roots = chance.sample(sorted(pool), size)
    words = [word for root in roots for word in pool[root]]
    return accuracies(chance.sample(words, min(len(words), PAPERS_SIZES[size])), roots)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds roots/")
    parser.add_argument("--draws", type=int, default=20, help="random lists of each size")
    arguments = parser.parse_args()
    pool = words_by_root(arguments.data / "roots")

    print(f"| roots | words | {' | '.join(METHODS)} |\n|---|--:|{'--:|' * len(METHODS)}")
    for size, count in PAPERS_SIZES.items():
        columns = zip(*(draw(pool, size, seed) for seed in range(arguments.draws)), strict=True)
        cells = [f"{fmean(column):.1f} ± {stdev(column):.1f}" for column in columns]
        print(f"| {size} | {count:,} | {' | '.join(cells)} |")
    words = [word for words in pool.values() for word in words]
    shuffled = random.Random(0).sample(sorted(pool), len(pool))
    for name, roots in {
        f"all {len(pool):,} of the words'": shuffled,
        "the lexicon's": None,
    }.items():
        cells = [f"{accuracy:.1f}" for accuracy in accuracies(words, roots)]
        print(f"| {name} | {len(words):,} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
