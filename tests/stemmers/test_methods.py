import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jidhr import Stemmer
from jidhr.errors import InputError, LimitError
from jidhr.stemmers.letters import LETTERS
from jidhr.stemmers.methods import LIST_METHODS, build_method
from jidhr.stemmers.root_list import MAX_ROOTS
from jidhr.text import Words

PUBLISHED = [*LIST_METHODS, "weights", "light10"]


@pytest.mark.parametrize("method", ["root", "stem", "weights", "light10", str.strip])
def test_a_method_that_takes_no_list_refuses_one(method):
    with pytest.raises(InputError, match="A list of roots is for khoja"):
        Stemmer(method, roots=["كتب"])


@pytest.mark.parametrize("method", ["root", "dice", "khoja", str.strip])
def test_only_bigram_takes_k(method):
    with pytest.raises(InputError, match="k is for bigram"):
        Stemmer(method, k=10)


def test_an_unknown_method_is_told_the_choices():
    with pytest.raises(InputError, match=r"no stemmer 'isri'.*khoja"):
        Stemmer("isri")


@pytest.mark.parametrize("method", LIST_METHODS)
def test_answers_are_the_lists_entries_as_given(method):
    stemmer = Stemmer(method, roots=["قَرَأَ", "ك-ت-ب", "قرء"])
    for copy in (stemmer, pickle.loads(pickle.dumps(stemmer))):
        assert copy.stem_words(["يقرؤون", "مَكْتَبٌ", "شَمْس"]) == ["قَرَأَ", "كتب", "شمس"]


@pytest.mark.parametrize("roots", [[], ["مد"], ["استعمال"], ["ktb"], [""], [None], "كتب"])
def test_a_bad_list_is_refused(roots):
    with pytest.raises(InputError):
        Stemmer("bigram", roots=roots)


def test_a_list_has_a_limit():
    with pytest.raises(LimitError, match="100,000"):
        Stemmer("khoja", roots=["كتب"] * (MAX_ROOTS + 1))


@pytest.mark.parametrize("method", PUBLISHED)
def test_awkward_words_crash_nothing(method):
    words = ["و", "ال", (LETTERS + "ڭݣ") * 30_000, "ب" * 1_000_000, "ڭݣڭ"]
    reduce = build_method(method, None, None)
    assert len(reduce(Words.of(words)).tolist()) == len(words)
    assert reduce(Words.of([])).tolist() == []


@pytest.mark.parametrize("method", PUBLISHED)
@given(words=st.lists(st.text("والبتمنهةيأڭ", min_size=1, max_size=9), max_size=6))
def test_a_word_is_reduced_alike_alone_and_among_others(method, words):
    reduce = build_method(method, None, None)
    alone = [term for word in words for term in reduce(Words.of([word])).tolist()]
    assert reduce(Words.of(words)).tolist() == alone
