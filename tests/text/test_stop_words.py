import pytest

import jidhr
from jidhr.text import default_stop_words, negators


@pytest.mark.parametrize(
    "word",
    "في وفي فيها وبالتي بهذا للذين عَلَى الى فى التى انه لأنهم وعليهم هذة اللي ده عشان The".split(),
)
def test_stop_words_are_dropped_with_their_clitics_and_misspellings(word):
    assert jidhr.Stemmer("none")(word) == []


@pytest.mark.parametrize(
    "word", "علي وعلي إمام فهم فلك ولي والي آية أذن منى ودي فلان أم دول".split()
)
def test_content_words_that_look_like_stop_words_are_kept(word):
    assert jidhr.Stemmer("none")(word) == [word]


def test_a_users_list_replaces_the_built_in_one():
    assert jidhr.Stemmer("none", stop_words=["قَالَ", "SAID"])("قال في said") == ["في"]


def test_stop_words_can_be_kept():
    assert jidhr.Stemmer("none", stop_words=False)("قال في") == ["قال", "في"]


def test_negators_are_stop_words():
    assert {"لا", "ولم", "ليس", "مش"} <= negators() <= default_stop_words()
