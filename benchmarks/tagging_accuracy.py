"""Accuracy of `jidhr.tag` beside the analyser without context, farahidi and simplemma.

    python benchmarks/tagging_accuracy.py DATA [--only NAME ...] [--halves]

The scorer is scoring/words.py. Errors were studied on the odd sentences of each set alone, and
`--halves` scores those and the even ones apart. farahidi takes a few minutes.
"""

import argparse
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from scoring import words as scorer

import jidhr
from jidhr.morphology import analyze_words

SETS = ["news", "essays", "quran", "gulf", "levantine", "tweets"]
ARABIC_WORD = re.compile(r"(?<!\S)[\u0621-\u0652\u0670]+(?!\S)")


class Answer(NamedTuple):
    start: int
    lemma: str
    vowelled: str = ""
    upos: str = ""


def by_words(read: Callable[[list[str]], Iterable[tuple[str, ...]]]) -> scorer.Tag:
    """Return a tagger, given a function that reads the Arabic words of a sentence."""

    def tag(sentence: str) -> list[Answer]:
        found = list(ARABIC_WORD.finditer(sentence))
        readings = read([word[0] for word in found]) if found else []
        return [Answer(word.start(), *x) for word, x in zip(found, readings, strict=True)]

    return tag


def first_readings(words: list[str]) -> Iterable[tuple[str, ...]]:
    firsts = (readings[:1] for readings in analyze_words(words))
    return [(x[0].lemma, x[0].vowelled, x[0].upos) if x else ("",) for x in firsts]


def farahidi() -> scorer.Tag:
    from farahidi import Disambiguator

    choose = Disambiguator().disambiguate
    return by_words(lambda words: [(result.lemma, result.lemma) for result in choose(words)])


def simplemma() -> scorer.Tag:
    from simplemma import lemmatize

    return by_words(lambda words: [(lemmatize(word, lang="ar"),) for word in words])


# Each system's maker, and what it gives.
SYSTEMS: dict[str, tuple[Callable[[], Any], list[str]]] = {
    "tag": (lambda: jidhr.tag, ["lemma", "vowelled", "upos"]),
    "analyze": (lambda: by_words(first_readings), ["lemma", "vowelled", "upos"]),
    "farahidi": (farahidi, ["lemma", "vowelled"]),
    "simplemma": (simplemma, ["lemma"]),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--halves", action="store_true")
    arguments = parser.parse_args()
    parts = {"": slice(None)}
    if arguments.halves:
        parts = {", odd": slice(0, None, 2), ", even": slice(1, None, 2)}
    print("| |", " | ".join(SETS), "|\n|---|" + "--:|" * len(SETS))
    for name in arguments.only:
        make, measures = SYSTEMS[name]
        tag = make()
        for note, part in parts.items():
            scores = [scorer.score(arguments.data / f"words/{x}.tsv.gz", tag, part) for x in SETS]
            for measure in measures:
                cells = (f"{x[measure]:.1f}" if measure in x else "" for x in scores)
                print(f"| {measure}, {name}{note} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
