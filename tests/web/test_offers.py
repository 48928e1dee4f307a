"""Only the shown columns leave the server."""

import pytest

import jidhr

PHONE = "0501234567"


@pytest.fixture(scope="module")
def staff():
    index = jidhr.Index()
    index.add(
        [{"id": "7", "text": "افتتحت المدرسة", "label": "سري", "هاتف": PHONE, "قسم": "تعليم"}]
    )
    return index


@pytest.mark.parametrize("path", ["/api/search?q=مدرسة", "/?q=مدرسة"])
def test_no_other_column_is_shown_by_default(start, staff, path):
    reply = start([staff]).get(path)
    assert "افتتحت" in reply.text
    assert not any(secret in reply.text for secret in (PHONE, "هاتف", "سري", "تعليم"))


def test_show_adds_a_column(start, staff):
    (result,) = start([staff], show=["قسم"]).get("/api/search?q=مدرسة").json()["results"]
    assert result["fields"] == {"قسم": "تعليم"}
