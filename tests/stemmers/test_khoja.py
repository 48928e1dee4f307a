import pytest

from jidhr import Stemmer
from jidhr.stemmers.evaluation import evaluate_roots
from jidhr.stemmers.gold import read_gold


def test_it_strips_the_article_before_it_checks():
    assert Stemmer("khoja").stem("والدان") == "دون"


def test_a_stop_word_gets_no_root():
    assert Stemmer("khoja").reduce_words(["فِي", "كاتب", "على"]) == [None, "كتب", None]


@pytest.mark.parametrize(
    ("word", "root"),
    [
        ("يتعلمون", "علم"),
        ("كاتب", "كتب"),
        ("اقتصاد", "قصد"),
        ("طائرات", "طور"),  # wrong, as in the original: it tries و before ي
        ("ناسج", "نسج"),
        ("نوازل", "نزل"),
        ("حواسيب", None),
    ],
)
def test_its_answers_in_gadri_and_moussaouis_table_5(word, root):
    assert Stemmer("khoja").reduce_words([word]) == [root]


@pytest.mark.parametrize(
    ("word", "root"),
    [
        ("قال", "قول"),
        ("البائع", "بيع"),
        ("دعا", "دعو"),
        ("رمى", "رمي"),
        ("يصل", "وصل"),
        ("مدت", "مدد"),
        ("مسؤول", "سءل"),
        ("اكل", "ءكل"),
    ],
)
def test_it_repairs_weak_doubled_and_hamzated_radicals(word, root):
    roots = ["قول", "بيع", "دعو", "رمي", "وصل", "مدد", "سءل", "ءكل"]
    assert Stemmer("khoja", roots=roots).stem(word) == root


@pytest.mark.parametrize(("name", "original"), [("news", 0.756), ("kabi", 0.789)])
def test_it_is_no_weaker_a_baseline_than_the_original(data_folder, name, original):
    [score] = evaluate_roots(read_gold(data_folder / "roots" / f"{name}.tsv"), ["khoja"]).scores
    assert score.token_accuracy > original - 0.03
