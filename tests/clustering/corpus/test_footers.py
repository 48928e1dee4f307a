import pytest

from jidhr import cluster


@pytest.mark.parametrize(
    "form",
    [
        "{}. جميع الآراء الواردة تعبر عن أصحابها ولا تمثل موقف الصحيفة",
        "{} للمزيد من الأخبار تابعوا حساباتنا على تويتر وفيسبوك",
        "{}\nأرسل من هاتفي",
        "{} (وكالة الأنباء الوطنية)",
        "{}. تابعونا على تويتر",
        "كتب: سامي الخطيب\n{}",
        "القاهرة - بوابة الأخبار: {}",
        "{} | نشر في 3 مارس | حقوق النشر محفوظة لمؤسسة الفجر",
        "{}. " + "هذه الرسالة سرية وموجهة إلى المرسل إليه وحده ويحظر نسخها أو توزيعها، " * 6,
    ],
    ids=range(9),
)
@pytest.mark.parametrize("query", ["", "الهلال"])
@pytest.mark.parametrize("every", [1, 2])
def test_stock_text_neither_groups_nor_labels(hilal, senses, form, query, every):
    texts = [text if at % every else form.format(text) for at, text in enumerate(hilal)]
    assert {each.label: each.members for each in cluster(texts, query)} == senses


def test_a_dateline_under_a_headline_is_no_label(hilal, senses):
    dateline = "\nدبي، الإمارات العربية المتحدة (CNN) -- "
    texts = list(hilal)
    for at in range(0, len(texts), 2):
        *headline, body = texts[at].split(" ", 5)
        texts[at] = " ".join(headline) + dateline + body
    assert {each.label: each.members for each in cluster(texts)} == senses


def test_a_whole_text_that_is_repeated_is_no_footer(hilal, senses):
    found = cluster([*hilal, *(f"{hilal[0]} {word}" for word in ("اليوم", "أمس", "مجددا"))])
    assert [0, 1, 2, 3, 12, 13, 14] in [each.members for each in found]
