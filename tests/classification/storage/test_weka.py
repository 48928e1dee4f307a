"""Our ARFF files and our C4.5, checked against Weka itself."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from jidhr import Classifier, Document, Vectorizer, read
from jidhr.classification import export_arff

JAR = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))


@pytest.fixture(scope="module")
def weka():
    if not (JAR.is_file() and shutil.which("java")):
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("Weka is absent: install Debian's weka, or set WEKA_JAR")

    def run(*arguments):
        options = ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-cp", JAR]
        done = subprocess.run(["java", *options, *arguments], capture_output=True, check=True)
        assert b"Exception" not in done.stderr, done.stderr
        return done.stdout.decode()

    return run


def compare_with_j48(weka, folder, training, test, stemmer, select):
    """Return J48's accuracy and leaves, and ours, on the same features."""
    paths = folder / "train.arff", folder / "test.arff"
    export_arff(
        training, paths[0], Vectorizer(stemmer, select=select), test=test, test_path=paths[1]
    )
    output = weka("weka.classifiers.trees.J48", "-t", paths[0], "-T", paths[1])
    accuracy = float(re.findall(r"Correctly Classified Instances\s+\d+\s+([\d.]+)", output)[-1])
    leaves = int(re.search(r"Number of Leaves\s*:\s*(\d+)", output)[1])
    ours = Classifier(stemmer, select=select, learner="c45").fit_documents(training)
    score = ours.score([d.text for d in test], [d.label for d in test])
    return (accuracy, leaves), (100 * score, len(ours.rules()))


def test_weka_reads_arabic_terms_and_awkward_labels(weka, tmp_path):
    labels = ["علوم وتقنية", "it's 50%, {a}\\b", "two\nlines"]
    documents = list(map(Document, ["الكتاب class don't", "القلم", "في"], labels))
    export_arff(documents, tmp_path / "a.arff", Vectorizer("none"))
    output = weka("weka.filters.unsupervised.instance.SparseToNonSparse", "-i", tmp_path / "a.arff")
    assert "@attribute الكتاب numeric" in output and "@attribute class numeric" in output
    assert output.strip().splitlines()[-3:] == [
        "0.57735,0.57735,0.57735,0,'علوم وتقنية'",
        r"0,0,0,1,'it\'s 50\%, {a}\\b'",
        r"0,0,0,0,'two\nlines'",
    ]


@pytest.mark.parametrize("noise", [0, 0.3])
def test_c45_matches_j48_on_the_sample(weka, tmp_path, articles, noise):
    chance = np.random.RandomState(0)  # Wrong labels give the pruning work to do.
    labels = [articles[1][chance.randint(160)] if chance.rand() < noise else x for x in articles[1]]
    training, test = list(map(Document, articles[0], labels)), list(map(Document, *articles[2:]))
    theirs, ours = compare_with_j48(weka, tmp_path, training, test, "light10", 150)
    assert ours[0] == pytest.approx(theirs[0], abs=2)
    assert ours[1] == pytest.approx(theirs[1], abs=1)


def test_c45_matches_j48_on_news(weka, tmp_path, data_folder):
    training, test = (
        list(read(data_folder / f"classify/ant_cnn_bbc.{part}.jsonl.gz"))[:1500]
        for part in ("train", "test")
    )
    theirs, ours = compare_with_j48(weka, tmp_path, training, test, "origin", 150)
    assert ours[0] == pytest.approx(theirs[0], abs=2)
    assert ours[1] == pytest.approx(theirs[1], rel=0.05)
