"""`cluster`, which checks its arguments and runs an algorithm by name."""

from collections.abc import Callable, Iterable

from jidhr.clustering.corpus import build_corpus
from jidhr.clustering.graph import graph_clusters
from jidhr.clustering.results import ResultLike, as_results
from jidhr.clustering.stc import OVERLAP, TOP, stc_clusters
from jidhr.errors import InputError, LimitError
from jidhr.records import Cluster
from jidhr.stemmers import Stemmer
from jidhr.text import StopWords, StopWordSetting, check_text, listed

ALGORITHMS = ("graph", "stc", "awsrc")
MAX_RESULTS = 5000


def cluster(
    results: Iterable[ResultLike],
    query: str | None = "",
    *,
    algorithm: str = "graph",
    max_clusters: int | None = None,
    ignore: Iterable[str] = (),
    stop_words: StopWordSetting = True,
    top: int | None = None,
    overlap: float | None = None,
    stemmer: str | Callable[[str], str] | Stemmer | None = None,
) -> list[Cluster]:
    """Group search results under readable labels, best first."""
    records = as_results(results)
    if algorithm not in ALGORITHMS:
        raise InputError(f"There is no algorithm {algorithm!r}: choose {', '.join(ALGORITHMS)}.")
    if len(records) > MAX_RESULTS:
        raise LimitError(f"There are {len(records):,} results; the limit is {MAX_RESULTS:,}.")
    if len(records) < 2:
        return []
    phrases = [check_text(phrase) for phrase in listed(ignore, "phrases to ignore")]
    corpus = build_corpus(records, check_text(query or ""), phrases, StopWords(stop_words))
    if algorithm == "graph":
        return graph_clusters(corpus)[:max_clusters]
    return stc_clusters(corpus, corpus.vocabulary.words, top or TOP, overlap or OVERLAP)[:max_clusters]
