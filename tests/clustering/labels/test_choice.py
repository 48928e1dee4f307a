import pytest

from jidhr import Result, Stemmer, cluster, sample, topics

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


def test_a_label_has_no_tatweel_and_no_word_twice():
    assert label_of(*["وزارة التعليـــم"] * 3) == "وزارة التعليم"
    assert label_of(*["الوزارة الوزارة"] * 3) == "الوزارة"


@pytest.mark.parametrize("names", ["نور سيف شهاب/الدين", "ناجي حافظ ياسر/إبراهيم"])
def test_a_piece_of_different_names_is_no_label(names):
    firsts, last = names.split("/")
    assert label_of(*(f"{first} {last}، الطلاب" for first in firsts.split())) == "الطلاب"


def test_most_members_have_their_labels_words():
    texts = [f"{each.title}، {each.text[:200]}" for each in sample.documents()]
    terms, shares = Stemmer("lemma"), []
    for each in cluster(texts[::2]):
        said = [set(terms(each.label)) & set(terms(texts[2 * at])) for at in each.members]
        shares.append(sum(map(bool, said)) / len(said))
    assert len(shares) > 4
    assert min(shares) >= 0.3  # The others are on the label's subject, by their word vectors.
    assert sum(shares) / len(shares) >= 0.7
    assert sum(shares) / len(shares) > 0.6


def test_two_phrases_are_joined_when_neither_is_enough():
    texts = [
        *(f"الدوري {rest}" for rest in ("يشهد تعادلا سلبيا", "ينطلق بفوز ساحق", "يخسر هدافه")),
        *(f"المنتخب {rest}" for rest in ("يستدعي مهاجما", "يتأهل بركلات الترجيح", "يقيل مدربه")),
        "حارس المرمى يعتزل",
        "إصابة مدافع في الملعب",
        *(f"سعر النفط {rest}" for rest in ("يرتفع", "يتراجع في آسيا", "يقلق أوبك", "يستقر")),
    ]
    labels = {each.label for each in topics(texts, 2)}
    assert labels - {"سعر النفط"} <= {"الدوري والمنتخب", "المنتخب والدوري"}
    assert len(labels) == 2
