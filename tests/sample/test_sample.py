import re
from collections import Counter

import pytest

from jidhr import sample

ARTICLES = sample.documents()

# For each query, the usual phrase of each of its senses, as a pattern.
SENSES = {
    "عين": ["شبكية العين", "عين ماء", "نادي العين", "عين شمس"],
    "عمان": ["سلطنة عمان", "الأردنية عمان", "خليج عمان"],
    "الهلال": ["نادي الهلال", "الهلال الأحمر", "رؤية الهلال", "الهلال الخصيب"],
    "القمة": ["القمة العربية", "قمة المناخ", "قمة (ال)?جبل", "مباراة القمة"],
    "شبكة": ["شبكة الكهرباء", "شبكة السكك", "شبكة (ال)?عصبية"],
    "خلية": ["خلية (ال)?أزمة", "خلية النحل", "الخلايا الشمسية", "الخلايا الجذعية"],
    "قلب": ["أمراض القلب", "قلب الدفاع", "قلب المدينة"],
    "نجم": ["النجم الساحلي", "نجم السينما", "خمس نجوم", "نجم.*الفلك"],
    "تيار": ["التيار الكهربائي", "التيار المحافظ", "التيارات البحرية", "تيار الوعي"],
    "عملية": ["عملية جراحية", "عملية السلام", "العملية الانتخابية", "عملية (ال)?استحواذ"],
    "دورة": ["دورة الألعاب", "الدورة الدموية", "الدورة البرلمانية", "الدورة الاقتصادية"],
    "ضغط": ["ضغط الدم", "الضغط الجوي", "الضغط العالي", "جماعات الضغط"],
}


def test_six_categories_have_forty_articles_each():
    labels = ["سياسة", "اقتصاد", "رياضة", "صحة", "علوم", "ثقافة"]
    assert Counter(article.label for article in ARTICLES) == dict.fromkeys(labels, 40)


def test_ids_count_from_one():
    assert [article.id for article in ARTICLES] == [str(number) for number in range(1, 241)]


def test_articles_are_short_and_in_arabic():
    for article in ARTICLES:
        assert 50 <= len(article.text.split()) <= 80, article.id
        assert re.fullmatch("[ء-ي0-9 .،؟«»]+", article.title), article.id
        assert re.fullmatch("[ء-ي0-9 .،؟«»]+", article.text), article.id


def test_no_title_or_sentence_is_repeated():
    titles = [article.title for article in ARTICLES]
    sentences = [sentence for article in ARTICLES for sentence in article.text.split(". ")]
    assert [text for text, count in Counter(titles + sentences).items() if count > 1] == []


@pytest.mark.parametrize("query", sample.QUERIES)
def test_each_sense_of_a_query_has_five_articles(query):
    for sense in SENSES[query]:
        assert sum(bool(re.search(sense, article.text)) for article in ARTICLES) >= 5, sense


def test_changing_the_list_does_not_change_the_sample():
    sample.documents().clear()
    assert len(sample.documents()) == 240
