import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jidhr.clustering.arrays import dot_products
from jidhr.clustering.graph.communities import communities, fits


def random_vectors(seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, 25), 30
    return rng.random(shape) * (rng.random(shape) < 0.15)


def graph_of(vectors):
    features, owners = map(np.ascontiguousarray, np.nonzero(vectors.T))
    return dot_products(features, owners, vectors[owners, features], len(vectors))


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
    groups = communities(ties, np.arange(len(ties)), 1.0)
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
    groups = communities(graph, np.arange(7), 1.0).tolist()
    shares, closest = map(list, fits(graph, np.arange(7), np.array(groups)))
    assert shares == pytest.approx([1, 1, 2 / 3, 2 / 3, 1, 1, 0])
    assert closest == [1, 1, 1, 1, 1, 1, 0]
    assert [groups.index(group) for group in groups] == [0, 0, 0, 3, 3, 3, 6]
