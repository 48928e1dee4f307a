import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import texts

import jidhr
from jidhr import sample
from jidhr.morphology import analyze_texts, best_readings
from jidhr.morphology.cache import words as cache
from jidhr.text import StopWords, scan


@given(st.lists(texts, max_size=4))
def test_the_cache_gives_what_the_analyser_does(batch):
    found = analyze_texts(batch, split=False)
    written = found.words.written
    assert written[found.word_of_token].tolist() == scan(batch).words.tolist()
    assert len(set(written.tolist())) == len(written)
    assert found.words.is_stop.tolist() == StopWords().among(written).tolist()
    is_arabic = written.is_arabic
    best = best_readings(written[is_arabic])
    for part in ("roots", "lemmas", "stems"):
        assert getattr(found.words, part)[is_arabic].tolist() == getattr(best, part).tolist()


@pytest.mark.parametrize(
    "spaced",
    [
        "عبد الله",
        "وعبد الرحمن",
        "أبو ظبي",
        "نور الدين",
        "بثلاث مائة",
        "وزير الخارجية",
        "مليار دولار",
        "أبو عبد الله",
        "الحمد لله",
    ],
)
def test_a_lost_space_is_found(spaced):
    glued = spaced.replace(" ", "")
    tokens = analyze_texts(["", f"{glued}."]).tokens
    assert tokens.words.tolist() == [*spaced.split(), "."]
    assert tokens.bounds.tolist() == [0, 0, len(tokens.words)]
    assert set(tokens.ends[:-1]) == {len(glued)}


@pytest.mark.parametrize(
    "word", "الوالدين الخالدين أبوابها يتخلله والله ماكدونالدز مونتريال كابوتشينو كارلوس".split()
)
def test_one_word_stays_whole(word):
    assert analyze_texts([word]).tokens.words.tolist() == [word]


def test_a_full_cache_starts_again_and_changes_no_answer(monkeypatch):
    articles, stemmer = [document.text for document in sample.documents()], jidhr.Stemmer()
    strange = [" ".join(f"w{line}x{word}" for word in range(300)) for line in range(60)]
    expected = stemmer.terms(articles + strange)
    monkeypatch.setattr(cache, "MOST_WORDS", len(cache._fixed_parts()[2]) + 10_000)
    cache.forget()
    try:
        first = cache._shared()
        assert [stemmer(text) for text in articles + strange] == expected
        assert cache._shared() is not first
        assert stemmer(" ".join(strange)) == " ".join(strange).split()  # more than it ever holds
        assert len(cache._shared().rows) == cache.MOST_WORDS
    finally:
        cache.forget()


def test_a_few_words_do_not_carry_the_whole_cache_with_them():
    words = analyze_texts(["كتب عبدالله"]).words
    assert max(len(some.units) for some in (words.written, words.roots, words.lemmas)) < 20
