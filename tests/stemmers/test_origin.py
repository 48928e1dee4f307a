import pytest
from hypothesis import given
from hypothesis import strategies as st

from jidhr import Stemmer
from jidhr.stemmers.origin import PATTERNS, PREFIXES, SUFFIXES
from jidhr.stemmers.root_list import radicals_of


@pytest.mark.parametrize(
    ("word", "root"),
    [
        ("والدان", "ولد"),  # the paper's example
        ("ملعب", "لعب"),
        ("لعبة", "لعب"),
        ("لاعب", "لعب"),
        ("وبالمدرسة", "درس"),
        ("يستخدمونها", "خدم"),
        ("الدحرجة", "دحرج"),
    ],
)
def test_it_checks_before_it_strips(word, root):
    assert Stemmer("origin").stem(word) == root


def test_the_longest_core_wins_and_then_the_shortest_prefix():
    assert Stemmer("origin", roots=["قصد", "اقتصد"]).stem("اقتصدنا") == "اقتصد"
    assert Stemmer("origin", roots=["لده", "ولد"]).stem("ولده") == "ولد"


def test_a_core_needs_listed_affixes_and_gets_no_repair():
    stemmer = Stemmer("origin", roots=["كتب", "قول"])
    assert stemmer.reduce_words(["جكتب", "كتبج", "قال"]) == [None, None, None]


def by_the_pseudocode(word, roots):
    prefixes, suffixes = ({"", *map(radicals_of, affixes)} for affixes in (PREFIXES, SUFFIXES))
    for length in range(len(word), 2, -1):
        for start in range(len(word) - length + 1):
            core = word[start : start + length]
            if word[:start] not in prefixes or word[start + length :] not in suffixes:
                continue
            candidates = [core]
            for pattern in (radicals_of(x) for x in PATTERNS if len(x) == length):
                slots = list(zip(pattern, core, strict=True))
                if all(slot in "فعل" or slot == letter for slot, letter in slots):
                    candidates.append("".join(letter for slot, letter in slots if slot in "فعل"))
            if found := [root for root in candidates if root in roots]:
                return found[0]
    return None


@given(st.lists(st.text("ولتنم", min_size=3, max_size=4), min_size=5, max_size=40), st.data())
def test_the_search_agrees_with_the_papers_pseudocode(roots, data):
    parts = [["", *PREFIXES], PATTERNS, roots, ["", *SUFFIXES]]
    drawn = data.draw(st.lists(st.tuples(*map(st.sampled_from, parts)), max_size=10))
    words = [
        prefix + pattern.translate(str.maketrans("فعل", root[:3])) + suffix
        for prefix, pattern, root, suffix in drawn
    ]
    words = [word[:-1].replace("ة", "ت") + word[-1] for word in words]  # as before any suffix
    expected = [by_the_pseudocode(radicals_of(word), roots) for word in words]
    assert Stemmer("origin", roots=roots).reduce_words(words) == expected
