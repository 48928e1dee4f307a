import pickle
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from jidhr import Classifier, Document, JidhrError, Stemmer, Vectorizer
from jidhr.classification.predictors import blend
from jidhr.errors import InputError, LimitError
from jidhr.features import design
from jidhr.features.blend import reading

MATCH = "سجل اللاعب هدفين في المباراة وفاز الفريق بالكأس"
TWO = ["فاز الفريق بالمباراة", "ارتفعت أسعار النفط"]


def as_written(word):
    return word


def test_default_and_papers_recipe_learn_the_sample(default, paper, articles):
    assert default.score(*articles[2:]) >= 0.95
    assert paper.score(*articles[2:]) >= 0.6


def test_probabilities_sum_to_one_and_agree_with_predict(default, paper, articles):
    texts = [*articles[2], "", "zzz"]
    for classifier in (default, paper):
        probabilities = classifier.predict_proba(texts)
        np.testing.assert_allclose(probabilities.sum(axis=1), 1)
        assert list(classifier.classes_[probabilities.argmax(axis=1)]) == list(
            classifier.predict(texts)
        )


@pytest.mark.parametrize("text", ["", " ", None, "qwzx vvkj", "\ud800", "ق" * 10**6], ids=range(6))
def test_text_with_no_known_word_gets_no_label(default, paper, text):
    for classifier in (default, paper):
        (prediction,) = classifier.classify([text])
        assert prediction.label is None
        assert prediction.probability == pytest.approx(27 / 160)


def test_one_word_is_less_sure_than_a_sentence(default):
    word, sentence = default.classify(["المباراة", MATCH])
    assert word.label == sentence.label == "رياضة"
    assert word.probability < sentence.probability


def test_top_and_min_probability(default):
    (prediction,) = default.classify([MATCH], top=3)
    shares = [share for _, share in prediction.top]
    assert prediction.top[0] == ("رياضة", prediction.probability)
    assert shares == sorted(shares, reverse=True) and len(shares) == 3
    assert len(default.classify([MATCH], top=99)[0].top) == 6
    assert default.classify([MATCH], min_probability=1)[0].label is None
    for wrong in ({"top": 0}, {"min_probability": 80}):
        with pytest.raises(InputError):
            default.classify([MATCH], **wrong)


def test_spelling_does_not_change_the_answer(default):
    plain = "فاز الفريق بالكأس"
    others = ["فَازَ الْفَرِيقُ بِالْكَأْسِ", "فـــاز الفریق بالکأس", unicodedata.normalize("NFD", plain)]
    for row in default.predict_proba(others):
        np.testing.assert_array_equal(row, default.predict_proba([plain])[0])


def test_unseen_inflections_are_known():
    classifier = Classifier().fit(TWO, ["sport", "economy"])
    assert list(classifier.predict(["للفريقين", "وبأسعارها"])) == ["sport", "economy"]


@pytest.mark.parametrize("negator", ["لا", "لم", "ليس", "مش"])
def test_negators_are_kept(negator):
    words = ["جميل", "مفيد", "ممتع", "رائع"]
    texts = [*words, *(f"{negator} {word}" for word in words)]
    classifier = Classifier().fit(texts, [True] * 4 + [False] * 4)
    assert classifier.predict(["ممتع", f"{negator} ممتع"]).tolist() == [True, False]


def test_emoji_and_latin_words_count_and_links_do_not():
    texts = ["اليوم 😀 iPhone http://a.example/x", "اليوم 😡 Samsung http://b.example/y"]
    classifier = Classifier().fit(texts, ["a", "b"])
    found = classifier.classify(["😀", "😡", "IPHONE", "samsung", "http://a.example/x"])
    assert [prediction.label for prediction in found] == ["a", "b", "a", "b", None]


@pytest.mark.parametrize("size", [10, 250])
def test_particles_and_letters_count_at_every_size(size):
    texts, labels = ["هل وصل", "قد وصل", "زعلانين", "مبسوطين"] * size, list("abcd") * size
    classifier = Classifier().fit(texts, labels)
    assert classifier.predict(["هل", "قد", "زعلانه", "مبسوطة"]).tolist() == list("abcd")
    assert classifier.explain("أنا زعلانه")[0].text == "زعلانه"
    assert Classifier(stop_words=True).fit(texts, labels).classify(["هل"])[0].label is None


def test_only_selected_features_have_weights(articles):
    weights = Classifier("none", select=30).fit(*articles[:2]).model_.predictor.scorer.weights
    assert np.count_nonzero(weights.any(axis=1)) == 30


def test_a_hundred_classes():
    names = [f"اسم{a}{b}" for a in "بتثجحخدذرز" for b in "سشصضطظعغفق"]
    texts = [f"{name} {word}" for name in names for word in ("كتاب", "قلم", "باب")]
    classifier = Classifier().fit(texts, np.arange(100).repeat(3))
    assert classifier.predict([f"نافذة {name}" for name in names]).tolist() == list(range(100))


def test_two_texts_do_not_make_a_sure_model():
    assert Classifier().fit(TWO, ["a", "b"]).classify(["الفريق"])[0].probability < 0.9


def test_a_rare_class_is_still_found(articles):
    texts, labels = articles[:2]
    rare = [text for text, label in zip(texts, labels, strict=True) if label == "رياضة"][:3]
    rest = [text for text, label in zip(texts, labels, strict=True) if label != "رياضة"]
    classifier = Classifier().fit(rare + rest, [1] * 3 + [0] * len(rest))
    assert classifier.predict([MATCH])[0] == 1


@pytest.mark.parametrize("labels", [[7, 10], ["007", "NA"], [True, False], [0.5, 2.0]])
def test_labels_keep_their_type(labels, tmp_path):
    Classifier("none").fit(TWO, np.array(labels)).save(tmp_path / "model")
    found = Classifier.load(tmp_path / "model").predict(TWO).tolist()
    assert found == labels and type(found[0]) is type(labels[0])


@pytest.mark.parametrize(
    "column", [np.array, tuple, iter, pl.Series, lambda x: pd.Series(x, [5, 3])]
)
def test_any_kind_of_column(column):
    classifier = Classifier("none").fit(column(TWO), column(["a", "b"]))
    assert classifier.predict(column(TWO)).tolist() == ["a", "b"]
    assert classifier.predict_proba([]).shape == (0, 2)


@pytest.mark.parametrize(
    ("settings", "texts", "labels", "message"),
    [
        ({}, TWO, ["a", None], "index 1 is missing"),
        ({}, TWO, [np.nan, 1.0], "index 0 is missing"),
        ({}, TWO, pd.Series(["a", pd.NA]), "missing"),
        ({}, TWO, ["a", " "], "missing"),
        ({}, TWO, ["a", 1], "mix"),
        ({}, TWO, [{"a": 1}, "b"], "one string or number"),
        ({}, TWO, ["a", "a"], "two different labels"),
        ({}, [], [], "there are none"),
        ({}, TWO, ["a", "b", "c"], "2 texts but 3 labels"),
        ({}, TWO[0], ["a", "b"], "list of texts"),
        ({}, pd.DataFrame({"text": TWO}), ["a", "b"], "one of its columns"),
        ({}, [" ", ""], ["a", "b"], "no words"),
        ({"stemmer": "root"}, ["في", ""], ["a", "b"], "no words"),
        ({"stemmer": "porter"}, TWO, ["a", "b"], "Choose from blend"),
        ({"learner": "j48"}, TWO, ["a", "b"], "no learner"),
        ({"select": 0}, TWO, ["a", "b"], "select"),
    ],
)
def test_mistakes_are_named(settings, texts, labels, message):
    with pytest.raises(InputError, match=message):
        Classifier(**settings).fit(texts, labels)


def test_a_column_of_ids_is_refused_as_labels():
    with pytest.raises(LimitError, match="right column"):
        Classifier().fit(TWO * 1500, range(3000))


def test_unfitted():
    with pytest.raises(NotFittedError) as caught:
        Classifier().predict(TWO)
    assert isinstance(caught.value, JidhrError)


def test_a_stream_of_documents_gives_the_same_model(default, articles, monkeypatch):
    monkeypatch.setattr(reading, "_CHUNK_TOKENS", 1)
    monkeypatch.setattr(reading, "batches", lambda texts: ([text] for text in texts))
    rows = [Document(" ", "x"), Document("نص"), Document("نص"), *map(Document, *articles[:2])]
    streamed = Classifier().fit_documents(iter(rows))
    assert vars(streamed.counts_) == {"used": 160, "without_text": 1, "without_label": 2}
    np.testing.assert_array_equal(
        streamed.predict_proba(articles[2]), default.predict_proba(articles[2])
    )


def test_single_calls_batches_threads_and_pickles_agree(default, articles):
    texts = articles[2]
    expected = default.predict_proba(texts)
    with ThreadPoolExecutor(4) as pool:
        singles = list(pool.map(lambda text: default.predict_proba([text])[0], texts))
    np.testing.assert_array_equal(singles, expected)
    np.testing.assert_array_equal(default.predict_proba(texts * 100), np.tile(expected, (100, 1)))
    np.testing.assert_array_equal(
        pickle.loads(pickle.dumps(default)).predict_proba(texts), expected
    )


def test_scikit_learns_tools(articles):
    texts, labels = articles[:2]
    assert clone(Classifier(select=5)).select == 5
    pipeline = make_pipeline(Classifier(as_written))
    assert cross_val_score(pipeline, texts, labels, cv=2, scoring="f1_macro").min() > 0.7
    search = GridSearchCV(Classifier("light10"), {"select": [2, 500]}, cv=2, n_jobs=2)
    assert search.fit(pd.Series(texts), pd.Series(labels)).best_params_ == {"select": 500}


@pytest.mark.parametrize("learner", [LogisticRegression(), LinearSVC(), GaussianNB()])
def test_any_learner(learner, articles):
    classifier = Classifier("light10", select=300, learner=learner).fit(*articles[:2])
    assert classifier.score(*articles[2:]) > 0.75
    assert not hasattr(learner, "classes_")


def test_own_stemmer_is_applied_to_new_words():
    classifier = Classifier(lambda word: word[:3]).fit(["كتبنا", "لعبنا"], ["a", "b"])
    assert classifier.predict(["لعبخخ", "كتبخخ"]).tolist() == ["b", "a"]


def test_own_stop_words_and_stemmer_object():
    for classifier in (
        Classifier(stop_words=["الفريق"]),
        Classifier(Stemmer("none", stop_words=["الفريق"])),
    ):
        classifier.fit(["الفريق في", "النفط من"], ["a", "b"])
        assert [p.label for p in classifier.classify(["الفريق", "في"])] == [None, "a"]


def test_explain_gives_the_words_as_written(default):
    text = "😀 في ذلك اليوم انتهت المُبـــاراة"
    evidence = default.explain(text)
    assert evidence[0].text == "المُبـــاراة" == text[evidence[0].start : evidence[0].end]
    assert [e.weight for e in evidence] == sorted((e.weight for e in evidence), reverse=True)
    assert default.explain("") == [] and len(default.explain(MATCH, limit=2)) == 2


@pytest.mark.parametrize("learner", ["c45", LogisticRegression()])
def test_other_learners_explain_too(learner):
    classifier = Classifier("none", learner=learner).fit(
        ["اليوم هدف", "اليوم نفط"] * 4, ["a", "b"] * 4
    )
    texts = ["اليوم هدف", "اليوم نفط"]
    assert {e.text for text in texts for e in classifier.explain(text, limit=1)} <= {"هدف", "نفط"}
    assert any(map(classifier.explain, texts))


@given(
    st.lists(st.sampled_from([*MATCH.split(), " ", "ﷺ", "َ"]) | st.text(max_size=3)).map(" ".join)
)
def test_offsets_always_cut_the_text(default, text):
    for evidence in default.explain(text):
        assert evidence.text == text[evidence.start : evidence.end] != ""
        assert evidence.weight > 0


def test_top_words(default):
    top = default.top_words(5)
    assert list(top) == list(default.classes_)
    assert any("فريق" in word for word in top["رياضة"])


def test_arguments_have_scikit_learns_names():
    classifier = Classifier().fit(X=TWO, y=["a", "b"])
    assert classifier.predict(X=TWO).tolist() == ["a", "b"]
    assert classifier.predict_proba(X=TWO).shape == (2, 2)
    assert classifier.score(X=TWO, y=["a", "a"], sample_weight=[3, 1]) == 0.75
    vectorizer = Vectorizer().fit(X=TWO, y=None)
    assert (vectorizer.transform(X=TWO) != vectorizer.fit_transform(X=TWO)).nnz == 0


@pytest.mark.parametrize("settings", [{}, {"stemmer": "root"}, {"learner": "c45"}])
def test_a_text_with_no_known_word_gets_the_commonest_label(settings):
    classifier = Classifier(**settings).fit([*TWO, TWO[1], "الطقس"], ["a", "b", "b", "c"])
    assert classifier.predict(["qwzx", "", None]).tolist() == ["b"] * 3
    assert classifier.predict_proba(["qwzx"]).tolist() == [[0.25, 0.5, 0.25]]


def test_a_word_out_of_vocabulary_counts_by_its_letters():
    classifier = Classifier().fit(["الكريبتوكرنسي", "الفوتبولجية"] * 2, ["a", "b"] * 2)
    found = classifier.classify(["كريبتوكرنسيات", "فوتبولجيين"])
    assert [prediction.label for prediction in found] == ["a", "b"]
    assert classifier.explain("qwzx فوتبولجيين")[0].text == "فوتبولجيين"


def test_a_word_that_training_lacked_counts_by_its_meaning():
    classifier = Classifier().fit(
        ["فاز الفريق بالمباراة", "وصف الطبيب الدواء"], ["sport", "health"]
    )
    assert classifier.predict(["البطولة", "المستشفى"]).tolist() == ["sport", "health"]


def test_a_design_too_large_to_spell_out_gives_the_same_model(default, articles, monkeypatch):
    monkeypatch.setattr(design, "_MOST_KEPT_ENTRIES", 0)
    monkeypatch.setattr(design, "_BLOCK_ENTRIES", 20_000)
    found = Classifier().fit(*articles[:2]).predict_proba(articles[2])
    np.testing.assert_array_equal(found, default.predict_proba(articles[2]))


def test_words_beyond_the_memory_of_scores_count_the_same(default, articles, monkeypatch):
    monkeypatch.setattr(blend, "_MOST_REMEMBERED", 80)
    found = pickle.loads(pickle.dumps(default)).predict_proba(articles[2])
    np.testing.assert_array_equal(found, default.predict_proba(articles[2]))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", [{}, {"stemmer": "none", "select": 1}])
@pytest.mark.parametrize(
    "labels", ["ab", "aab", "abc", "aabb", [["a", "b"], ["a"], []], [["a", "b"]] * 2]
)
@pytest.mark.parametrize("texts", [["كتاب"], ["qwzx", "", "???"], ["مش حلو", "ق" * 999, "\ud800"]])
def test_odd_training_sets_give_no_warning(settings, labels, texts):
    texts = (texts * 4)[: len(labels)]
    probabilities = (
        Classifier(**settings).fit(texts, list(labels)).predict_proba([*texts, "", "لا"])
    )
    assert ((probabilities >= 0) & (probabilities <= 1)).all()
