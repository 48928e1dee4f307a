import csv
from pathlib import Path

import pytest
from hypothesis import given
from strategies import words

import jidhr
from jidhr.lexicon.loading import lexicon_roots, word_frequencies
from jidhr.morphology import analyser, analyze_words

with Path(__file__).with_name("hard_cases.tsv").open(encoding="utf-8") as file:
    HARD_CASES = [(row["word"], row["root"]) for row in csv.DictReader(file, delimiter="\t")]


def pairs(text):
    return [pair.split(":") for pair in text.split()]


@pytest.mark.parametrize(("word", "root"), HARD_CASES)
def test_hard_cases(word, root):
    assert (jidhr.root(word) or "-") == root


@pytest.mark.parametrize(
    ("word", "root"),
    [
        *pairs("يَعِدُ:وعد يَعُدُّ:عدد يَعُودُ:عود يَقُلْ:قول يَقِلُّ:قلل أُمّ:ءمم هَمّ:همم"),  # vowels decide
        *pairs("ٱلسَّمَٰوَٰتِ:سمو ٱلصَّلَوٰةَ:صلو ءَامَنُوا۟:ءمن جَآءَ:جيء ٱلَّيْلِ:ليل يَٰقَوْمِ:قوم"),  # Quranic
        *pairs("يَسْـَٔلُونَكَ:سءل ٱلْكِتَٰبَ:كتب ٱلرَّحْمَٰنِ:رحم رَحْمَتَ:رحم"),
        *pairs("جمييييل:جمل ممتاااااز:ميز رااائع:روع جميلةةة:جمل"),  # stretched
        *pairs("عبدالله:عبد عبدالرحمن:عبد يارب:ربب الحمدلله:حمد لايمكن:مكن"),  # run together
        *pairs("اسئله:سءل مسئول:سءل شئ:شيء إستخدام:خدم"),  # misspelt
        *pairs("اتخاذ:ءخذ الماضي:مضي مساء:مسو بين:بين تحت:تحت زاد:زيد للغة:لغو محمد:حمد"),
        *pairs("استطبع:طبع الاستلطافية:لطف يستقلمون:قلم"),  # in no dictionary
    ],
)
def test_root(word, root):
    assert jidhr.root(word) == root


@pytest.mark.parametrize(
    "word", "وبذلك لهم إنه مِنْ عليه اللي لبنان السوري زيلينسكي پاريس book 2020 و ، COVID-19".split()
)
def test_words_without_a_root(word):
    assert jidhr.root(word) is None


@pytest.mark.parametrize(
    ("word", "lemma"),
    pairs(
        "بمدارسهم:مدرسة الرجال:رجل أصدقاؤه:صديق القضايا:قضية أفلام:فيلم المعلمون:معلم مكتبة:مكتبة "
        "السيارات:سيارة يقولون:قال استخدمنا:استخدم سيرمي:رمى عليهم:على الاسلام:إسلام آبار:بئر"
    ),
)
def test_lemma(word, lemma):
    assert jidhr.lemma(word) == lemma


@pytest.mark.parametrize(
    ("word", "stem"),
    pairs(
        "وبالمعلمين:معلم المعلمات:معلم بمدارسهم:مدارس يكتبون:يكتب كتبوا:كتب لغات:لغة آثار:آثار "
        "والبلوكتشين:بلوكتشين بالكريبتو:كريبتو وزيلينسكي:زيلينسكي لواشنطن:واشنطن الكاميرات:كاميرا "
        "واشنطن:واشنطن بايدن:بايدن ليفربول:ليفربول المانيا:ألمانيا كورونا:كورونا واتساب:واتساب"
    ),
)
def test_stem(word, stem):
    assert jidhr.stem(word) == stem


def test_a_reading_names_its_parts():
    reading = jidhr.analyze("وبمدارسهم")[0]
    assert reading[:7] == ("درس", "مدرسة", "مدارس", "مفاعل", "noun", "وب", "هم")
    assert reading.probability > 0.9


def test_many_words_are_analysed_as_each_is_alone():
    some = ["قال", "book", "", "عين،", "واشنطن"]
    assert analyze_words(some) == [jidhr.analyze(word) for word in some]
    assert [bool(readings) for readings in analyze_words(some)] == [True, False, False, True, True]


def test_an_ambiguous_word_has_several_likely_readings():
    likely = {reading.root for reading in jidhr.analyze("يعد") if reading.probability > 0.01}
    assert {"عدد", "عود"} <= likely


@given(words)
def test_readings_are_distinct_ordered_and_led_by_the_single_answers(word):
    if readings := jidhr.analyze(word):
        probabilities = [reading.probability for reading in readings]
        assert probabilities == sorted(probabilities, reverse=True)
        assert sum(probabilities) == pytest.approx(1)
        assert len({reading._replace(probability=0) for reading in readings}) == len(readings)
        assert readings[0][:3] == (jidhr.root(word), jidhr.lemma(word), jidhr.stem(word))


@pytest.mark.parametrize("word", ["", "ب", "\ud800", "َ", "كتب" * 400_000, "ا" * 1_000_000], ids=len)
def test_odd_words_have_no_root_and_crash_nothing(word):
    assert jidhr.root(word) is None
    assert all(isinstance(answer, str) for answer in (jidhr.stem(word), jidhr.lemma(word)))


def test_punctuation_around_a_word_is_ignored():
    assert jidhr.root(" «الكتاب». ") == "كتب"


@pytest.mark.parametrize("function", [jidhr.root, jidhr.lemma, jidhr.stem, jidhr.analyze])
@pytest.mark.parametrize(("value", "message"), [("ذهب الولد", "one word"), (["ذهب"], "a string")])
def test_what_is_not_a_word_is_refused(function, value, message):
    with pytest.raises(jidhr.JidhrError, match=message):
        function(value)


def test_a_missing_value_has_no_root():
    assert jidhr.root(float("nan")) is None


def test_endless_new_words_do_not_grow_the_cache(monkeypatch):
    monkeypatch.setattr(analyser, "_MOST_REMEMBERED", 50)
    for number in range(500):
        jidhr.root(str(number))
    assert len(analyser._roots) <= 50


def test_the_lists_of_roots_and_words():
    assert {len(root) for root in lexicon_roots()} == {3, 4}
    assert {"قول", "ءمر", "مدد"} <= set(lexicon_roots()[:500])
    listed, shares = word_frequencies("ar")
    assert listed[:1].tolist() == ["في"]
    assert len(listed) == len(shares)
