"""Floors on the public sets of roots and lemmas."""

import csv
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

import jidhr

SLOPPY = str.maketrans("أإآةىي", "اااهيى")


def rows(folder, name):
    with (folder / "roots" / f"{name}.tsv").open(encoding="utf-8") as file:
        return [
            (word, gold, int(count))
            for word, gold, count in [*csv.reader(file, delimiter="\t")][1:]
        ]


def share(outcomes):
    return sum(count for holds, count in outcomes if holds) / sum(count for _, count in outcomes)


def accuracy(gold, respell=str):
    return share([(jidhr.root(respell(word)) in roots.split(";"), n) for word, roots, n in gold])


@pytest.mark.parametrize(("name", "floor"), [("news", 0.98), ("quran", 0.96), ("kabi", 0.94)])
def test_roots(data_folder, name, floor):
    assert accuracy(rows(data_folder, name)) >= floor


def test_sloppy_spelling_costs_little(data_folder):
    news = rows(data_folder, "news")
    assert accuracy(news) - accuracy(news, lambda word: word.translate(SLOPPY)) <= 0.015


@pytest.mark.parametrize(("kind", "ceiling"), [("foreign", 0.02), ("function", 0.01)])
def test_rootless_words(data_folder, kind, ceiling):
    words = rows(data_folder, "news_noroot")
    assert share([(jidhr.root(word), n) for word, its, n in words if its == kind]) <= ceiling


def first_readings(sentence):
    for token in jidhr.tokenize(sentence):
        if token.kind == "arabic":
            yield SimpleNamespace(start=token.start, lemma=jidhr.lemma(token.text))


@pytest.mark.parametrize(
    ("name", "floor"),
    [("news", 96.3), ("essays", 96.6), ("quran", 83.8), ("gulf", 79.5), ("levantine", 81)],
)
def test_lemmas_without_the_sentence(data_folder, name, floor):
    score = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/scoring/words.py"))["score"]
    assert score(data_folder / "words" / f"{name}.tsv.gz", first_readings)["lemma"] >= floor
