import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from strategies import texts

import jidhr
from jidhr.errors import LimitError
from jidhr.text import scan
from jidhr.text.scanning import LONGEST_TEXT


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("مَدْرَسَةٌ", "مدرسة"),
        ("الجـــامعة", "الجامعة"),
        ("ﺍﻟﻤﺪﺭﺳﺔ", "المدرسة"),
        ("اﻻنتخابات", "الانتخابات"),
        ("ﻵن", "لآن"),
        ("ﷲ", "الله"),
        (unicodedata.normalize("NFD", "مَسْؤُول إِلى آخَر رَئِيس"), "مسؤول إلى آخر رئيس"),
        ("تحکیم", "تحكيم"),
        ("ٱلْحَمْدُ", "الحمد"),
        ("هَٰذَاۖ", "هذا"),
        ("الصن\u200fاعة المعل\u200cمون", "الصناعة المعلمون"),
        ("يَسْـَٔلُونَ", "يسءلون"),  # a hamza on a tatweel is a letter of its own
        ("eـ\u0301", "é"),
        ("Cafe\u0301 ٣", "Café ٣"),
        ("👨\u200d👩\u200d👧", "👨\u200d👩\u200d👧"),
        ("\ud800", "\ud800"),
        ("", ""),
    ],
)
def test_normalize(written, plain):
    assert jidhr.normalize(written) == plain


def test_folding_is_only_done_on_request():
    assert jidhr.normalize("أإآ على مدرسة") == "أإآ على مدرسة"
    assert jidhr.normalize("أإآ على مدرسة", fold=True) == "ااا علي مدرسه"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#كأس_العالم", "كأس العالم"),
        ("نعم،لا؟", "نعم ، لا ؟"),
        ("عام2020و٢٠٢١م", "عام 2020 و ٢٠٢١ م"),
        ("بنسبة 3.5% أو ١٢٫٥", "بنسبة 3.5 % أو ١٢٫٥"),
        ("وiPhone don't mp3", "و iPhone don't mp3"),
        ("جميل😍😍👍🏽", "جميل 😍 😍 👍🏽"),
        ("🇸🇦🇪🇬", "🇸🇦 🇪🇬"),
        ("انظر https://example.org/a?b=1.", "انظر https://example.org/a?b=1 ."),
        ("\u200fكَتَبَ\u200f الـولدُ", "كَتَبَ الـولدُ"),
        ("http:// و www. و", "http : / / و www . و"),
        ("مدينةُالرياض جميلةة", "مدينةُ الرياض جميلةة"),
        ("محمد ﷺ", "محمد ﷺ"),
        ("", ""),
    ],
)
def test_tokenize(text, expected):
    assert [token.text for token in jidhr.tokenize(text)] == expected.split()


def test_tokens_have_kinds():
    kinds = [token.kind for token in jidhr.tokenize("كتاب book ٣ ، 😀 www.example.org")]
    assert kinds == ["arabic", "letter", "number", "punctuation", "symbol", "link"]


@given(texts)
def test_offsets_cut_the_callers_text(text):
    tokens = jidhr.tokenize(text)
    assert all(token.text and text[token.start : token.end] == token.text for token in tokens)
    assert all(first.end <= second.start for first, second in pairwise(tokens))


@pytest.mark.parametrize("fold", [False, True])
@given(text=texts)
def test_normalising_twice_changes_nothing(text, fold):
    once = jidhr.normalize(text, fold=fold)
    assert jidhr.normalize(once, fold=fold) == once


def test_every_character_normalises_to_a_fixed_point():
    once = jidhr.normalize(" ".join(map(chr, range(0x21000))))
    assert jidhr.normalize(once) == once


@given(texts, texts)
def test_a_text_is_scanned_alike_alone_and_in_a_batch(first, second):
    alone, together = scan([second]), scan([first, second])
    own = slice(together.bounds[1], None)
    assert together.words[own].tolist() == alone.words.tolist()
    assert together.starts[own].tolist() == alone.starts.tolist()
    assert together.ends[own].tolist() == alone.ends.tolist()


def test_a_text_of_nothing_but_ligatures_is_spelled_out():
    assert jidhr.normalize("ﷺ" * 1000) == "صلى الله عليه وسلم" * 1000


def test_runs_of_a_letter_can_be_cut():
    assert scan(["جمييييل 1000"], longest_run=2).words.tolist() == ["جمييل", "1000"]


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="limit is 100,000,000"):
        jidhr.tokenize("a" * (LONGEST_TEXT + 1))


def test_bytes_are_refused():
    with pytest.raises(jidhr.JidhrError, match="Expected a string"):
        jidhr.normalize(b"text")


@pytest.mark.parametrize(
    ("typed", "spelled"),
    [
        ("٣٫٥", "3.5"),
        ("13ر5", "13.5"),
        ("3,5", "3.5"),
        ("0,125", "0.125"),
        ("1٬500", "1500"),
        ("1،500", "1500"),
        ("1,500,000.25", "1500000.25"),
        ("1،2،3", "1 ، 2 ، 3"),
        ("5ر", "5 ر"),
    ],
)
def test_a_number_has_one_spelling(typed, spelled):
    assert scan([typed]).words.tolist() == spelled.split()
    assert "".join(token.text for token in jidhr.tokenize(typed)) == typed


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("&quot;قال&QUOT;", "قال"),
        ("R&amp;D", "r d"),
        ("نص&#1548;نص&#x60c;", "نص نص"),
        ("&amp;lt;b&nbsp", "b"),
        ("AT&T; Johnson&Johnson; &", "at t johnson johnson"),
    ],
)
def test_html_entities_are_not_words(text, words):
    tokens = scan([text])
    assert tokens.words[tokens.is_word].tolist() == words.split()


def test_the_first_token_rules_stay_as_saved_models_know_them():
    words = scan(["13ر5 1,500 ٣٫٥ &quot;"], rules=1).words.tolist()
    assert words == ["13", "ر", "5", "1,500", "3٫5", "&", "quot", ";"]
