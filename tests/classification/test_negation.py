"""The reviews are model-written."""

from itertools import product

import pytest

from jidhr import Classifier

THINGS = "الأكل الفندق المكان الموظف الطعام الفيلم".split()
GOOD = [*"لذيذ جميل ممتاز نظيف رائع".split(), "أنصح به"]
BAD = [*"سيء وسخ مزعج رديء مقرف".split(), "صدمت به"]


@pytest.fixture(scope="module")
def reviews():
    """A model that has never seen a negator."""
    good = [*map(" ".join, product(THINGS, GOOD)), "عجبني المكان", "أعجبني الأكل"]
    bad = [*map(" ".join, product(THINGS, BAD)), "كرهت المكان", "ندمت على الأكل"]
    return Classifier().fit(good + bad, ["good"] * len(good) + ["bad"] * len(bad))


@pytest.mark.parametrize(
    "text",
    [
        "الأكل مش لذيذ",
        "الأكل مو لذيذ",
        "الأكل مب لذيذ",
        "الطعام ليس لذيذا",
        "الفندق غير نظيف",
        "لم يكن الطعام لذيذا",
        "لم يعجبني الفيلم",
        "ما عجبني الفيلم",
        "الفيلم معجبنيش",
        "الفيلم ماعجبنيش",
        "لا أنصح به",
    ],
)
def test_a_negator_turns_praise_round(reviews, text):
    assert reviews.predict([text])[0] == "bad"


@pytest.mark.parametrize(
    "text",
    [
        "الأكل لذيذ",
        "المكان مش سيء",
        "لا، الأكل لذيذ",
        "مش غالي بس لذيذ",
        "ما أجمل المكان",
        "ما شاء الله ممتاز",
        "بعد ما عجبني",
        "الفيلم مدهش",
    ],
)
def test_a_negator_reaches_no_further_than_it_should(reviews, text):
    assert reviews.predict([text])[0] == "good"


def test_an_explanation_names_the_negator_with_its_word(reviews):
    assert reviews.explain("الأكل مش لذيذ")[0].text == "مش لذيذ"
    assert reviews.explain("الفيلم معجبنيش")[0].text == "معجبنيش"


def test_a_negated_word_still_names_its_subject():
    subjects = {"cleanliness": "نظيف", "taste": "لذيذ", "comfort": "مريح"}
    negators = ["", "غير", "مش"]
    rows = [
        (f"{thing} {negator} {word}", subject)
        for thing, negator, (subject, word) in product(THINGS, negators, subjects.items())
    ]
    classifier = Classifier().fit(*zip(*rows, strict=True))
    assert classifier.predict([f"ليس {word}" for word in subjects.values()]).tolist() == [*subjects]
