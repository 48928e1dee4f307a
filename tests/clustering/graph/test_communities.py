import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jidhr.clustering.corpus.products import dot_products
from jidhr.clustering.graph.communities import communities, fits, strongest_ties
from jidhr.features.rows import Rows, bounds_of


def random_vectors(seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, 25), 30
    return rng.random(shape) * (rng.random(shape) < 0.15)


def graph_of(vectors):
    owners, features = np.nonzero(vectors)
    values = vectors[owners, features].astype(np.float32)
    rows = Rows(bounds_of((vectors > 0).sum(axis=1)), features.astype(np.int32), values)
    return dot_products(rows, vectors.shape[1])


def modularity(graph, groups):
    degrees = graph.sum(axis=1, dtype=float)
    surplus = graph - np.outer(degrees, degrees) / max(degrees.sum(), 1e-9)
    return surplus[groups[:, None] == groups].sum()


@given(st.integers(0, 10_000))
def test_dot_products_are_those_of_dense_vectors(seed):
    vectors = random_vectors(seed)
    expected = (vectors @ vectors.T) * (1 - np.eye(len(vectors)))
    np.testing.assert_allclose(graph_of(vectors), expected, atol=1e-5)


@given(st.integers(0, 10_000))
def test_no_move_or_merge_would_raise_modularity(seed):
    ties = graph_of(random_vectors(seed))
    groups = communities(strongest_ties(ties), 1.0)
    scales = 1 / np.sqrt(ties.sum(axis=1) + 1e-9)
    graph = ties * scales * scales[:, None]
    reached = modularity(graph, groups) + 1e-5
    for target in set(groups.tolist()):
        for node in range(len(groups)):
            for moved in (np.arange(len(groups)) == node, groups == groups[node]):
                assert modularity(graph, np.where(moved, target, groups)) <= reached


def test_two_triangles_and_a_loner():
    graph = np.zeros((7, 7), np.float32)
    for one, other in [(0, 1), (1, 2), (0, 2), (3, 4), (4, 5), (3, 5), (2, 3)]:
        graph[one, other] = graph[other, one] = 1
    groups = communities(strongest_ties(graph), 1.0).tolist()
    shares, closest, _ = map(list, fits(strongest_ties(graph), np.array(groups)))
    assert shares == pytest.approx([1, 1, 2 / 3, 2 / 3, 1, 1, 0])
    assert closest == [1, 1, 1, 1, 1, 1, 0]
    assert [groups.index(group) for group in groups] == [0, 0, 0, 3, 3, 3, 6]


def test_a_large_graph_keeps_each_nodes_strongest_ties_in_both_directions():
    ties = graph_of(np.random.default_rng(0).random((300, 8)) ** 4)
    kept = strongest_ties(ties).matrix(300).toarray()
    assert (kept == kept.T).all()
    assert (kept.argmax(axis=1) == ties.argmax(axis=1)).all()
    assert 0 < np.count_nonzero(kept) < 0.7 * kept.size
