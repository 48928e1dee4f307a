"""How honest the analyser's probabilities are, and what sloppy spelling and vowels do to it.

    python benchmarks/root_quality.py DATA

The vowelled words are Arramooz's nouns and verbs, so that package must be installed.
"""

import argparse
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import jidhr
from jidhr.lexicon.build.sources import arramooz
from jidhr.lexicon.build.spelling import as_root, unvowelled
from jidhr.lexicon.loading import lexicon_roots

Gold = list[tuple[str, list[str], int]]

SLOPPY = str.maketrans("أإآةىي", "اااهيى")
BANDS = [0, 0.5, 0.7, 0.9, 0.99, 1.01]


def read_gold(path: Path) -> Gold:
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:])
    return [(word, roots.split(";"), int(count)) for word, roots, count in rows]


def accuracy(gold: Gold, respell: Callable[[str], str] = str) -> float:
    right = sum(count for word, roots, count in gold if jidhr.root(respell(word)) in roots)
    return 100 * right / sum(count for *_, count in gold)


def calibration(gold: Gold) -> None:
    """Print each band twice: by the top reading's probability, and by that of its root."""
    outcomes = []
    for word, roots, _ in gold:
        readings = jidhr.analyze(word)
        of_root = sum(each.probability for each in readings if each.root == readings[0].root)
        outcomes.append((readings[0].probability, of_root, readings[0].root in roots))
    print("| probability | top readings | root right | roots | their mean | root right |")
    print("|---|--:|--:|--:|--:|--:|")
    for low, high in pairwise(BANDS):
        tops = [right for probability, _, right in outcomes if low <= probability < high]
        summed = [(of_root, right) for _, of_root, right in outcomes if low <= of_root < high]
        means = (sum(column) / len(summed) for column in zip(*summed, strict=True))
        cells = [f"{len(tops):,}", f"{sum(tops) / len(tops):.0%}", f"{len(summed):,}"]
        cells += [f"{mean:.1%}" for mean in means]
        print(f"| {low} to {min(high, 1)} | {' | '.join(cells)} |")


def vowels() -> None:
    query, known = (
        "select vocalized, root from nouns union select vocalized, root from verbs",
        set(lexicon_roots()),
    )
    gold = [
        (word, [as_root(root)], 1)
        for word, root in arramooz("arabicdictionary", query)
        if as_root(root) in known and unvowelled(word).isalpha()
    ]
    pairs = [(jidhr.root(w) in roots, jidhr.root(unvowelled(w)) in roots) for w, roots, _ in gold]
    print(
        f"{len(gold):,} dictionary words: {accuracy(gold, unvowelled):.1f} without vowels and "
        f"{accuracy(gold):.1f} with them, which mend {pairs.count((True, False))} answers "
        f"and spoil {pairs.count((False, True))}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    news = read_gold(parser.parse_args().data / "roots" / "news.tsv")
    calibration(news)
    sloppy = accuracy(news, lambda word: word.translate(SLOPPY))
    print(f"\nNews: {accuracy(news):.1f} as written, and {sloppy:.1f} with sloppy spelling.")
    vowels()


if __name__ == "__main__":
    main()
