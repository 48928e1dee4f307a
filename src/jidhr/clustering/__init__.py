"""Groups search results, or a whole collection, under readable labels."""

from jidhr.clustering.algorithms import ALGORITHMS, MAX_RESULTS, cluster
from jidhr.clustering.evaluation import evaluate, score_clusters
from jidhr.clustering.results import cluster_record, leftovers, result_record
from jidhr.clustering.topics import MAX_TEXTS, MAX_TOPICS, topic_columns

__all__ = [
    "ALGORITHMS",
    "MAX_RESULTS",
    "MAX_TEXTS",
    "MAX_TOPICS",
    "cluster",
    "cluster_record",
    "evaluate",
    "leftovers",
    "result_record",
    "score_clusters",
    "topic_columns",
]
