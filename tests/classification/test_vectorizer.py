import pickle

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from jidhr import Stemmer, Vectorizer
from jidhr.errors import InputError


@pytest.mark.parametrize("method", ["none", "light10"])
def test_weights_are_those_of_scikit_learn(method, articles):
    stemmer = Stemmer(method)
    theirs = TfidfVectorizer(
        analyzer=lambda text: [term for term in stemmer(text) if not term[0].isnumeric()],
        sublinear_tf=True,
    ).fit(articles[0])
    ours = Vectorizer(method)
    fitted = ours.fit_transform(articles[0])
    order = ours.get_feature_names_out().argsort()
    assert list(ours.get_feature_names_out()[order]) == list(theirs.get_feature_names_out())
    for matrix, texts in ((fitted, articles[0]), (ours.transform(articles[2]), articles[2])):
        np.testing.assert_allclose(
            matrix.toarray()[:, order], theirs.transform(texts).toarray(), atol=1e-6
        )


def test_numbers_signs_links_and_stop_words_are_no_terms():
    vectorizer = Vectorizer("none").fit(["في 2024، الكِتَابُ! Book http://a.example 😀"])
    assert list(vectorizer.get_feature_names_out()) == ["الكتاب", "book"]
    assert vectorizer.transform(["", None, "قلم"]).nnz == 0
    assert vectorizer.transform([]).shape == (0, 2)


def test_select_is_chi_square_on_document_counts(articles):
    texts, labels = articles[0], np.array(articles[1])
    everything = Vectorizer("none")
    has = everything.fit_transform(texts).toarray() > 0
    scores = []
    for label in set(labels):
        a, b = has[labels == label].sum(axis=0), has[labels != label].sum(axis=0)
        c, d = (labels == label).sum() - a, (labels != label).sum() - b
        scores.append(len(texts) * (a * d - c * b) ** 2 / ((a + c) * (b + d) * (a + b) * (c + d)))
    highest = dict(zip(everything.get_feature_names_out(), np.max(scores, axis=0), strict=True))
    chosen = Vectorizer("none", select=40).fit(texts, labels).get_feature_names_out()
    np.testing.assert_allclose(sorted(map(highest.get, chosen)), sorted(highest.values())[-40:])


def test_select_needs_labels():
    with pytest.raises(InputError, match="labels"):
        Vectorizer(select=5).fit(["كتاب"])


@pytest.mark.parametrize("settings", [{}, {"stemmer": "blend"}, {"select": 500}])
def test_in_a_pickled_pipeline(settings, articles):
    pipeline = make_pipeline(Vectorizer(**settings), LinearSVC()).fit(*articles[:2])
    assert pickle.loads(pickle.dumps(pipeline)).score(*articles[2:]) > 0.9


def test_changing_a_matrix_does_not_change_the_next():
    vectorizer = Vectorizer().fit(["كتاب قلم"])
    vectorizer.transform(["كتاب"]).data[:] = 0
    assert vectorizer.transform(["كتاب"]).sum() == pytest.approx(1)
