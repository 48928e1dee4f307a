import pytest

from jidhr.web.language import Language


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


def test_the_indexs_warning_is_in_arabic(client):
    assert "لا توجد وثيقة فيها كل الكلمات" in client.get("/?q=عين zzzz").text
