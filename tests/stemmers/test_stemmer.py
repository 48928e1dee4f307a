import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer
from strategies import texts, words

import jidhr
from jidhr import Stemmer, sample
from jidhr.stemmers import method_terms

TEXT = "ذهب المعلمون إلى مدارسهم في Paris عام ٢٠٢٤!"
ARTICLES = [document.text for document in sample.documents()]


@pytest.mark.parametrize(
    ("method", "terms"),
    [
        ("stem", "ذهب معلم مدارس paris عام 2024"),
        ("lemma", "ذهب معلم مدرسة paris عام 2024"),
        ("root", "ذهب علم درس paris عوم 2024"),
        ("none", "ذهب المعلمون مدارسهم paris عام 2024"),
        (lambda word: word[:2], "ذه ال مد paris عا 2024"),
    ],
)
def test_terms(method, terms):
    assert Stemmer(method).terms([TEXT, ""]) == [terms.split(), []]


def test_a_word_that_cannot_be_reduced_comes_back_normalised():
    stemmer, given = Stemmer("root"), ["وَاشِنْطُن", "في", "Paris", "", "الكتاب،"]
    assert stemmer.stem_words(given) == ["واشنطن", "في", "paris", "", "كتب"]
    assert stemmer.reduce_words(given) == [None, None, None, None, "كتب"]


@given(st.lists(texts, max_size=5))
def test_single_texts_batches_and_lines_agree(batch):
    stemmer = Stemmer()
    terms = Stemmer().terms([*batch, "", ""])[:-2]
    assert [stemmer(text) for text in batch * 2] == terms * 2
    assert stemmer.lines(batch) == [" ".join(some) for some in terms]


@given(st.lists(words, max_size=5))
def test_single_words_batches_and_functions_agree(batch):
    stemmer = Stemmer("lemma")
    assert stemmer.stem_words(batch) == [*map(stemmer.stem, batch)]
    assert Stemmer("root").reduce_words(batch) == [*map(jidhr.root, batch)]


def test_threads_and_processes_agree():
    stemmer, expected = Stemmer("root"), Stemmer("root").terms(ARTICLES)
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(stemmer, ARTICLES)) == expected
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as processes:
        assert processes.submit(stemmer.terms, ARTICLES).result() == expected


def test_small_caches_change_no_answer_and_stay_small(monkeypatch):
    expected = Stemmer("light10").terms(ARTICLES)
    monkeypatch.setattr(method_terms, "_MOST_REMEMBERED", 100)
    stemmer = Stemmer("light10")
    assert [stemmer(text) for text in ARTICLES] == expected
    assert len(stemmer._texts._pieces) < 200
    assert all(len(table) <= 100 for table in stemmer._texts._idle_tables)


@pytest.mark.parametrize("method", ["stem", "lemma", "root", "none", "light10", "khoja"])
def test_a_word_has_the_same_term_alone_and_in_running_text(method):
    given = "Paris ٢٠٢٤ ١٣ر٥ COVID-19 الكتاب، وزيرالخارجية مدينةالرياض ﷺ وَاشِنْطُن في".split()
    stemmer = Stemmer(method, stop_words=False)
    assert stemmer.stem_words(given) == [*map(stemmer.stem, given)] == stemmer.lines(given)


@given(st.lists(texts, max_size=5))
def test_own_stop_words_change_nothing_else(batch):
    assert Stemmer(stop_words=["zzz"]).terms(batch) == Stemmer(stop_words=False).terms(batch)


def test_the_terms_are_the_analysers():
    words = sorted({word for text in ARTICLES for word in Stemmer("none")(text)})
    for method in (jidhr.lemma, jidhr.stem):
        terms = Stemmer(method.__name__).stem_words(words)
        assert all(
            term == method(word) or " " in term for word, term in zip(words, terms, strict=True)
        )


@pytest.mark.parametrize("missing", [None, float("nan"), pd.NA])
def test_a_missing_value_gives_a_missing_value(missing):
    stemmer, column = Stemmer(), pd.Series(["الكتاب", missing], dtype=object)
    assert stemmer.stem_words(column) == ["كتاب", None]
    assert stemmer.terms(column) == [["كتاب"], None]
    assert stemmer.stem(missing) is stemmer(missing) is None


def test_arrays_and_generators_are_lists():
    assert Stemmer().terms(np.array(["الكتاب"] * 2)) == Stemmer().terms(x for x in ["الكتاب"] * 2)


def test_it_is_an_analyzer_for_scikit_learn():
    vectorizer = TfidfVectorizer(analyzer=Stemmer("root")).fit(["كتب الكاتب درسا"])
    assert pickle.loads(pickle.dumps(vectorizer)).vocabulary_ == {"درس": 0, "كتب": 1}


def test_own_words_overrule_the_method_with_their_clitics():
    stemmer = Stemmer("root", words={"فبركة": "فبرك", "حماس": None, "زير": None})
    assert stemmer("الفبركة وحماس وزير") == ["فبرك", "حماس", "وزر"]
    assert stemmer.reduce_words(["فَبْرَكَة", "حماس"]) == ["فبرك", None]
    assert Stemmer("stem", words=["الجزيرة"])("الجزيرة والجزيرة") == ["الجزيرة"] * 2


@pytest.mark.parametrize("form", "فبركته فبركتها وفبركتهم للفبركة فبركات فبركاتهم فبركتين".split())
def test_own_words_inflect(form):
    assert Stemmer("root", words={"فبركة": "فرك"})(form) == ["فرك"]


def test_own_words_leave_other_words_alone():
    stemmer = Stemmer("lemma", words=["مال", "أبوظبي", "الجزيرة"], stop_words=["عبدالله"])
    assert stemmer("مالك أموال بأبوظبي عبدالله للجزيرة") == ["مالك", "مال", "أبوظبي", "الجزيرة"]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Stemmer().terms(TEXT), "list of texts"),
        (lambda: Stemmer().stem_words("كتاب"), "list of words"),
        (lambda: Stemmer().terms(pd.DataFrame({"text": [TEXT]})), "one of its columns"),
        (lambda: Stemmer().stem(TEXT), "one word"),
        (lambda: Stemmer().terms([3]), "a string"),
        (lambda: Stemmer()([TEXT]), "a string"),
        (lambda: Stemmer("roots"), "Choose from"),
        (lambda: Stemmer(stop_words="arabic"), "list of"),
        (lambda: Stemmer(words=["كلمتان هنا"]), "one word"),
    ],
)
def test_mistakes_get_a_clear_error(mistake, message):
    with pytest.raises(jidhr.JidhrError, match=message):
        mistake()
