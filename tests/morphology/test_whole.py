import numpy as np
import pytest
from hypothesis import given
from strategies import words

import jidhr
from jidhr.lexicon.grammar import feature_dict
from jidhr.morphology import affix_clitics, best_readings, whole_readings
from jidhr.text import Words


@pytest.mark.parametrize(
    ("word", "vowelled", "upos", "features"),
    [
        ("وكتبتْ", "كَتَبَ", "VERB", "Aspect=Perf|Gender=Fem|Number=Sing|Person=3|Voice=Act"),
        ("كَتَبْتُ", "كَتَبَ", "VERB", "Aspect=Perf|Number=Sing|Person=1|Voice=Act"),
        ("كُتِبَ", "كَتَبَ", "VERB", "Aspect=Perf|Gender=Masc|Number=Sing|Person=3|Voice=Pass"),
        ("يكتبون", "كَتَبَ", "VERB", "Aspect=Imp|Gender=Masc|Number=Plur|Person=3|Voice=Act"),
        ("ذَهَبَ", "ذَهَبَ", "VERB", "Aspect=Perf|Gender=Masc|Number=Sing|Person=3|Voice=Act"),
        ("ذَهَبٌ", "ذَهَب", "NOUN", "Definite=Ind|Gender=Masc|Number=Sing"),
        ("رجلاً", "رَجُل", "NOUN", "Definite=Ind|Gender=Masc|Number=Sing"),
        ("عَلَم", "عَلَم", "NOUN", "Definite=Ind|Gender=Masc|Number=Sing"),
        ("عِلْم", "عِلْم", "NOUN", "Definite=Ind|Gender=Masc|Number=Sing"),
        ("رسالتين", "رِسَالَة", "NOUN", "Definite=Ind|Gender=Fem|Number=Dual"),
        ("بمدارسهم", "مَدْرَسَة", "NOUN", "Definite=Cons|Gender=Fem|Number=Plur"),
        ("الشمس", "شَمْس", "NOUN", "Definite=Def|Gender=Fem|Number=Sing"),
        ("الكبيرة", "كَبِير", "ADJ", "Definite=Def|Gender=Fem|Number=Sing"),
        ("مَنْ", "مَنْ", "PRON", ""),
        ("منها", "مِنْ", "ADP", ""),
        ("هي", "هِيَ", "PRON", "Gender=Fem|Number=Sing|Person=3"),
        ("لن", "لَنْ", "PART", "Polarity=Neg"),
        ("زيلينسكي", "زيلينسكي", "PROPN", ""),
    ],
)
def test_the_first_reading(word, vowelled, upos, features):
    first = jidhr.analyze(word)[0]
    assert (first.vowelled, first.upos, str(first.features)) == (vowelled, upos, features)


def test_a_new_derivation_has_the_vowels_of_its_pattern():
    assert jidhr.analyze("يستقلمون")[0].vowelled == "اِسْتَقْلَمَ"


def test_a_dialects_negation_is_a_feature():
    assert jidhr.analyze("مابيعرفش")[0].features["Polarity"] == "Neg"


@pytest.mark.parametrize(
    ("word", "pattern"),
    [
        pair.split(":")
        for pair in "تربية:تفعلة تنمية:تفعلة تسوية:تفعلة تهنئة:تفعلة إقامة:إفعلة استقالة:استفعلة "
        "دعاة:فعلة حياة:فعلة قال:فعل ميزان:مفعال اتصال:افتعال صلة:علة إعطاء:إفعال مستشفى:مستفعل "
        "سماء:فعال تفعيل:تفعيل".split()
    ],
)
def test_the_pattern_of_a_weak_root(word, pattern):
    assert jidhr.analyze(word)[0].pattern == pattern


@given(words)
def test_no_two_readings_look_the_same_and_the_vowelled_lemma_is_the_lemma(word):
    readings = jidhr.analyze(word)
    looks = {(r.root, r.vowelled, r.upos, r.features, r.proclitic, r.enclitic) for r in readings}
    assert len(looks) == len(readings)
    assert all(jidhr.normalize(r.vowelled) == jidhr.normalize(r.lemma) for r in readings)


@pytest.mark.parametrize("most", [1, 3, 20])
def test_each_words_first_whole_reading_is_its_best_reading(most):
    some = Words.of(["كتبت", "book", "وبالمدرسة", "يَعِدُ", "ب" * 40])
    whole, best = whole_readings(some, most), best_readings(some)
    firsts = whole[np.flatnonzero(np.diff(whole.owners, prepend=-1))]
    assert firsts.lemmas.tolist() == best.lemmas.tolist()
    assert firsts.scores.tolist() == best.records["score"].tolist()
    assert np.bincount(whole.owners).max() <= most


def test_clitics_are_given_one_by_one():
    first = whole_readings(Words.of(["وللمدرسة", "ماقلتلهاش"]), 1)
    before, after = ([affix_clitics()[n] for n in x] for x in (first.proclitics, first.enclitics))
    assert [clitic[:2] for clitic in before[0]] == [("و", "CCONJ"), ("ل", "ADP"), ("ل", "DET")]
    assert [clitic.letters for clitic in before[1] + after[1]] == ["ما", "ل", "ها", "ش"]
    assert feature_dict(after[1][1].features) == {"Gender": "Fem", "Number": "Sing", "Person": "3"}
