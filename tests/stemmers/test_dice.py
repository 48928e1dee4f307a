from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jidhr import Stemmer


@pytest.mark.parametrize(
    ("word", "by_dice", "by_bigram"),
    [("ناسج", "سجد", "نسج"), ("نوازل", "تنازل", "نزل"), ("حواسيب", "نسي", "حسب")],
)
def test_its_errors_in_gadri_and_moussaouis_table_5(word, by_dice, by_bigram):
    roots = ["سجد", "نسج", "تنازل", "نزل", "نسي", "حسب"]
    assert Stemmer("dice", roots=roots).stem(word) == by_dice
    assert Stemmer("bigram", roots=roots).stem(word) == by_bigram


@given(
    st.lists(st.text("بتجدرا", min_size=1, max_size=12), max_size=8),
    st.lists(st.text("بتجدرس", min_size=3, max_size=6), min_size=1, max_size=20),
)
def test_the_index_agrees_with_the_formula(words, roots):
    def nearest(word):
        ours, similarities = set(pairwise(word)), {}
        for root in roots:
            its = set(pairwise(root))
            if ours & its:
                similarities[root] = Fraction(2 * len(ours & its), len(ours) + len(its))
        return max(similarities, key=similarities.get, default=None)

    assert Stemmer("dice", roots=roots).reduce_words(words) == list(map(nearest, words))
