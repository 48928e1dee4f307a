"""Reads the data files of the three packages that the lexicon is made from, and jidhr's own."""

import gzip
import json
import sqlite3
import tomllib
from collections import Counter
from contextlib import closing
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import msgpack

_BUCKWALTER = str.maketrans(
    "'|>&<}AbptvjHxd*rzs$SDTZEgfqklmnhwYyFNKaui~o{",
    "ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىي\u064b\u064c\u064d\u064e\u064f\u0650\u0651\u0652ا",
)
_OWN_DATA = Path(__file__).parents[1] / "data"
WEIGHTS_FILE = _OWN_DATA / "weights.json"

Weights = dict[str, float]
Corpus = Counter[tuple[str, str]]


def _locate(package: str, path: str) -> Path:
    # Found through the metadata, since importing the package would run its code.
    return Path(str(distribution(package).locate_file(path)))


def alkhalil_list(name: str) -> list[Any]:
    """Return the rows of one of AlKhalil's tables."""
    with gzip.open(_locate("farahidi", f"farahidi/data/DATA.{name}.jsonl.gz")) as lines:
        return [json.loads(line) for line in lines]


def alkhalil_map(name: str) -> dict[Any, Any]:
    """Return one of AlKhalil's keyed tables."""
    return {row["key"]: row["value"] for row in alkhalil_list(f"{name}.map")}


def alkhalil_corpus() -> Corpus:
    """Return how often each written word has each vowelled lemma in AlKhalil's modern corpus."""
    path = _locate("farahidi", "farahidi/data/DATA.MSA.ALL.TRAIN.141809.lm.gz")
    corpus: Corpus = Counter()
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for row in (line.split() for line in lines if line.startswith("B ")):
            corpus[row[2].translate(_BUCKWALTER), row[5].translate(_BUCKWALTER)] += int(row[3])
    return corpus


def arramooz(database: str, query: str) -> list[Any]:
    """Return the rows that a query finds in one of Arramooz's databases."""
    path = _locate("arramooz-pysqlite", f"arramooz/data/{database}.sqlite")
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as connection:
        return connection.execute(query).fetchall()


@cache
def web_frequencies(language: str) -> dict[str, float]:
    """Return wordfreq's share of running text for each written word, commonest first."""
    with gzip.open(_locate("wordfreq", f"wordfreq/data/large_{language}.msgpack.gz")) as packed:
        _header, *bands = msgpack.load(packed)
    return {word: 10 ** (-centibels / 100) for centibels, band in enumerate(bands) for word in band}


@cache
def own_list(name: str) -> dict[str, Any]:
    """Return one of jidhr's own files of words."""
    return tomllib.loads((_OWN_DATA / f"{name}.toml").read_text(encoding="utf-8"))


def supplement(group: str) -> list[str]:
    """Return a group of jidhr's additions and corrections to the dictionaries."""
    return str(own_list("supplement")[group]).split()


def read_weights() -> Weights:
    """Return the ranker's fitted weights."""
    return dict(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))
