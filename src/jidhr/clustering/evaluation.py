"""Scores a clustering of results whose true topics are known."""

from collections.abc import Hashable, Iterable, Sequence
from statistics import fmean
from typing import Any

from jidhr.clustering.algorithms import cluster
from jidhr.clustering.results import ResultLike, as_results
from jidhr.errors import InputError
from jidhr.records import Cluster, Result
from jidhr.text import is_missing

FIGURES = ("ari", "pair_f1", "coverage", "clusters")


def evaluate(
    searches: Iterable[tuple[str, Iterable[ResultLike]]], *, topic: str = "topic", **settings: Any
) -> dict[str, Any]:
    """Cluster each (query, results) pair, and score it against the results' field `topic`.

    Return the mean of each of `FIGURES`, the number of `queries`, and the figures `by_query`. A
    query with fewer than two topic-bearing results is passed over. `settings` go to `cluster`.
    """
    rows: list[dict[str, Any]] = []
    fields: dict[str, None] = {}
    for query, given in searches:
        results = as_results(given)
        fields |= dict.fromkeys(name for result in results for name in result.fields)
        topics = [_topic(result, topic) for result in results]
        if len(topics) - topics.count(None) > 1:
            figures = score_clusters(topics, cluster(results, query, **settings))
            rows.append({"query": query, "results": len(results)} | figures)
    if not rows:
        raise InputError(
            f"No query has two results with a value for {topic!r}. "
            f"Their other fields are: {', '.join(map(str, fields)) or 'none'}."
        )
    means = {name: fmean(row[name] for row in rows) for name in FIGURES}
    return {"queries": len(rows)} | means | {"by_query": rows}


def _topic(result: Result, name: str) -> str | None:
    value = result.fields.get(name)
    return None if is_missing(value) else str(value).strip() or None


def score_clusters(topics: Sequence[Hashable], clusters: Sequence[Cluster]) -> dict[str, float]:
    """Return the adjusted Rand index, pairwise F1, the share of results placed, and the count.

    A result in several clusters counts for the first, and one in none stands alone. A result whose
    topic is None is left out of the first two figures.
    """
    found: dict[int, int] = {}
    for number, each in enumerate(clusters):
        for member in each.members:
            found.setdefault(member, number)
    # scikit-learn takes a second to load, which `cluster` itself should not pay.
    from sklearn.metrics import adjusted_rand_score, pair_confusion_matrix

    numbers = {topic: number for number, topic in enumerate(topics)}
    judged = [at for at, topic in enumerate(topics) if topic is not None]
    true, made = [numbers[topics[at]] for at in judged], [found.get(at, ~at) for at in judged]
    (_, invented), (missed, agreed) = pair_confusion_matrix(true, made).tolist()
    return {
        "ari": float(adjusted_rand_score(true, made)),
        "pair_f1": 2 * agreed / (2 * agreed + invented + missed) if agreed else 0.0,
        "coverage": len(found) / max(len(topics), 1),
        "clusters": len(clusters),
    }
