import pytest

from jidhr.sources.engines.cleaning import is_arabic, without_markup


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ('وال<span class="searchmatch">كتاب</span>', "والكتاب"),
        ("سطر<br>وسطر<p>وفقرة</p>وبعدها", "سطر وسطر وفقرة وبعدها"),
        ("&lt;b&gt; وسم &amp;amp; &#1593;ين", "<b> وسم &amp; عين"),
        ("نص<script>alert(1)</script><style>p {}</style>", "نص"),
        ("3 < 5 &\n 7 > 2", "3 < 5 & 7 > 2"),
        ("نصف \ud83d <b>رمز</b>", "نصف ? رمز"),
        ("إذا كان a<b فالناتج صحيح", "إذا كان a<b فالناتج صحيح"),
        ("<p>a<b and c>d</p>", "a<b and c>d"),
        ("List<String> و<اسم> و<a@example.org>", "List<String> و<اسم> و<a@example.org>"),
        ("?a=1&copy=2 <br/>&amp;", "?a=1&copy=2 &"),
        ("<A HREF='x' hidden>رابط</A><!-- تعليق --><img src=a.png alt=\"a>b\">", "رابط"),
        (None, ""),
    ],
)
def test_without_markup(markup, text):
    assert without_markup(markup) == text


@pytest.mark.parametrize(
    ("text", "arabic"),
    [
        ("سعر ومواصفات Samsung Galaxy Ultra", True),
        ("المکتبة الوطنیة فی العاصمة", True),  # typed on a Persian keyboard
        ("عمان کشوری در جنوب غربی آسیا است که پایتخت آن مسقط است", False),
        ("عمان ایک ملک ہے جس کا دارالحکومت مسقط ہے", False),
        ("Oman (عمان) is a country on the Arabian Peninsula", False),
        ("", False),
    ],
)
def test_is_arabic(text, arabic):
    assert is_arabic(text) == arabic
