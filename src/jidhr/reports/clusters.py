"""A page with the tree of clusters on the right, and the chosen one's results on the left."""

from collections.abc import Iterable, Sequence

from jidhr.clustering import leftovers
from jidhr.clustering.results import ResultLike, as_results
from jidhr.records import Cluster
from jidhr.reports.pages import render_page


def clusters_page(
    results: Iterable[ResultLike], clusters: Sequence[Cluster], query: str = ""
) -> str:
    """Return a self-contained HTML page for browsing the clusters of `results`."""
    records = as_results(results)
    branches = list(clusters)
    if others := leftovers(records, clusters):
        branches.append(Cluster("نتائج أخرى", [], others, 0))
    return render_page(
        "clusters.html", title=query or "مجموعات النتائج", results=records, clusters=branches
    )
