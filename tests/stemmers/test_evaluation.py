import pytest

from jidhr.errors import InputError
from jidhr.stemmers import ROOT_METHODS
from jidhr.stemmers.evaluation import Mistake, evaluate_roots, find_verbs
from jidhr.stemmers.gold import GoldWord

VERBS = {"طائرات": "طار", "اقتصاد": "اقتصد", "معالجة": "عالج", "كاتب": "كتب"}


def test_scores_by_word_and_by_count():
    gold = [
        GoldWord("سؤال", ("سأل",), 14),
        GoldWord("العام", ("عمم", "عوم")),
        GoldWord("في", ()),
        GoldWord("لندن", ()),
        GoldWord("قال", ("قول",), 3),
    ]
    evaluation = evaluate_roots(gold, [{"سؤال": "سءل", "العام": "عوم", "لندن": "لدن"}.get])
    [score] = evaluation.scores
    assert (evaluation.words, evaluation.tokens, evaluation.warnings) == (5, 20, [])
    assert evaluation.accuracy_columns() == {"accuracy": [0.6], "by count": [0.8]}
    assert score.unanswered == 0.4
    assert score.mistakes == [
        Mistake("قال", ("قول",), None, 3, False),
        Mistake("لندن", (), "لدن", 1, False),
    ]


def test_every_root_extractor_is_compared_unless_some_are_named():
    scores = evaluate_roots({"يذهبون": "ذهب"}).scores
    assert [(score.method, score.accuracy) for score in scores] == [(x, 1) for x in ROOT_METHODS]


def test_a_list_of_verbs_is_noticed():
    evaluation = evaluate_roots(VERBS, ["root", "bigram"], roots="gold")
    assert evaluation.verbs == {"طار": "طير", "اقتصد": "قصد", "عالج": "علج"}
    assert "3 of the 4" in evaluation.warnings[0]
    assert evaluation.accuracy_columns() == {"accuracy": [0.25, 1], "with true roots": [1, 1]}


def test_true_roots_are_not_taken_for_verbs():
    assert find_verbs(["كتب", "قول", "دحرج", "زلزل", "سأل", "اكل", "مد", "رمى", "مندل"]) == {}


def test_verbs_of_every_form_are_found():
    verbs = {"دعا": "دعو", "أكرم": "كرم", "تقدم": "قدم", "انكسر": "كسر", "استعمل": "عمل"}
    assert find_verbs(list(verbs)) == verbs


def test_the_golds_roots_may_be_written_in_any_usual_way():
    gold = {"ممدود": "مدّ", "مكتب": "ك ت ب", "في": None}
    assert evaluate_roots(gold, ["origin"], roots="gold").scores[0].accuracy == 1


@pytest.mark.parametrize("setting", [{"roots": ["كتب"]}, {"k": 5}])
def test_a_setting_that_no_method_takes_is_refused(setting):
    with pytest.raises(InputError, match="only for"):
        evaluate_roots(VERBS, ["root", "weights"], **setting)
