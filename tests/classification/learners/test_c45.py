import numpy as np
import pytest
from scipy.sparse import csr_matrix

from jidhr import Classifier
from jidhr.classification.learners.c45 import fit_c45
from jidhr.classification.learners.pruning import expected_errors
from jidhr.errors import InputError
from jidhr.features.rows import Rows


def rules(table, targets):
    matrix = csr_matrix(np.array(table, np.float32))
    rows = Rows(matrix.indptr.astype(np.int64), matrix.indices, matrix.data)
    width = matrix.shape[1]
    tree = fit_c45(
        rows, np.array(targets, np.int32), np.arange(width), [f"x{i}" for i in range(width)]
    )
    return list(tree.rules("ab"))


def test_threshold_is_a_value_from_the_data():
    assert rules([[x] for x in range(12)], [0] * 6 + [1] * 6) == [
        "if x0 > 5 then b (6/0)",
        "if x0 <= 5 then a (6/0)",
    ]


def test_a_leaf_needs_two_texts():
    assert rules([[0]] * 9 + [[1]], [0] * 9 + [1]) == ["if true then a (10/1)"]


def test_a_weak_split_is_pruned():
    table, targets = [[0]] * 20 + [[1]] * 3, [0] * 12 + [1] * 8 + [0, 1, 1]
    assert rules(table, targets) == ["if true then a (23/10)"]


def test_pessimistic_errors_of_pure_leaves():
    # Quinlan's worked example: U(0, 6) = 0.206, U(0, 9) = 0.143 and U(0, 1) = 0.750.
    assert expected_errors(np.array([[6, 0], [9, 0], [0, 1]])) == pytest.approx(3.273, abs=0.001)


def test_rules_cover_every_training_text(paper, default):
    assert sum(int(rule.rsplit("(")[-1].split("/")[0]) for rule in paper.rules()) == 160
    with pytest.raises(InputError, match="c45"):
        default.rules()


def test_rules_name_the_terms():
    classifier = Classifier("none", learner="c45").fit(["هدف", "في"] * 3, ["رياضة", "غيرها"] * 3)
    assert classifier.rules() == ["if هدف > 0 then رياضة (3/0)", "if هدف <= 0 then غيرها (3/0)"]
