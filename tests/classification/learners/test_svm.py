import numpy as np
from scipy.sparse import random_array
from sklearn.svm import LinearSVC

from jidhr.classification.learners import svm
from jidhr.features.rows import Rows


def test_solver_finds_liblinears_weights(monkeypatch):
    monkeypatch.setattr(svm, "_TOLERANCE", 1e-4)
    monkeypatch.setattr(svm, "_MOST_PASSES", 1000)
    chance = np.random.RandomState(0)
    matrix = random_array(
        (200, 50), density=0.2, format="csr", dtype=np.float32, random_state=chance
    )
    signs = np.sign(matrix @ chance.randn(50) + 0.5 * chance.randn(200))
    scales, costs = chance.uniform(0.2, 2, 50), np.where(signs > 0, 0.5, 0.2)
    rows = Rows(matrix.indptr.astype(np.int64), matrix.indices, matrix.data)
    ours = svm._solve(
        rows, np.arange(200), signs, costs, np.append(scales**2, 1).astype(np.float32)
    )
    theirs = LinearSVC(tol=1e-8).fit(matrix.toarray() * scales, signs, sample_weight=costs)
    np.testing.assert_allclose(ours, [*(theirs.coef_[0] * scales), *theirs.intercept_], atol=2e-3)
