import numpy as np
from scipy.sparse import random_array

from jidhr.features.design import combine
from jidhr.features.rows import Rows


def test_combine_is_a_matrix_product_compiled_or_not():
    chance = np.random.RandomState(0)
    sparse = random_array((9, 20), density=0.3, format="csr", dtype="f", random_state=chance)
    rows, dense = (
        Rows(sparse.indptr.astype(np.int64), sparse.indices, sparse.data),
        chance.rand(20, 16).astype("f"),
    )
    for multiply in (combine, combine.function):
        np.testing.assert_allclose(multiply(*rows, dense), sparse @ dense, rtol=1e-5)
