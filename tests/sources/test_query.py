import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jidhr.sources.query import is_question, parse_query, wanted_text


def spelled(clauses):
    return " ".join(
        clause.sign
        + " OR ".join(f'"{part.text}"' if part.is_phrase else part.text for part in clause.parts)
        for clause in clauses
    )


def outline(query):
    return [(each.sign, *(part.text for part in each.parts)) for each in parse_query(query)]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("قطة -كلب +فأر", [("", "قطة"), ("-", "كلب"), ("+", "فأر")]),
        ('نفط -"خام برنت" +«سعر البرميل»', [("", "نفط"), ("-", "خام برنت"), ("+", "سعر البرميل")]),
        ('قطة OR كلب OR "فأر صغير" بيت', [("", "قطة", "كلب", "فأر صغير"), ("", "بيت")]),
        ("+قطة OR كلب", [("+", "قطة", "كلب")]),
        ("قطة OR -كلب", [("", "قطة"), ("-", "كلب")]),
        ("OR قطة OR", [("", "قطة")]),
        ("قطة or كلب", [("", "قطة"), ("", "or"), ("", "كلب")]),
        ("OR", [("", "OR")]),
        ("كوفيد-19 C++", [("", "كوفيد-19"), ("", "C++")]),
        ("مصر - السودان", [("", "مصر"), ("", "السودان")]),
        ("قال -رحمه الله- كذا", [("", "قال"), ("", "رحمه"), ("", "الله-"), ("", "كذا")]),
        ("قطة -كلب -كوفيد-19", [("", "قطة"), ("-", "كلب"), ("-", "كوفيد-19")]),
        ("قطة \u200f-كلب", [("", "قطة"), ("-", "كلب")]),
        ('-"قطة', [("", "قطة")]),
        ('"" ؟! -', []),
    ],
)
def test_operators_and_punctuation(query, expected):
    assert outline(query) == expected


def test_the_wanted_text_lacks_what_is_excluded():
    assert wanted_text('قطة OR "فأر صغير" -كلب') == "قطة فأر صغير"


def test_questions():
    questions = ["متى تأسست الجامعة", "عاصمة مصر؟", "في أي عام ولد", "من بنى الأهرام"]
    assert all(map(is_question, questions))
    assert not any(map(is_question, ["أسعار النفط", "منظمة الصحة", "مانشستر يونايتد"]))


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from([*'-+"«» \n(؟_', " OR ", "OR", "قط", "a", "٣", "\ud800"])))
def test_any_text_parses_and_keeps_its_words(pieces):
    query = "".join(pieces)
    clauses = parse_query(query)
    assert all(any(map(str.isalnum, part.text)) for each in clauses for part in each.parts)
    assert all(len(each.parts) == 1 for each in clauses if each.sign == "-")
    for word in ("قط", "a", "٣"):
        assert spelled(clauses).count(word) == query.count(word)
