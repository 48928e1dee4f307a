"""Words as people really type them. The pairs in spellings.tsv are model-labelled."""

import csv
from pathlib import Path

import pytest

import jidhr

with Path(__file__).with_name("spellings.tsv").open(encoding="utf-8") as file:
    PAIRS = [(row["typed"], row["usual"]) for row in csv.DictReader(file, delimiter="\t")]
MORE = """
رييس:رئيس بييه:بيئه دقايق:دقائق الموتمر:المؤتمر مسوول:مسؤول اإلسالم:الإسلام لألمم:للأمم
واحلكومة:والحكومة اجلديد:الجديد غارسيا:جارسيا تليفزيون:تلفزيون غوغل:جوجل
أوربا:أوروبا إفريقيا:أفريقيا
ٱلْمَلَؤُا۟:الملأ ٱلنَّبِيِّـۧنَ:النبيين
"""
DIFFERENT = "كوبا:جوبا روسية:روسيا زايد:زائد أحلام:الحام مارينا:ماريانا بوس:بؤس سايت:ساءت"


@pytest.mark.parametrize(("typed", "usual"), PAIRS + [pair.split(":") for pair in MORE.split()])
def test_both_spellings_give_the_same_lemmas(typed, usual):
    terms, expected = jidhr.Stemmer("lemma").terms([typed, usual])
    assert expected
    assert terms[: len(expected)] == expected
    if typed[0].isalpha() and len(terms) == 1:
        assert jidhr.lemma(typed) == jidhr.lemma(usual)


@pytest.mark.parametrize("pair", DIFFERENT.split())
def test_words_that_differ_stay_apart(pair):
    assert len({*map(jidhr.lemma, pair.split(":"))}) == 2
