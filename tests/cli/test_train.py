"""The commands train, export and evaluate classifier."""

import json

import pytest

from jidhr import sample
from jidhr.classification import Model

ROWS = """النص;التصنيف
فاز الفريق;007
سجل الفريق;007
;007
نص بلا تصنيف;
سعر النفط;NA
برميل النفط;NA
"""


@pytest.fixture
def data(tmp_path):
    (tmp_path / "rows.csv").write_text(ROWS, encoding="cp1256")
    return tmp_path / "rows.csv"


def test_train_counts_skipped_rows_aloud(run_jidhr, data, tmp_path):
    done = run_jidhr("train", data, "-o", tmp_path / "model", "--json")
    assert "1 without a label, 1 without text" in done.stderr
    first = json.loads(done.stdout.splitlines()[0])
    assert (first["label"], first["top_words"][0]) == ("007", "الفريق")
    assert Model.load(tmp_path / "model").classify(["النفط"])[0].label == "NA"


def test_train_prints_rules(run_jidhr, data, tmp_path):
    recipe = ["--stemmer", "origin", "--select", 2, "--learner", "c45", "--rules"]
    done = run_jidhr("train", data, "-o", tmp_path / "model", *recipe)
    assert done.stdout.splitlines()[0] == "if فرق > 0 then 007 (2/0)"


@pytest.mark.parametrize("command", ["train", "export"])
def test_the_input_is_never_replaced(run_jidhr, data, command):
    done = run_jidhr(command, data, "-o", data)
    assert done.returncode == 1 and "also an input" in done.stderr
    assert data.read_text(encoding="cp1256") == ROWS


def test_export_gives_test_rows_the_training_attributes(run_jidhr, data, tmp_path):
    (tmp_path / "test.csv").write_text("text,label\nالنفط والغاز,new\n", encoding="utf-8")
    paths = tmp_path / "a.arff", tmp_path / "b.arff"
    test = ["--test", tmp_path / "test.csv", "--test-output", paths[1]]
    run_jidhr("export", data, "-o", paths[0], "--stemmer", "none", "--select", 2, *test)
    training, test = (path.read_text(encoding="utf-8").split("@data\n") for path in paths)
    assert training[0] == test[0] and "{'007','NA','new'}" in test[0]
    assert test[1] == "{1 1,2 'new'}\n"


def test_evaluate_prints_each_class_and_writes_a_report(run_jidhr, tmp_path):
    done = run_jidhr("evaluate", "classifier", sample.PATH, "--report", tmp_path / "report.html")
    assert "13  رياضة" in done.stdout and "78  weighted average" in done.stdout
    assert "Confusion matrix" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_evaluate_sweeps(run_jidhr):
    sweep = ["--stemmer", "none,light10", "--select", "50", "--select", "all", "--folds", 2]
    done = run_jidhr("evaluate", "classifier", sample.PATH, *sweep, "--json")
    runs = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(run["stemmer"], run["select"]) for run in runs] == [
        ("none", 50),
        ("none", None),
        ("light10", 50),
        ("light10", None),
    ]
    assert runs[0]["metrics"]["macro"]["texts"] == 240


SEVERAL = "text,label\n" + 3 * (
    "فاز الفريق بالمباراة,رياضة\nارتفعت أسعار النفط,اقتصاد\nافتتحت الوزارة مستشفى,صحة\n"
    'اشترى النادي لاعبا بسعر مرتفع,"رياضة, اقتصاد"\n'
)


def test_several_labels_in_a_cell_from_training_to_the_report(run_jidhr, tmp_path):
    data, model = tmp_path / "rows.csv", tmp_path / "model"
    data.write_text(SEVERAL, encoding="utf-8")
    done = run_jidhr("train", data, "-o", model)
    assert "read as several labels" in done.stderr and "--separator" in done.stderr
    assert Model.load(model).labels == ["اقتصاد", "رياضة", "صحة"]
    done = run_jidhr("classify", model, "--json", stdin="اشترى النادي لاعبا بسعر مرتفع\nqwzx\n")
    both, unknown = map(json.loads, done.stdout.splitlines())
    assert set(both["predicted"].split(",")) == {"رياضة", "اقتصاد"}
    assert all(0.3 < float(share) < 1 for share in both["probability"].split(","))
    assert unknown["predicted"] is None and "1 with no known word" in done.stderr
    done = run_jidhr(
        "evaluate", "classifier", data, "--test", data, "--report", tmp_path / "a.html"
    )
    assert "micro average" in done.stdout
    assert "Micro F" in (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "one class a row" in run_jidhr("export", data, "-o", tmp_path / "a.arff").stderr


@pytest.mark.parametrize(("options", "label"), [([], "b"), (["--no-title"], "a")])
def test_classify_reads_titles_if_train_did(run_jidhr, tmp_path, options, label):
    rows = "title,text,label\n" + 3 * "مباراة,خبر,a\n" + 2 * "نفط,خبر,b\n"
    run_jidhr("train", "-", "-o", tmp_path / "model", *options, stdin=rows)
    done = run_jidhr("classify", tmp_path / "model", "--json", stdin="title,text\nنفط,خبر\n")
    assert json.loads(done.stdout)["predicted"] == label
