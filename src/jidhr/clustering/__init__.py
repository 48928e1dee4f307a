"""Groups search results under readable labels."""

from jidhr.clustering.algorithms import ALGORITHMS, MAX_RESULTS, cluster
from jidhr.clustering.evaluation import evaluate, score_clusters
from jidhr.clustering.results import cluster_record, leftovers, result_record

__all__ = [
    "ALGORITHMS",
    "MAX_RESULTS",
    "cluster",
    "cluster_record",
    "evaluate",
    "leftovers",
    "result_record",
    "score_clusters",
]
