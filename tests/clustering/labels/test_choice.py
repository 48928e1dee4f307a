import pytest

from jidhr import Result, cluster

OTHERS = ["فاز المنتخب بالمباراة", "مدرب المنتخب يستدعي مهاجما", "المنتخب يتأهل إلى النهائي"]
TAILS = ["تعلن نتائج الامتحانات", "تفتتح مدارس جديدة", "تدرب المعلمين صيفا"]


def label_of(*openings, query="", **settings):
    """Return the label of three results about schools that open with these words."""
    results = [f"{opening} {tail}" for opening, tail in zip(openings, TAILS, strict=True)]
    found = cluster(results + OTHERS, query, **settings)
    return next(each.label for each in found if each.members == [0, 1, 2])


@pytest.mark.parametrize(
    ("openings", "label"),
    [
        (
            ["وزارة التربية والتعليم"] * 3,
            "وزارة التربية والتعليم",
        ),  # و is a radical, then a particle
        (["جامعة بيروت", "وجامعة بيروت", "بجامعة بيروت"], "جامعة بيروت"),
        (["وبالمعهد العالي", "وبالمعهد العالي", "والمعهد العالي"], "المعهد العالي"),
        (["للمعهد العالي"] * 3, "المعهد العالي"),
        (["التعليم عن بعد", "التعليم عن", "التعليم عن"], "التعليم"),
        (["في الإقبال على التعليم في"] * 3, "الإقبال على التعليم"),
        (["الادارة التعليميه", "الإدارة التعليمية", "الإدارة التعليمية"], "الإدارة التعليمية"),
        (["#وزارة_التعليم"] * 3, "وزارة التعليم"),
        (["«وزارة التعليم»،"] * 3, "وزارة التعليم"),
        (["علم النفس"] * 3, "علم النفس"),
        (["جامعة الملك عبد العزيز"] * 3, "جامعة الملك عبد العزيز"),
    ],
)
def test_a_label_is_a_whole_phrase_as_most_wrote_it(openings, label):
    assert label_of(*openings) == label


@pytest.mark.parametrize("mark", [".", "،", "؟", " -", "\n", " ..."])
def test_a_label_crosses_no_punctuation(mark):
    assert label_of(*[f"الرياض{mark} وزارة التعليم"] * 3) == "وزارة التعليم"


def test_a_label_is_more_than_the_query_in_any_form():
    assert label_of(*["المدارس الحكومية، الطلاب"] * 3, query="مدرسة حكومية") == "الطلاب"


def test_phrases_to_ignore_are_matched_in_any_inflection():
    openings = ["بوزارة التعليم، الطلاب", "وزارة التعليم، الطلاب", "وزارة التعليم، الطلاب"]
    assert label_of(*openings, ignore=["وزارات التعليم"]) == "الطلاب"


def test_own_stop_words_are_no_label_and_function_words_are_still_no_edge():
    assert label_of(*["في الوزارة، من الطلاب"] * 3, stop_words=["الوزارة"]) == "الطلاب"


@pytest.mark.parametrize(
    ("title", "snippet"),
    [
        ("{} - ويكيبيديا، الموسوعة الحرة", ""),
        ("{} | صحيفة الفجر الجديد", ""),
        ("صحيفة الفجر الجديد - {}", ""),
        ("", "من ويكيبيديا، الموسوعة الحرة. {}"),
        ("", "{}. اشترك في نشرتنا البريدية لتصلك أخبار صحيفة الفجر"),
    ],
)
def test_a_sites_boilerplate_neither_groups_nor_labels(hilal, senses, title, snippet):
    results = [
        Result(
            url=f"https://a.example/{at}", title=title.format(text), snippet=snippet.format(text)
        )
        if at % 2
        else Result(url=f"https://b.example/{at}", title=text)
        for at, text in enumerate(hilal)
    ]
    assert {each.label: each.members for each in cluster(results, "الهلال")} == senses
