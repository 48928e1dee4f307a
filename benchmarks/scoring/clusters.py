"""Score a search-result clusterer on a benchmark from ``data/cluster``.

The headline figure is the adjusted Rand index (ARI). For it and for pairwise F1, a
result in several clusters counts for the first, a result in none is a singleton, and a
result whose ``topic`` is null is clustered but not scored. Leave a catch-all "other"
group out of what the clusterer returns, or it is scored as a cluster.

The label figures are crude checks that need no Arabic analyser. They catch bad labels;
they do not show that a label is good.
"""

from __future__ import annotations

import json
import re
import time
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from math import comb
from pathlib import Path
from statistics import fmean
from typing import Any

from sklearn.metrics import adjusted_rand_score

Clusters = list[tuple[str, list[int]]]
Clusterer = Callable[[str, list[dict[str, Any]]], Clusters]

GROUP_FIGURES = ("ari", "pair_f1", "coverage", "clusters", "ms")
LABEL_FIGURES = (
    "label_is_query",
    "label_punctuation",
    "label_function_edge",
    "label_single_word",
    "label_precision",
)

# Compared before letters are folded, which would confuse the name علي with على.
FUNCTION_WORDS = frozenset(
    """
    في فى من على إلى الى عن مع بين بعد قبل حتى عند منذ خلال حيث ضد نحو لدى و أو او ثم بل
    لكن أن إن ان أنه إنه أنها لا لم لن ما قد لقد كما إذا إذ هو هي هم هذا هذه ذلك تلك الذي
    التي الذين كان كانت يكون تكون كل بعض غير أي أيضا له لها به بها فيه فيها منه منها عليه
    وفي ومن وعلى ومع وقد وهو وهي وكان وكانت ولا ولم ولكن والتي والذي بأن
    a an the of in on at to for from by with and or but as is are was were be it its this that
    """.split()
)

_MARKS = re.compile("[\u064b-\u0652\u0670\u0640]")
_FOLD = str.maketrans("أإآىة", "ااايه")
_PREFIX = re.compile(r"^(?:[وف]?[بك]?ال|[وف]?لل)(?=..)")
_SUFFIX = re.compile(r"(?<=...)(?:ات|ون|ين|يه|ه|ي|s)$")
_JOINER = re.compile(r"(?<=\w)[-.'\u2019](?=\w)")


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", _MARKS.sub("", text).casefold())


def _cores(text: str) -> list[str]:
    """Return the content words, folded and without the article or a common ending."""
    content = (word.translate(_FOLD) for word in _words(text) if word not in FUNCTION_WORDS)
    return [_SUFFIX.sub("", _PREFIX.sub("", word)) for word in content]


def _pairs(items: Iterable[object]) -> int:
    return sum(comb(count, 2) for count in Counter(items).values())


def _group_figures(topics: list[str | None], clusters: Clusters) -> dict[str, float]:
    first: dict[int, int] = {}
    for number, (label, members) in enumerate(clusters):
        if not members or not all(0 <= member < len(topics) for member in members):
            raise ValueError(f"cluster {label!r} is empty or has an index out of range")
        for member in members:
            first.setdefault(member, number)
    judged = [index for index, topic in enumerate(topics) if topic is not None]
    truth = [topics[index] for index in judged]
    found = [first.get(index, len(clusters) + index) for index in judged]
    agreed = _pairs(zip(truth, found, strict=True))
    return {
        "ari": float(adjusted_rand_score(truth, found)),
        "pair_f1": 2 * agreed / (_pairs(truth) + _pairs(found)) if agreed else 0.0,
        "coverage": len(first) / len(topics),
        "clusters": len(clusters),
    }


def _label_figures(query: str, label: str, member_texts: list[str]) -> dict[str, float]:
    words, cores = _words(label), _cores(label)
    categories = map(unicodedata.category, _JOINER.sub("", label))
    return {
        "label_is_query": cores == _cores(query),
        "label_punctuation": any(category.startswith("P") for category in categories),
        "label_function_edge": not FUNCTION_WORDS.isdisjoint(words[:1] + words[-1:]),
        "label_single_word": len(words) == 1,
        "label_precision": fmean(
            bool(cores) and all(core in text for core in cores) for text in member_texts
        ),
    }


def score(path: str | Path, cluster: Clusterer) -> dict[str, float]:
    """Run `cluster` on every query of a benchmark file and return the mean figures.

    `cluster` gets the query and the results without ``topic``, and returns (label, member
    indexes) pairs, best first. These are means over queries:

    - ``ari``, ``pair_f1``: agreement with the topics.
    - ``coverage``: share of results in some cluster. ``clusters``: how many there are.
    - ``ms``: wall time of a call, after one untimed call to warm up.

    These are means over all labels (NaN if there are none):

    - ``label_is_query``: the label has the query's content words and no others.
    - ``label_punctuation``: it has punctuation, apart from a hyphen, dot or apostrophe
      inside a word.
    - ``label_function_edge``: it starts or ends with a function word.
    - ``label_single_word``: it is one word.
    - ``label_precision``: share of the cluster's members whose title or snippet holds all
      of the label's content words, as substrings, once folded and trimmed.
    """
    with Path(path).open(encoding="utf-8") as lines:
        cases = [json.loads(line) for line in lines]

    def run(case: dict[str, Any]) -> tuple[Clusters, float]:
        blind = [{k: v for k, v in result.items() if k != "topic"} for result in case["results"]]
        start = time.perf_counter()
        return cluster(case["query"], blind), 1000 * (time.perf_counter() - start)

    run(cases[0])
    values = defaultdict(list)
    for case in cases:
        clusters, ms = run(case)
        results = case["results"]
        texts = [" ".join(_words(f"{r['title']} {r['snippet']}")).translate(_FOLD) for r in results]
        rows = [_group_figures([r["topic"] for r in results], clusters) | {"ms": ms}]
        for label, members in clusters:
            rows.append(_label_figures(case["query"], label, [texts[i] for i in set(members)]))
        for row in rows:
            for name, value in row.items():
                values[name].append(value)
    means = {name: fmean(values[name] or [float("nan")]) for name in GROUP_FIGURES + LABEL_FIGURES}
    return {"queries": len(cases), **means}
