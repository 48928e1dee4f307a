import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer

from jidhr.features.terms import count_terms, document_frequencies, inverse_frequencies, tf_idf

TEXTS = ["الكتاب في الكتاب وكتاب 2024", "", "قلم وكتاب! الكتاب"]


def test_terms_are_counted_and_remember_how_they_are_written():
    rows, terms, written = count_terms(TEXTS)
    assert terms.tolist() == ["كتاب", "قلم"] and written.tolist() == ["الكتاب", "قلم"]
    assert rows.matrix(2).toarray().tolist() == [[3, 0], [0, 0], [2, 1]]


def test_weights_are_those_of_scikit_learn():
    rows = count_terms(TEXTS).rows
    ours = tf_idf(rows, inverse_frequencies(document_frequencies(rows, 2), rows.height))
    theirs = TfidfTransformer(sublinear_tf=True).fit_transform(rows.matrix(2))
    np.testing.assert_allclose(ours.matrix(2).toarray(), theirs.toarray(), atol=1e-6)
