"""Readings that only the sentence decides, and floors on the public sets."""

import runpy
from pathlib import Path

import pytest

import jidhr

SCORER = Path(__file__).parents[3] / "benchmarks/scoring/words.py"


@pytest.mark.parametrize(
    ("marked", "vowelled", "upos"),
    [
        ("[ذهب] الوزير إلى المطار", "ذَهَبَ", "VERB"),
        ("لبست سوارا من [ذهب]", "ذَهَب", "NOUN"),
        ("وقد [كتب] الشاعر قصيدة", "كَتَبَ", "VERB"),
        ("وجدته في [كتب] التاريخ", "كِتَاب", "NOUN"),
        ("يريد [أن] يسافر", "أَنْ", "SCONJ"),
        ("أعلن [أن] الطريق مغلق", "أَنَّ", "SCONJ"),
        ("ولد في [العام] الماضي", "عَام", "NOUN"),
        ("وصل المدير [العام] للشركة", "عَامّ", "ADJ"),
        ("سافر إلى مدينة [أخرى]", "آخَر", "ADJ"),
        ("انا مش [بحب] الزحمة دي", "حَبَّ", "VERB"),
        ("يشعر [بحب] الوطن", "حُبّ", "NOUN"),
    ],
)
def test_the_sentence_decides(marked, vowelled, upos):
    words = jidhr.tag(marked.replace("[", "").replace("]", ""))
    (word,) = (word for word in words if word.start == marked.index("["))
    assert (word.vowelled, word.upos) == (vowelled, upos)


@pytest.mark.parametrize(
    ("name", "floors"),
    [
        ("news", {"lemma": 96.5, "vowelled": 93.8, "upos": 94.5}),
        ("essays", {"lemma": 96.5, "vowelled": 95, "upos": 96}),
        ("quran", {"lemma": 83.5, "upos": 88}),
        ("gulf", {"lemma": 82}),
        ("levantine", {"lemma": 82}),
        ("tweets", {"upos": 83.5}),
    ],
)
def test_floors(data_folder, name, floors):
    scores = runpy.run_path(str(SCORER))["score"](data_folder / f"words/{name}.tsv.gz", jidhr.tag)
    assert {measure: x for measure, x in scores.items() if x < floors.get(measure, 0)} == {}
