import pytest

from jidhr._native.tables import FOLDER
from jidhr.lexicon.build.spelling import UNSEATED, seat_hamzas, skeleton, unvowelled
from jidhr.lexicon.format import pack


@pytest.mark.parametrize(
    ("word", "seated"),
    [
        ("ءَمَرَ", "أمر"),
        ("ءِيمَان", "إيمان"),
        ("ءَامِن", "آمن"),
        ("أَءْبَاء", "آباء"),
        ("سَءَلَ", "سأل"),
        ("سُءَال", "سؤال"),
        ("رَءِيس", "رئيس"),
        ("تَسَاءَلَ", "تساءل"),
        ("هَيْءَة", "هيئة"),
        ("قَارِء", "قارئ"),
        ("جُزْءًا", "جزءا"),
        ("شَيْءًا", "شيئا"),
        ("اءْتِمَان", "ائتمان"),
    ],
)
def test_a_radical_hamza_is_seated(word, seated):
    assert unvowelled(seat_hamzas(word.replace("ء", UNSEATED))) == seated


def test_dictionaries_that_vowel_differently_agree_on_a_skeleton():
    assert skeleton("اِسْتِخْدام") == skeleton("اسْتِخْدَامٌ")
    assert skeleton("عِلْم") != skeleton("عَلَم")


def test_misspellings_share_a_key_but_not_a_spelling():
    (key, spelling), (sloppy_key, sloppy_spelling) = pack("إدارة"), pack("اداره")
    assert key == sloppy_key
    assert spelling != sloppy_spelling


def test_what_a_root_needs_is_within_41_megabytes_and_all_the_tables_within_100():
    assert (FOLDER / "lexicon.npy").stat().st_size <= 41_500_000
    assert sum(file.stat().st_size for file in FOLDER.iterdir()) <= 100_000_000
