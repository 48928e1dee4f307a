import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

from jidhr import Classifier, Document
from jidhr.classification import evaluate_classifier, suspects
from jidhr.errors import InputError
from jidhr.records import LabelList

PHRASES = {
    "سعر": ["السعر مرتفع", "الأسعار معقولة", "التكلفة باهظة"],
    "خدمة": ["الموظفون متعاونون", "الخدمة بطيئة", "الاستقبال لطيف"],
    "موقع": ["قريب من البحر", "الموقع بعيد", "بجوار المطار"],
}
OTHER = "زرناه أمس مع العائلة في الصيف لمدة يومين".split()


def answers(count, seed):
    chance = np.random.RandomState(seed)
    labels = [[name for name in PHRASES if chance.rand() < 0.4] for _ in range(count)]
    parts = [
        [*chance.choice(OTHER, 2), *(chance.choice(PHRASES[n]) for n in own)] for own in labels
    ]
    return ["، ".join(chance.permutation(part)) for part in parts], labels


@pytest.fixture(scope="module")
def classifier():
    return Classifier().fit(*answers(200, 0))


def test_each_text_gets_a_list(classifier):
    found = classifier.predict(["السعر مرتفع والخدمة بطيئة", "الموقع بعيد", "زرناه أمس", ""])
    assert [sorted(labels) for labels in found[:3]] == [["خدمة", "سعر"], ["موقع"], []]
    assert classifier.predict([]) == []
    assert classifier.score(*answers(100, 1)) > 0.95


def test_probabilities_are_each_labels_own(classifier):
    (both,) = classifier.classify(["السعر مرتفع، الخدمة بطيئة"])
    assert both.labels == [label for label, _ in both.top] and both.label == both.labels[0]
    assert len(both.top) == 2 and all(probability > 0.8 for _, probability in both.top)
    assert classifier.classify(["السعر مرتفع"], min_probability=1)[0].labels == []


def test_each_label_has_its_own_explanation(classifier):
    text = "السعر مرتفع، الموقع بعيد"
    assert classifier.explain(text, label="سعر")[0].text in ("السعر", "مرتفع")
    assert classifier.explain(text, label="موقع")[0].text in ("الموقع", "بعيد")
    with pytest.raises(InputError, match="no label"):
        classifier.explain(text, label="طعام")


def test_a_saved_model_gives_the_same_lists(classifier, tmp_path):
    classifier.save(tmp_path / "model")
    texts = answers(50, 1)[0]
    assert Classifier.load(tmp_path / "model").predict(texts) == classifier.predict(texts)


def test_a_matrix_of_labels_works_with_scikit_learns_tools():
    texts, labels = answers(120, 0)
    matrix = MultiLabelBinarizer().fit_transform(labels)
    assert cross_val_score(Classifier(), texts, matrix, cv=2, scoring="f1_micro").min() > 0.9


@pytest.mark.parametrize("learner", ["svm", LogisticRegression(C=10), LinearSVC()])
def test_other_recipes(learner):
    classifier = Classifier("stem", select=25, learner=learner).fit(*answers(200, 0))
    assert classifier.score(*answers(100, 1)) > 0.9


def test_a_tree_is_refused():
    with pytest.raises(InputError, match="one label a text"):
        Classifier(learner="c45").fit(*answers(20, 0))


def test_evaluation_counts_as_scikit_learn_does():
    (texts, labels), (tests, truths) = answers(12, 0), answers(100, 1)
    training, test = (
        map(Document, a, map(LabelList, b)) for a, b in ((texts, labels), (tests, truths))
    )
    metrics = evaluate_classifier(training, test=test).best.metrics
    binarizer = MultiLabelBinarizer().fit(labels)
    matrices = (
        binarizer.transform(truths),
        binarizer.transform(Classifier().fit(texts, labels).predict(tests)),
    )
    assert metrics.is_multilabel and metrics.micro.f < 1
    for average in ("micro", "macro", "weighted"):
        assert getattr(metrics, average).f == pytest.approx(f1_score(*matrices, average=average))


def test_a_forgotten_label_is_suspected():
    texts, labels = answers(200, 0)
    index = next(i for i, own in enumerate(labels) if len(own) == 2)
    whole, labels[index] = labels[index], labels[index][:1]
    first = suspects(texts, labels)[0]
    assert (first.index, first.label, set(first.suggested)) == (index, whole[:1], set(whole))
