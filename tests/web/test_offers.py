"""Only the shown columns leave the server, and only they can be asked about."""

import io

import pytest

import jidhr
from jidhr.errors import InputError
from jidhr.sources.filters import known_column
from jidhr.web import create_app

PHONE = "0501234567"
ROUTES = [
    "/?q=مدرسة",
    "/document?id=7",
    "/results.csv?q=مدرسة",
    "/api/search?q=مدرسة",
    "/api/document?id=7",
]


@pytest.fixture(scope="module")
def staff():
    index = jidhr.Index()
    row = {"id": "7", "text": "افتتحت المدرسة", "label": "سري", "هاتف": PHONE, "قسم": "تعليم"}
    index.add([row])
    return index


def test_no_other_column_is_shown_by_default(start, staff):
    client = start([staff])
    for route in ROUTES:
        text = client.get(route).text
        assert "افتتحت" in text, route
        assert not any(secret in text for secret in (PHONE, "هاتف", "سري", "تعليم")), route
    assert client.get("/api/document?id=7").json() == {
        "id": "7",
        "title": "",
        "url": "",
        "text": "افتتحت المدرسة",
    }
    assert "هاتف" not in client.get("/api/search?q=مدرسة&sort=url").text
    workbook = io.BytesIO(client.get("/results.xlsx?q=مدرسة").content)
    assert [row.fields for row in jidhr.read(workbook, label=False)] == [{}]


def test_show_adds_a_column_everywhere(start, staff):
    client = start([staff], show=["القسم", "label"])
    for route in ROUTES:
        text = client.get(route).text
        assert "تعليم" in text and "سري" in text and PHONE not in text, route


def test_a_misspelt_column_stops_the_server(staff):
    with pytest.raises(InputError, match=r"no column 'قسن'.*'قسم'"):
        create_app([staff], show=["قسن"])


@pytest.mark.parametrize(
    "route",
    [
        "/api/search?q=عين&where=هاتف=0500000001",
        "/api/search?q=عين&where=الهاتف>=05",
        "/api/search?q=عين&sort=-هاتف",
        "/api/search?facets=هاتف",
        "/?q=عين&lang=en&is:هاتف=0500000001",
        "/?q=عين&lang=en&sort=هاتف",
        "/results.csv?q=عين&lang=en&from:هاتف=05",
    ],
)
def test_a_hidden_column_cannot_be_told_from_one_that_is_not_there(archive, route):
    hidden, absent = archive.get(route), archive.get(route.replace("هاتف", "فاكس"))
    assert hidden.status_code == absent.status_code == 400
    assert "There is no column" in hidden.text and "التاريخ" in hidden.text
    assert "هاتف" not in absent.text


def test_a_sources_own_list_of_columns_is_not_passed_on(start):
    class Strict:
        def search(self, query, limit, sort=None):
            known_column(sort, ["هاتف"])

    reply = start([Strict()], show=["قسم"]).get("/api/search?q=عين&sort=قسم")
    assert reply.json() == {"error": "The source Strict has no column 'قسم'."}


def test_a_hidden_column_is_not_searched(archive):
    answer = archive.get("/api/search?q=0500000001").json()
    assert (answer["total"], answer["suggestion"]) == (0, None)
