import copy
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import jidhr
from jidhr import sample
from jidhr.errors import InputError
from jidhr.lexicon.grammar import UPOS
from jidhr.morphology import tag_texts
from jidhr.morphology.cache.words import forget
from jidhr.morphology.tagging import spelling

WORDS = "وكتبت للمدرسة بكتابهم فسيكتبونها ولأنه عليهم أعطيتموها وبالبيت ما لا و الله يا".split()
ODD = "\u064e\u0651\u064b\u0670\u0654ـ\u200d\u200fﻻﻷﷲﷺﻛﻬیہ…½ \n\t#_&;.3٣x😀\ud800"
PIECES = st.sampled_from([*WORDS, *"".join(WORDS), *ODD, " ", " ", " "])


@st.composite
def decorated_words(draw):
    letters = draw(st.sampled_from(WORDS))
    marks = st.sampled_from(["", "", "ـ", "ــ", "\u064e", "\u0651\u0650", "\u200d"])
    return "".join(letter + draw(marks) for letter in letters).replace("لأ", "ﻷ")


def only(text, written):
    (word,) = (word for word in jidhr.tag(text) if word.text == written)
    return word


def test_a_word_has_its_whole_reading():
    first, second, third = jidhr.tag("وكتبتْ المعلمةُ رسالتين")
    assert first[:7] == ("وكتبتْ", 0, 6, "كتب", "كتب", "كَتَبَ", "VERB")
    assert first.features.items() >= {"Aspect": "Perf", "Gender": "Fem", "Person": "3"}.items()
    assert first[8:] == (("و", "كتبتْ"), ("CCONJ", "VERB"), 1)
    assert (second.upos, second.features["Definite"]) == ("NOUN", "Def")
    assert (third.lemma, third.features["Number"]) == ("رسالة", "Dual")


@pytest.mark.parametrize(
    ("written", "segments"),
    [
        ("وبكتابهم", "و ب كتاب هم"),
        ("وَبِكِتَابِهِمْ", "وَ بِ كِتَابِ هِمْ"),
        ("وبـــكتابــهم", "و بـــ كتابــ هم"),
        ("ﻭﺑﻜﺘﺎﺑﻬﻢ", "ﻭ ﺑ ﻜﺘﺎﺑ ﻬﻢ"),
        ("بالقلم", "ب القلم"),  # The article stays on its noun.
        ("للمدرسة", "ل لمدرسة"),
        ("مدرستها", "مدرست ها"),
        ("كتابهاااا", "كتاب هاااا"),
        ("ولأنه", "و ل أن ه"),
        ("وﻷنه", "و ﻷن ه"),  # A ligature cannot be cut.
    ],
)
def test_segments(written, segments):
    assert only(written, written).segments == tuple(segments.split())


@given(st.one_of(st.lists(PIECES).map("".join), decorated_words(), st.text()))
def test_every_token_gets_a_word_whose_segments_spell_it(text):
    words = jidhr.tag(text)
    assert [word[:3] for word in words] == [token[:3] for token in jidhr.tokenize(text)]
    for word in words:
        assert "".join(word.segments) == word.text == text[word.start : word.end]
        assert all(word.segments) and word.lemma and word.vowelled and word.upos in UPOS
        assert len(word.segment_upos) == len(word.segments)
        assert word.segment_upos[word.host] == word.upos


def test_tokens_that_are_no_arabic_words():
    words = jidhr.tag("Google ١٬٢٠٠ % 😀 ، https://a.example/B ﷺ …")
    assert [word.upos for word in words] == "X NUM SYM SYM PUNCT X X PUNCT".split()
    assert [word.lemma for word in words[:2]] == ["Google", "1200"]
    assert words[5].lemma == "https://a.example/B"
    assert {word.root for word in words} == {None}


@pytest.mark.parametrize(
    ("text", "written", "definite"),
    [
        ("هذا باب البيت", "باب", "Cons"),
        ("هذا باب كبير", "باب", "Ind"),
        ("هذا باب\nالبيت", "باب", "Ind"),
        ("أعطى طفلةً الكتاب", "طفلةً", "Ind"),
        ("هذا بابه", "بابه", "Cons"),
    ],
)
def test_a_noun_before_its_owner_is_in_construct(text, written, definite):
    assert only(text, written).features["Definite"] == definite


def test_a_batch_gives_what_single_calls_do():
    texts = [document.text for document in sample.documents()[:40]] + ["", " ", "كتب", "x"]
    assert tag_texts(texts * 5) == [jidhr.tag(text) for text in texts] * 5
    assert tag_texts(pd.Series(["كتب", None])) == [jidhr.tag("كتب"), []]
    assert tag_texts([]) == []


def test_answers_do_not_depend_on_the_caches_or_on_other_threads(monkeypatch):
    texts = [document.text for document in sample.documents()[40:100]]
    expected = tag_texts(texts)
    forget()
    monkeypatch.setattr(spelling, "_MOST_KEPT", 300)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(jidhr.tag, reversed(texts))) == expected[::-1]


def test_an_interrupt_leaves_no_wrong_answer_behind(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(spelling.Speller, "_add", interrupt)
        jidhr.tag("فاستنسخوها")
    jidhr.tag("وبمكتباتهن")
    assert [word.text for word in jidhr.tag("فاستنسخوها")] == ["فاستنسخوها"]


def test_words_are_plain_values():
    (word,) = jidhr.tag("الكتاب")
    assert pickle.loads(pickle.dumps(word)) == copy.deepcopy(word) == word
    assert json.loads(json.dumps(word._asdict()))["features"] == word.features
    with pytest.raises(TypeError, match="change a copy"):
        word.features["Case"] = "Nom"


@pytest.mark.parametrize(
    "call", [lambda: jidhr.tag(["كتب"]), lambda: tag_texts("كتب"), lambda: tag_texts([3])]
)
def test_what_is_no_text_is_refused(call):
    with pytest.raises(InputError, match="Expected a"):
        call()
