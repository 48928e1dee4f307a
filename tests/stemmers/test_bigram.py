from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jidhr import Stemmer
from jidhr.errors import InputError
from jidhr.stemmers.bigram import NearRoot, nearest_roots

# Gadri and Moussaoui's worked example and Table 3, nearest first.
DISTANCES = {
    "يذهبون": {"ذهب": 1206, "وهب": 1602, "نهب": 1602},
    "كاتب": {"كتب": 306, "اقتصد": 1402},
    "كتاتيب": {"كتب": 906, "تأتأ": 1402, "اقتصد": 2002},
    "اقتصاد": {"اقتصد": 420, "قصد": 1106, "عقد": 1502},
    "يقصدون": {"قصد": 1206, "عقد": 1602, "اقتصد": 1906},
    "علاج": {"عالج": 210, "علم": 702, "عمل": 702},
    "معالجة": {"عالج": 912, "عمل": 1404, "علم": 1602},
    "استخدم": {"خدم": 1206, "اقتصد": 1906},
    "خادم": {"خدم": 306, "اقتصد": 1402},
    "سنستدرجهم": {"درج": 2706, "خدم": 3102, "هزم": 3102, "اقتصد": 3802},
    "متذبذب": {"ذبذب": 508, "كذب": 1002},
    "متعلم": {"علم": 706},
    "هزائم": {"هزم": 706},
    "يهزمونهم": {"هزم": 2006},
    "طيران": {"طار": 904},
    "طائرات": {"طار": 1006, "اقتصد": 2102},
}
ROOTS = list(dict.fromkeys(root for table in DISTANCES.values() for root in table))


@pytest.mark.parametrize(("word", "distances"), DISTANCES.items())
def test_the_papers_distances(word, distances):
    [table] = nearest_roots([word], list(distances))
    assert [(row.root, row.distance) for row in table] == list(distances.items())
    assert Stemmer("bigram", roots=ROOTS).stem(word) == next(iter(distances))


def test_only_roots_that_share_a_pair_are_candidates():
    roots = ["فتح", "خرج", "ذهب", "وجد", "وهب", "نهب"]
    assert nearest_roots(["يذهبون", "سلم", "London", ""], roots) == [
        [NearRoot("ذهب", 3, 1206), NearRoot("وهب", 1, 1602), NearRoot("نهب", 1, 1602)],
        [],
        [],
        [],
    ]
    assert Stemmer("bigram", roots=roots).reduce_words(["سلم"]) == [None]


@pytest.mark.parametrize("roots", [["علم", "عمل"], ["عمل", "علم"]])
def test_the_first_listed_wins_a_tie(roots):
    assert Stemmer("bigram", roots=roots).stem("علاج") == roots[0]


def test_a_hamza_is_one_letter_on_any_seat_and_is_not_alif():
    tables = nearest_roots(["سئل", "سؤل", "سال"], ["سأل"])
    assert [row.common for [row] in tables] == [3, 3, 1]


def test_k_and_the_limit():
    assert nearest_roots(["يذهبون"], ROOTS, k=2.5, limit=1) == [[NearRoot("ذهب", 3, 36)]]
    with pytest.raises(InputError, match="at least 1"):
        nearest_roots(["كتب"], limit=0)


@pytest.mark.parametrize("k", [0, -1, float("nan"), float("inf"), "100"])
def test_a_senseless_k_is_refused(k):
    with pytest.raises(InputError, match="k must be"):
        Stemmer("bigram", k=k)


@given(
    st.lists(st.text("بتجدرا", min_size=1, max_size=12), max_size=8),
    st.lists(st.text("بتجدرس", min_size=3, max_size=6), min_size=1, max_size=20),
    st.sampled_from([0.5, 1, 2, 100]),
)
def test_the_index_agrees_with_the_papers_steps(words, roots, k):
    def nearest(word):
        ours, distances = set(combinations(word, 2)), {}
        for root in roots:
            its = set(combinations(root, 2))
            if ours & its:
                distances[root] = 2 * len(ours & its) + k * len(ours - its) + k * len(its - ours)
        return min(distances, key=distances.get, default=None)

    expected = list(map(nearest, words))
    assert Stemmer("bigram", roots=roots, k=k).reduce_words(words) == expected
    assert [x[0].root if x else None for x in nearest_roots(words, roots, k=k)] == expected
