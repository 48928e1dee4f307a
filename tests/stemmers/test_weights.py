import pytest

from jidhr import Stemmer
from jidhr.stemmers.weights import rank


def test_ranks_fall_to_the_middle_and_rise_again():
    assert [rank(position, 6) for position in range(1, 7)] == [6, 5, 4, 3.5, 4.5, 5.5]
    assert [rank(position, 7) for position in range(1, 8)] == [7, 6, 5, 4, 3.5, 4.5, 5.5]


@pytest.mark.parametrize(
    ("word", "root"),
    [
        ("يذهبون", "ذهب"),  # products 21, 0, 4, 0, 13.5, 11
        ("المدرسة", "درس"),  # 35, 6, 10, 0, 0, 4.5, 27.5
        ("والدان", "لدن"),  # 18, 25, 4, 0, 22.5, 11
        ("دحرج", "دحر"),  # four products of 0, so the first three
        ("قَرَأَ", "قرء"),
        ("يد", None),
    ],
)
def test_the_three_smallest_products_are_the_root(word, root):
    assert Stemmer("weights").reduce_words([word]) == [root]
