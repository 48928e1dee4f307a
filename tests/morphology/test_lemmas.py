"""Lemmas of everyday words, standard and in dialect. The words here are model-labelled."""

import csv
from pathlib import Path

import pytest

import jidhr

with Path(__file__).with_name("lemmas.tsv").open(encoding="utf-8") as file:
    CASES = [(row["word"], row["lemma"]) for row in csv.DictReader(file, delimiter="\t")]
CASES += [
    tuple(pair.split(":"))
    for pair in " ".join(
        [
            "الشجرة:شجرة بالكرة:كرة المعلومات:معلومة الحرية:حرية الكبيرة:كبير المعلمات:معلم",
            "المشاهير:مشهور العباقرة:عبقري الصغار:صغير البنات:بنت أختي:أخت الكبرى:أكبر أخرى:آخر",
            "ملفات:ملف أسماك:سمك الزجاج:زجاج مدهون:مدهون",
            "كلما:كلما نعم:نعم القائمة:قائمة الألعاب:لعبة",
            "ولله:الله ليسوا:ليس لست:ليس أبوه:أب لها:ل بهم:ب إنني:إن",
            "مكتبتش:كتب مبحبش:حب يحب:أحب بعرفش:عرف ماعنديش:عند حيكتب:كتب هنسافر:سافر بستخدم:استخدم",
            "كيكتبو:كتب منعرف:عرف بهالسرعة:سرعة عالطاولة:طاولة كتبتلها:كتب قالولي:قال كتابج:كتاب",
            "تلاتة:ثلاثة كتير:كثير تقيلة:ثقيل كتبتوا:كتب اتكلمت:تكلم بيشوفوا:شاف حطيت:حط",
        ]
    ).split()
]


@pytest.mark.parametrize(("word", "lemma"), CASES)
def test_lemma(word, lemma):
    assert jidhr.lemma(word) == lemma


@pytest.mark.parametrize(
    "word", "عالم عالي مشروع معاش هالة منهج نموذج بكتاب حديث كتاب ثلاثة مدرسة فيلم أمر أحد".split()
)
def test_a_standard_word_is_not_read_as_dialect(word):
    assert not jidhr.morphology.whole_readings(jidhr.text.Words.of([word])).is_dialect[0]


@pytest.mark.parametrize("word", "مش دي بس".split())
def test_a_dialects_function_word_beats_a_rare_word_with_its_letters(word):
    assert jidhr.root(word) is None
