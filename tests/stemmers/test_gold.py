import pytest

from jidhr.errors import InputError, LimitError
from jidhr.formats import write_table
from jidhr.stemmers import gold
from jidhr.stemmers.gold import GoldWord, gold_words, read_gold, root_key

TWO_WORDS = [GoldWord("مكتبة", ("كتب",)), GoldWord("في", ())]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("gold.tsv", "word\troot\nمكتبة\tكتب\nفي\t-\n"),
        ("gold.csv", "\ufeffnote;Root;Word\r\nx;كتب;مكتبة\r\n;;\r\n;–;في\r\n"),
        ("gold.csv", "الكلمة,الجذر\nمكتبة,كتب\nفي,-\n"),
        ("gold.csv", "مكتبة,كتب\nفي,-\n"),
        ("gold.txt", "مكتبة\tكتب\n\nفي\t-\n"),
        ("gold.txt", "word root\nمكتبة كتب\nفي -\n"),
        ("gold.jsonl", '{"word": "مكتبة", "root": "كتب"}\n{"word": "في", "root": "-"}\n'),
    ],
)
def test_files_as_people_save_them(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert read_gold(tmp_path / name) == TWO_WORDS


def test_a_workbook_with_counts_and_several_roots(tmp_path):
    row = {"word": "العام", "root": "عمم; عوم", "count": 40}
    write_table(tmp_path / "gold.xlsx", list(row), [row])
    assert read_gold(tmp_path / "gold.xlsx") == [GoldWord("العام", ("عمم", "عوم"), 40)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("word,root\n", "holds no words"),
        ("word,stem\nكاتب,كاتب\n", "no column with a usual name for the root"),
        ("word,root\nكاتب,\n", "or - if the word has none"),
        ("word,root\nكاتب,ktb\n", "in Arabic letters"),
        ("word,root\n,كتب\n", "without a word"),
        ("word,root,count\nكاتب,كتب,many\n", "the count 'many'"),
    ],
)
def test_a_bad_file_is_told_why(tmp_path, text, cause):
    (tmp_path / "gold.csv").write_bytes(text.encode())
    with pytest.raises(InputError, match=cause):
        read_gold(tmp_path / "gold.csv")


def test_mappings_and_pairs():
    assert gold_words({"مكتبة": "كتب", "في": None}) == TWO_WORDS
    assert gold_words([("مكتبة", "كتب"), TWO_WORDS[1]]) == TWO_WORDS
    with pytest.raises(InputError, match="a word and its root"):
        gold_words(["مكتبة"])


def test_the_list_has_a_limit(monkeypatch):
    monkeypatch.setattr(gold, "MAX_WORDS", 1)
    with pytest.raises(LimitError):
        gold_words(TWO_WORDS)


@pytest.mark.parametrize(
    ("written", "key"),
    [("سَأَلَ", "سءل"), ("اكل", "ءكل"), ("مدّ", "مدد"), ("رمى", "رمي"), ("ك ت ب", "كتب")],
)
def test_the_spellings_of_a_root_are_one(written, key):
    assert root_key(written) == key
