import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

import jidhr
from jidhr.morphology.tagging import sentences, to_conllu


def parse(text):
    return conllu.parse(to_conllu(text, jidhr.tag(text)))


@pytest.mark.parametrize(
    "marked",
    [
        "جاء الولد. |هل ذهب؟! |نعم",
        "عنوان\n|نص الخبر",
        "قال د. سمير إن السعر 3.5 ريال في example.com اليوم",
        "قال «انتهى الأمر.» |ثم خرج...|وعاد",
        'قال "انتهى الأمر." |ثم خرج',
        "سأل «من أنت؟»، ثم خرج",
        "انظر https://a.example/b?c=1!d هنا",
    ],
)
def test_where_sentences_end(marked):
    text = marked.replace("|", "")
    found = [text[some[0].start : some[-1].end] for some in sentences(text, jidhr.tag(text))]
    assert found == [sentence.strip() for sentence in marked.split("|")]


def test_clitics_are_the_words_of_a_multiword_token():
    first, second = parse("وقرأ كتابها. نعم")
    assert [(token["id"], token["form"], token["upos"]) for token in first] == [
        ((1, "-", 2), "وقرأ", "_"),
        (1, "و", "CCONJ"),
        (2, "قرأ", "VERB"),
        ((3, "-", 4), "كتابها", "_"),
        (3, "كتاب", "NOUN"),
        (4, "ها", "PRON"),
        (5, ".", "PUNCT"),
    ]
    assert first[3]["misc"] == {"SpaceAfter": "No", "TokenRange": "5:11"}
    assert first[4]["misc"] == {"Vowelled": "كِتَاب", "Root": "كتب"}
    assert first[5]["feats"] == {"Gender": "Fem", "Number": "Sing", "Person": "3"}
    assert first.metadata == {"newdoc id": "1", "sent_id": "1-1", "text": "وقرأ كتابها."}
    assert second.metadata == {"sent_id": "1-2", "text": "نعم"}


@given(
    st.lists(st.sampled_from([*"#_|=.؟ \t\n\u2028\u200fﷺ-1", "وكتابهم", "في", "x"])).map("".join)
)
def test_the_forms_spell_the_text(text):
    spelled = ""
    for sentence in parse(text):
        forms, covered = "", 0
        for token in sentence:
            is_range = isinstance(token["id"], tuple)
            if is_range or token["id"] > covered:
                forms += token["form"] + " " * ("SpaceAfter" not in token["misc"])
                covered = token["id"][2] if is_range else token["id"]
        assert forms.strip() == sentence.metadata["text"]
        numbers = [token["id"] for token in sentence if isinstance(token["id"], int)]
        assert numbers == list(range(1, len(numbers) + 1))
        spelled += forms
    assert "".join(jidhr.normalize(spelled).split()) == "".join(jidhr.normalize(text).split())
