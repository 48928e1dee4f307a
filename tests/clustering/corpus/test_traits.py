import pytest

from jidhr.clustering.corpus.traits import JOINING, LINKING, OPENING, VAGUE, study
from jidhr.morphology import analyzed
from jidhr.text import Words


def traits(words):
    return study(analyzed(Words.of(words.split())))


@pytest.mark.parametrize(
    ("words", "narrowest"),
    [
        ("الإدارة الاداره", "spellings"),
        ("مدرسة وبمدارسهما", "terms"),  # a common word and a rare one
        ("bomber bombers", "terms"),
        ("فرنسا الفرنسية", "families"),
        ("كاتب استكتبوهم", "roots"),
    ],
)
def test_words_are_one_in_ever_wider_ways(words, narrowest):
    found = traits(words)._asdict()
    ways = [way for way in ("spellings", "terms", "families", "roots") if len(set(found[way])) == 1]
    assert ways[0] == narrowest


def test_unknown_words_are_distinct_and_rarest():
    found = traits("قال مستشفى زغبرطوف qzxv")
    assert len(set(found.terms)) == 4
    said, hospital, unknown, latin = found.rarities
    assert said < hospital < unknown == latin


def test_attached_particles_are_told_from_radicals():
    found = traits("وزارة بيروت والتعليم وبالمدرسة للكتاب")
    assert found.particle_lengths.tolist() == [0, 0, 1, 2, 1]
    assert found.is_definite.tolist() == [False, False, True, True, True]


def test_roles_hold_for_inflections():
    assert traits("على عبد بن الأعوام").roles.tolist() == [JOINING, OPENING, LINKING, VAGUE]
