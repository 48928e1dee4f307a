"""`cluster`, which checks its arguments and runs an algorithm by name."""

from collections.abc import Callable, Iterable
from functools import partial
from numbers import Real

from jidhr.clustering.corpus.tokens import Corpus, build_corpus
from jidhr.clustering.graph.clusters import graph_clusters
from jidhr.clustering.papers.awsrc import awsrc_clusters
from jidhr.clustering.papers.stc import stc_clusters
from jidhr.clustering.results import ResultLike, as_passages, check_count
from jidhr.errors import InputError, LimitError
from jidhr.records import Cluster
from jidhr.stemmers import Stemmer
from jidhr.text import StopWords, StopWordSetting, check_text, listed

StemmerSetting = str | Stemmer | Callable[[str], str | None]

ALGORITHMS = ("graph", "stc", "awsrc")
MAX_RESULTS = 5000
MAX_TOP = 2000

_TOP = 50
_OVERLAP = 0.6
_PAPERS = {"stc": (stc_clusters, "none"), "awsrc": (awsrc_clusters, "khoja")}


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
    stemmer: StemmerSetting | None = None,
) -> list[Cluster]:
    """Group search results under readable labels, best first.

    Results are `Result` records, dicts with the same keys, or strings. Those that fit nowhere are
    in no cluster. Neither `query` alone nor a phrase in `ignore` becomes a label.

    The last three settings are for `stc` and `awsrc`: how many base clusters to keep (50), the
    share of each that joins two of them (0.6), and the stemmer, which `stc` applies before the
    tree (none) and `awsrc` to the labels afterwards (khoja).
    """
    run = _choose(algorithm, top, overlap, stemmer)
    if max_clusters is not None:
        check_count("The number of clusters", max_clusters)
    phrases = [check_text(phrase) for phrase in listed(ignore, "phrases to ignore")]
    query, stop_list = (
        check_text("" if query is None else query),
        None if stop_words is True else StopWords(stop_words),
    )
    records = as_passages(results)
    if len(records) > MAX_RESULTS:
        raise LimitError(
            f"There are {len(records):,} results; the limit is {MAX_RESULTS:,}. "
            "For a whole collection, use topics.",
            code="too_many_results",
            count=len(records),
            limit=MAX_RESULTS,
        )
    if not records:
        return []
    return run(build_corpus(records, query, phrases, stop_list))[:max_clusters]


def _choose(
    algorithm: str, top: int | None, overlap: float | None, stemmer: StemmerSetting | None
) -> Callable[[Corpus], list[Cluster]]:
    if algorithm not in ALGORITHMS:
        raise InputError(
            f"There is no algorithm {algorithm!r:.60}. Choose from {', '.join(ALGORITHMS)}."
        )
    if algorithm == "graph":
        if any(setting is not None for setting in (top, overlap, stemmer)):
            raise InputError("top, overlap and stemmer are for stc and awsrc, not for graph.")
        return graph_clusters
    run, usual_stemmer = _PAPERS[algorithm]
    top, overlap = _TOP if top is None else top, _OVERLAP if overlap is None else overlap
    check_count("top", top)
    if top > MAX_TOP:
        raise LimitError(f"top is {top:,}; the limit is {MAX_TOP:,}.")
    if not (isinstance(overlap, Real) and 0 < float(overlap) <= 1):
        raise InputError(f"overlap must be above 0 and at most 1, not {overlap!r:.60}.")
    if not isinstance(stemmer, Stemmer):
        stemmer = Stemmer(usual_stemmer if stemmer is None else stemmer)
    return partial(run, stemmer=stemmer, top=top, overlap=overlap)
