import pytest

from jidhr import Index
from jidhr.sources import match_spans


def marked(text, words, **options):
    return [text[start:end] for start, end in match_spans(["", text], words, **options)[1]]


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("😀 بَنَوْا مَدْرَسَةً، وبمدارسهم درسوا", "المدرسة", ["مَدْرَسَةً", "وبمدارسهم"]),
        ("سلم علي على أخيه", "علي", ["علي"]),
        ("الحقوق في القانون", "الحق في", ["الحقوق"]),
        ("الحقوق في القانون", "في", ["في"]),
        ("اتصلوا ثم يتصل", "اتصل", ["اتصلوا", "يتصل"]),
        ("لغة Python سنة ٢٠٢٤", "2024 python", ["Python", "٢٠٢٤"]),
        ("نهر", "", []),
        ("؟", "نهر", []),
    ],
)
def test_marks_every_inflection_as_it_was_written(text, words, expected):
    assert marked(text, words) == expected


def test_marks_roots_on_request():
    assert marked("يكتب في المكتبات", "مكتبة", roots=True) == ["يكتب", "المكتبات"]


def snippet(text, query, title=""):
    index = Index()
    index.add([{"text": text, "title": title}])
    return index.search(query)[0].snippet


FILLER = "كلمة " * 60


def test_a_snippet_is_35_words_around_the_match():
    expected = f"… {'كلمة ' * 12}بمدارسهم، {'كلمة ' * 22}…"
    assert snippet(f"{FILLER}\nبمدارسهم،\n{FILLER}", "مدرسة") == expected


def test_a_snippet_shows_the_place_with_most_of_the_query():
    assert "جبل قرب نهر" in snippet(f"نهر نهر نهر {FILLER} جبل قرب نهر {FILLER}", "نهر جبل")


def test_a_snippet_prefers_the_form_that_was_typed():
    assert "المدارس" in snippet(f"مدرسة {FILLER} المدارس {FILLER}", "المدارس")


def test_a_match_in_the_title_alone_shows_the_opening():
    assert snippet(f"«أول» {FILLER}", "نهر", title="نهر") == f"«أول» {'كلمة ' * 34}…"


@pytest.mark.parametrize("between", ["😀" * 9, "!" * 700, "https://example.org/" + "a" * 300])
def test_a_snippet_is_in_its_place_after_anything(between):
    assert (
        snippet(f"{between} {FILLER}نهر {FILLER}", "نهر") == f"… {'كلمة ' * 12}نهر {'كلمة ' * 22}…"
    )


def test_what_a_query_excludes_is_not_marked():
    assert marked("قطة وكلب OR فأر", "قطة OR فأر -كلب") == ["قطة", "فأر"]
