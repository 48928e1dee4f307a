import numpy as np
import pytest
from scipy.sparse import csr_matrix

import jidhr
from jidhr.lexicon.loading import word_frequencies
from jidhr.text import Words
from jidhr.vectors import WordVectors, centred, word_vectors
from jidhr.vectors.table import FILE


def rows_of(*words):
    return word_vectors().find(Words.of([jidhr.lemma(word) for word in words]))


@pytest.mark.parametrize(
    ("word", "near", "far"),
    [
        ("الملعب", "المباراة", "الفائدة"),
        ("البنوك", "القروض", "المرضى"),
        ("الطبيب", "المستشفى", "الشاعر"),
        ("football", "المباراة", "القروض"),
    ],
)
def test_words_of_one_subject_are_close(word, near, far):
    rows = rows_of(word, near, far)
    assert (rows >= 0).all()
    own, *others = word_vectors().codes[rows] * WordVectors.scale
    assert own @ others[0] > own @ others[1] + 0.15


def test_the_table_is_small_of_unit_length_and_commonest_first():
    vectors = word_vectors()
    assert FILE.stat().st_size < 15e6
    lengths = np.linalg.norm(vectors.codes[::50] * vectors.scale, axis=1)
    np.testing.assert_allclose(lengths, 1, atol=0.05)
    assert (np.diff(vectors.frequencies) <= 0).all()


def test_the_vectors_are_those_of_todays_lemmas():
    """If this fails, run scripts/fit_vectors.py."""
    words, shares = word_frequencies("ar")
    is_arabic = words[:20_000].is_arabic
    lemmas = jidhr.Stemmer("lemma").stem_words(words[:20_000][is_arabic].tolist())
    is_known = word_vectors().find(Words.of(lemmas)) >= 0
    assert np.average(is_known, weights=shares[:20_000][is_arabic]) > 0.98


def test_a_text_is_the_weighted_mean_of_its_known_words():
    vectors, rows = word_vectors(), rows_of("قال", "مستشفى", "زغبرطوف")
    said, hospital = vectors.codes[rows[:2]] * vectors.scale
    light, heavy = vectors.weights[rows[:2]]
    found = vectors.text_vectors(csr_matrix([[2, 1, 5], [0, 0, 1]]), rows)
    assert light < heavy
    expected = (2 * light * said + heavy * hospital) / (2 * light + heavy)
    np.testing.assert_allclose(found, [expected, 0 * expected], atol=1e-6)


def test_centring_leaves_an_unknown_text_at_zero():
    found = centred(np.array([[1, 3], [0, 0], [1, 1]], np.float32))
    assert found.tolist() == [[0, 1], [0, 0], [0, -1]]


def test_a_table_is_saved_whole(tmp_path):
    vectors = np.random.default_rng(0).normal(size=(2, 64)).astype(np.float32)
    table = WordVectors.quantised(Words.of(["نفط", "غاز"]), vectors, np.ones(2, np.float32))
    table.save(tmp_path / "vectors")
    loaded = WordVectors.load(tmp_path / "vectors")
    assert loaded.find(Words.of(["غاز", "ماء"])).tolist() == [1, -1]
    assert (loaded.codes == table.codes).all()
