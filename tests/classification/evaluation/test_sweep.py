import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from jidhr import Document, read, sample
from jidhr.classification import evaluate_classifier
from jidhr.classification.evaluation.metrics import measure
from jidhr.classification.learners.folds import deal, hold_out
from jidhr.errors import InputError


def as_written(word):
    return word


def test_metrics_are_those_of_scikit_learn():
    chance = np.random.RandomState(0)
    truths, guesses = chance.randint(0, 4, 200), chance.randint(1, 5, 200)
    matrices = (np.eye(6, dtype=bool)[each] for each in (truths, guesses))
    metrics = measure(list("abcdef"), *matrices, np.full((200, 6), 0.9), is_multilabel=False)
    assert list(metrics.labels) == list("abcde")
    assert metrics.confusion == confusion_matrix(truths, guesses).tolist()
    assert metrics.calibration_error == pytest.approx(0.9 - metrics.accuracy)
    for average in ("macro", "weighted", "micro"):
        ours = getattr(metrics, average)
        theirs = precision_recall_fscore_support(truths, guesses, average=average, zero_division=0)
        assert (ours.precision, ours.recall, ours.f) == pytest.approx(theirs[:3])


def test_folds_and_splits_share_out_every_label():
    targets, keys = np.repeat([0, 1], [90, 9]), np.arange(99)
    assert np.bincount(deal(targets, keys, 3, seed=1)[90:]).tolist() == [3, 3, 3]
    assert np.bincount(targets[hold_out(targets, keys, 1 / 3, seed=1)]).tolist() == [30, 3]


def test_a_sweep_scores_as_separate_classifiers_do(articles, paper):
    evaluation = evaluate_classifier(
        map(Document, *articles[:2]),
        test=map(Document, *articles[2:]),
        stemmers=["none", "origin"],
        selects=[20, 200],
        learner="c45",
    )
    runs = evaluation.runs
    assert [(run.stemmer, run.select) for run in runs] == [
        ("none", 20),
        ("none", 200),
        ("origin", 20),
        ("origin", 200),
    ]
    assert runs[3].metrics.accuracy == paper.score(*articles[2:])
    assert runs[0].terms > runs[2].terms
    shares = [mistake.probability for mistake in runs[0].mistakes]
    assert shares == sorted(shares, reverse=True) and shares


def test_a_sweep_stems_each_training_word_once(articles):
    seen = []
    evaluate_classifier(
        map(Document, *articles[:2]),
        test=[Document("مباراة", "رياضة")],
        stemmers=[seen.append],
        selects=[10, 20, 30],
    )
    assert len(seen) <= len(set(seen)) + 3  # The test word is stemmed for each run.


@pytest.mark.parametrize("method", [{"folds": 3}, {"split": 0.4}])
def test_duplicates_and_selection_leak_nothing(method):
    """Labels are random, so only a leak could beat chance."""
    texts = [document.text for document in sample.documents()]
    labels = np.random.RandomState(0).choice(["a", "b"], len(texts)).tolist()
    copies = [f"{text.replace('أ', 'ا')} !! http://a.example" for text in texts]
    documents = map(Document, texts + copies, labels * 2)
    evaluation = evaluate_classifier(
        documents, stemmers=[as_written], selects=[300, None], **method
    )
    assert evaluation.best.metrics.accuracy < 0.62
    assert evaluation.warnings == []


def test_the_seed_repeats_a_run():
    first, again, other = (
        evaluate_classifier(sample.documents(), stemmers=[as_written], selects=[30], seed=seed).runs
        for seed in (1, 1, 2)
    )
    assert first == again != other


def test_warnings(articles):
    test = [Document(articles[0][0], "new"), Document("", "new")]
    found = evaluate_classifier(map(Document, *articles[:2]), test=test, stemmers=[as_written])
    assert found.counts.without_text == 1
    assert found.warnings == [
        "Test texts that are also training texts: 1.",
        "These labels were tested with no text to learn them from: new.",
    ]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"folds": 3, "split": 0.5}, "only one"),
        ({"folds": 1}, "at least 2"),
        ({"folds": 1000}, "too few"),
        ({"split": 30}, "between 0 and 1"),
        ({"split": 0.001}, "too few"),
        ({"test": []}, "too few"),
        ({"seed": -1}, "seed"),
        ({"stemmers": "root"}, "list of stemmers"),
    ],
)
def test_mistakes_are_named(settings, message):
    with pytest.raises(InputError, match=message):
        evaluate_classifier(sample.documents(), **settings)


@pytest.mark.parametrize(
    ("corpus", "macro_f", "micro_f"),
    [
        ("ant_cnn_bbc", 0.868, 0.892),
        ("sanad_khaleej", 0.980, 0.980),
        ("arsarcasm_sentiment", 0.695, 0.715),
        ("banking_intents", 0.893, 0.893),
        ("hotel_aspects", 0.345, 0.595),
    ],
)
def test_accuracy_floors(data_folder, corpus, macro_f, micro_f):
    training, test = (
        read(data_folder / f"classify/{corpus}.{part}.jsonl.gz") for part in ("train", "test")
    )
    metrics = evaluate_classifier(training, test=test).best.metrics
    assert metrics.macro.f >= macro_f
    assert metrics.micro.f >= micro_f
    assert metrics.calibration_error < 0.05


def test_predicted_shares_follow_skewed_classes(data_folder):
    tweets = list(read(data_folder / "classify/arsarcasm_sentiment.train.jsonl.gz"))
    sizes = {"neutral": 3000, "negative": 550, "positive": 100}
    drawn = [[d for d in tweets if d.label == label][:size] for label, size in sizes.items()]
    confusion = np.array(evaluate_classifier(sum(drawn, [])).best.metrics.confusion)  # noqa: RUF017
    assert np.abs(confusion.sum(axis=0) - confusion.sum(axis=1)).max() < 0.05 * confusion.sum()
