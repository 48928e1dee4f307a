"""Repeats Bahassine, Madani and Kissi's experiment: python classification_paper.py DATA [IMAGES]

It prints weighted F for each stemmer and number of features, and saves three plots in IMAGES.
"""

import sys
from io import BytesIO
from pathlib import Path

from classification_data import corpus_path, print_header, print_row
from PIL import Image

from jidhr import read
from jidhr.classification import evaluate_classifier
from jidhr.reports.classifier import sweep_plots

STEMMERS = ("origin", "khoja", "none", "blend")
SELECTS = (50, 150, 300, 500, 700, 900, 1900)


def main(data: Path, images: str | None = None) -> None:
    training, test = (read(corpus_path(data, "ant_cnn_bbc", part)) for part in ("train", "test"))
    found = evaluate_classifier(
        training, test=test, stemmers=STEMMERS, selects=SELECTS, learner="c45"
    )
    print_header(["weighted F at k =", *SELECTS, "distinct terms"])
    for stemmer in STEMMERS:
        runs = [run for run in found.runs if run.stemmer == stemmer]
        scores = (f"{100 * run.metrics.weighted.f:.1f}" for run in runs)
        print_row(f"`{stemmer}`", *scores, f"{runs[0].terms:,}")
    if images:
        for name, plot in zip(("recall", "precision", "f"), sweep_plots(found), strict=True):
            small = Image.open(BytesIO(plot.png)).quantize(64, Image.Quantize.FASTOCTREE)
            small.save(Path(images, f"classification_{name}.png"), optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
