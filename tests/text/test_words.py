import pickle

from hypothesis import given
from hypothesis import strategies as st
from strategies import words

from jidhr.text import KEYS, Words, WordTable


@given(st.lists(st.lists(words)))
def test_a_table_numbers_words_as_a_dict_does(batches):
    table, expected = WordTable(), {}
    for batch in batches:
        ids = [expected.setdefault(word, len(expected)) for word in batch]
        assert table.add(Words.of(batch)).tolist() == ids
    assert table.words.tolist() == list(expected)


def test_finding_adds_nothing_and_survives_pickling():
    table = pickle.loads(pickle.dumps(WordTable(Words.of(["باب", "دار"]))))
    assert table.find(Words.of(["دار", "نار"])).tolist() == [1, -1]
    assert len(table) == 2


def test_respelling_drops_vowels_and_folds():
    assert Words.of(["مَدْرَسَة", "", "أَ"]).respelled(KEYS).tolist() == ["مدرسه", "", "ا"]
