import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from jidhr import Cluster
from jidhr.clustering import evaluate, score_clusters
from jidhr.errors import InputError
from jidhr.formats import read_results


def clusters_of(*groups):
    return [Cluster("x", ["x"], members, 1) for members in groups]


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=20))
def test_the_index_is_scikit_learns(pairs):
    topics, found = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    groups = [[at for at, number in enumerate(found) if number == each] for each in set(found)]
    figures = score_clusters(topics, clusters_of(*groups))
    assert figures["ari"] == pytest.approx(adjusted_rand_score(topics, found))


def test_overlaps_leftovers_and_missing_topics():
    figures = score_clusters(["a", "a", "b", "b", "b", None], clusters_of([0, 1, 5], [1, 2, 3]))
    ari = pytest.approx(adjusted_rand_score([0, 0, 1, 1, 1], [0, 0, 1, 1, 2]))
    assert figures == {"ari": ari, "pair_f1": 2 / 3, "coverage": 5 / 6, "clusters": 2}


def test_evaluate_averages_over_the_queries_that_have_topics(hilal):
    right = [{"snippet": text, "sense": at // 4} for at, text in enumerate(hilal)]
    wrong = [{"snippet": text, "sense": at % 4} for at, text in enumerate(hilal)]
    report = evaluate([("الهلال", right), ("الهلال", wrong), ("الهلال", hilal)], topic="sense")
    assert [row["pair_f1"] for row in report["by_query"]] == [1, 0]
    assert (report["queries"], report["pair_f1"]) == (2, 0.5)
    with pytest.raises(InputError, match=r"'topic'.*sense"):
        evaluate([("الهلال", right)])


@pytest.mark.parametrize(
    ("name", "floor"),
    [("wiki_names", 0.55), ("wiki_topics", 0.39), ("news_sections", 0.29), ("ambient", 0.61)],
)
def test_quality_on_public_data(data_folder, name, floor):
    searches = read_results(data_folder / "cluster" / f"{name}.jsonl")
    assert evaluate((search.query, search.results) for search in searches)["ari"] >= floor
