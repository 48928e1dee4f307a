import re
import tomllib
from pathlib import Path
from string import Formatter

import pytest

import jidhr.web
from jidhr.lexicon.grammar import FEATURES, UPOS
from jidhr.web.pages.language import Language, direction

STRINGS = sorted((Path(jidhr.web.__file__).parent / "strings").glob("*.toml"))


@pytest.mark.parametrize(
    ("number", "arabic", "english"),
    [
        (1, "نتيجة واحدة", "1 result"),
        (2, "نتيجتان", "2 results"),
        (10, "10 نتائج", "10 results"),
        (11, "11 نتيجة", "11 results"),
        (103, "103 نتائج", "103 results"),
        (1000, "1,000 نتيجة", "1,000 results"),
    ],
)
def test_a_noun_agrees_with_its_number(number, arabic, english):
    assert Language("ar").count(number, "result") == arabic
    assert Language("en").count(number, "result") == english


def test_each_string_has_one_home_and_the_same_blanks_in_both_languages():
    files = [tomllib.loads(path.read_text("utf-8")) for path in STRINGS]
    keys = [key for strings in files for key in strings]
    assert len(keys) == len(set(keys))
    for key, pair in (item for strings in files for item in strings.items() if "ar" in item[1]):
        arabic, english = ({part[1] for part in Formatter().parse(pair[c])} for c in ("ar", "en"))
        assert arabic - {None} == english - {None}, key


def test_every_tag_and_feature_has_an_arabic_name():
    t = Language("ar")
    assert not any(t.named("upos", tag).isascii() for tag in UPOS)
    for name, values in FEATURES.items():
        assert all(t.features({name: value}) for value in values), name


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("iPhone 15 Pro Max في الأسواق", "rtl"),
        ("https://example.org/a/b/c/d/e/f/g/h خبر", "rtl"),
        ("The word كتاب means a book in Arabic", "ltr"),
        ("2024", "ltr"),
    ],
)
def test_a_text_runs_as_most_of_it_does(text, expected):
    assert direction(text) == expected


def test_the_indexs_warning_is_in_arabic(client):
    assert "لا توجد وثيقة فيها كل الكلمات" in client.get("/?q=عين zzzz").text


def alert_of(reply):
    alert = reply.text.partition('role="alert">')[2].partition("</div>")[0]
    return re.sub("<[^>]*>|\u2068.*?\u2069|Excel|CSV|UTF-8|PDF", "", alert)


@pytest.mark.parametrize(
    "path",
    [
        "/nowhere",
        "/classify/table",
        "/document?id=غائب",
        "/document",
        "/?q=عين&source=x",
        "/?q=عين&limit=x",
        "/?q=عين&limit=0",
        "/?q=عين&limit=5000",
        "/?q=عين&algorithm=x",
        "/?q=عين&sort=x",
        "/?q=عين&from:التاريخ=أمس",
        "/?q=عين&from:التاريخ=1/2/2020",
        "/?q=" + "x" * 1001,
        "/results.csv",
        "/classify?text=نص&model=x",
    ],
)
def test_an_error_on_the_arabic_page_is_in_arabic(archive, path):
    reply = archive.get(path)
    assert reply.is_client_error
    assert len(alert_of(reply).split()) > 6 and not re.search("[a-z]", alert_of(reply))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.pdf", b"%PDF"),
        ("a.xlsx", b"PK\3\4 cut short"),
        ("a.json", b'[{"text": '),
        ("a.csv", b""),
        ("a.csv", 'id,text\n1,"نص\n'.encode()),
        ("a.csv", b"id,text\n1,???? ?????? ????? ???\n"),
        ("a.csv.gz", b"\x1f\x8b\x08 cut short"),
        ("a.parquet", b"PAR1"),
    ],
)
def test_a_bad_file_is_explained_in_arabic(client, name, content):
    reply = client.post("/classify/table", files={"file": (name, content)})
    assert reply.status_code == 400 and not re.search("[a-z]", alert_of(reply))
