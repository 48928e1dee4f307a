import numpy as np
from scipy.sparse import random_array
from sklearn.svm import LinearSVC

from jidhr.classification.learners import svm
from jidhr.features.design import Design
from jidhr.features.rows import Rows


def sparse(chance, shape):
    matrix = random_array(shape, density=0.2, format="csr", dtype="f", random_state=chance)
    return matrix.toarray(), Rows(matrix.indptr.astype(np.int64), matrix.indices, matrix.data)


def test_solver_finds_liblinears_weights_for_the_product_spelled_out(monkeypatch):
    monkeypatch.setattr(svm, "_TOLERANCE", 1e-4)
    monkeypatch.setattr(svm, "_MOST_PASSES", 1000)
    chance = np.random.RandomState(0)
    (texts, rows), (words, links) = sparse(chance, (200, 30)), sparse(chance, (30, 50))
    vectors = chance.randn(30, 8).astype("f") / 4
    design = Design(rows, rows.lengths, links, 50, np.arange(30, dtype=np.int32), vectors)
    matrix = texts @ np.hstack((words, vectors))
    signs = np.sign(matrix @ chance.randn(58, 8) + chance.randn(200, 8)).astype("f")
    scales = np.vstack((chance.uniform(0.2, 2, (50, 8)), np.ones((9, 8)))).astype("f")
    ours = svm.solve(
        design,
        np.arange(200),
        signs,
        np.full((200, 8), 0.3, "f"),
        scales**2,
        svm.no_duals(200, 8)[0],
    )
    for label in range(8):
        own = scales[:-1, label]
        theirs = LinearSVC(C=0.3, tol=1e-8).fit(matrix * own, signs[:, label])
        expected = [*(theirs.coef_[0] * own), *theirs.intercept_]
        np.testing.assert_allclose(ours[:, label], expected, atol=0.03)
