"""Our C4.5 beside Weka's J48, on the same features: python classification_j48.py DATA [WEKA_JAR]

The times are for growing and pruning the tree alone, and J48's is the one that Weka reports.
"""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from classification_data import corpus_path, load, print_header, print_row

from jidhr import Classifier, Vectorizer, read
from jidhr.classification import export_arff
from jidhr.classification.targets import number_labels
from jidhr.classification.training import TrainingSet
from jidhr.features.recipe import Recipe

CORPUS, STEMMER = "ant_cnn_bbc", "origin"


def j48(data: Path, jar: str, select: int) -> list[str]:
    training, test = (read(corpus_path(data, CORPUS, part)) for part in ("train", "test"))
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "train.arff"), Path(folder, "test.arff")
        export_arff(
            training, paths[0], Vectorizer(STEMMER, select=select), test=test, test_path=paths[1]
        )
        java = ["java", "-Dfile.encoding=UTF-8", "-cp", jar, "weka.classifiers.trees.J48"]
        output = subprocess.check_output([*java, "-t", paths[0], "-T", paths[1]]).decode()
    figures = ("Correctly Classified Instances +[0-9]+", "Number of Leaves", "to build model")
    accuracy, leaves, seconds = (
        re.findall(rf"{name}[\s:]+([\d.]+)", output)[-1] for name in figures
    )
    return [f"{float(accuracy):.1f}", leaves, seconds]


def main(data: Path, jar: str = "/usr/share/java/weka.jar") -> None:
    texts, labels = load(data, CORPUS, "train")
    recipe = Recipe(STEMMER, stop_words=True)
    training = TrainingSet(recipe, recipe.counter.count(texts), number_labels(labels))
    print_header(["features", "accuracy", "leaves", "seconds", "J48 accuracy", "leaves", "seconds"])
    for select in (50, 150, 300):
        ours = Classifier(STEMMER, select=select, learner="c45").fit(texts, labels)
        start = time.perf_counter()
        training.scorer(select, "c45")
        seconds = f"{time.perf_counter() - start:.2f}"
        accuracy = f"{100 * ours.score(*load(data, CORPUS, 'test')):.1f}"
        print_row(select, accuracy, len(ours.rules()), seconds, *j48(data, jar, select))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
