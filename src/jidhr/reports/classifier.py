"""The report of a classifier's evaluation."""

from collections import defaultdict

from jidhr.classification.evaluation.sweep import Evaluation, Run
from jidhr.classification.targets import Label
from jidhr.reports.pages import render_page
from jidhr.reports.plots import Plot, bar_plot, line_plot

_MEASURES = {"recall": "Recall", "precision": "Precision", "f": "F"}
_MOST_DRAWN_LABELS = 40
_COMMONEST_CONFUSIONS = 30


def classifier_report(evaluation: Evaluation) -> str:
    """Return one HTML page on a sweep, with the details of its best run."""
    best = evaluation.best
    return render_page(
        "classifier.html",
        title="Classifier evaluation",
        evaluation=evaluation,
        best=best,
        sweep_plots=sweep_plots(evaluation),
        plots=[_label_plot(best), _calibration_plot(best)],
        has_matrix=0 < len(best.metrics.confusion) <= _MOST_DRAWN_LABELS,
        confusions=_confusions(best),
    )


def sweep_plots(evaluation: Evaluation) -> list[Plot]:
    """Plot weighted recall, precision and F against the number of features, if that varies."""
    runs = evaluation.runs
    if len({run.select for run in runs} - {None}) < 2:
        return []
    plots = []
    for measure, name in _MEASURES.items():
        lines: dict[str, dict[float, float]] = defaultdict(dict)
        for run in runs:
            if run.select is not None:
                lines[run.stemmer][run.select] = 100 * getattr(run.metrics.weighted, measure)
        ordered = {stemmer: dict(sorted(points.items())) for stemmer, points in lines.items()}
        title = f"{name}, weighted by class size"
        plots.append(line_plot(title, ordered, x_label="features kept by χ²", y_label="%"))
    return plots


def _label_plot(run: Run) -> Plot:
    worst_first = sorted(run.metrics.labels.items(), key=lambda item: item[1].f)
    drawn = dict(worst_first[:_MOST_DRAWN_LABELS])
    series = {
        name: [100 * getattr(scores, measure) for scores in drawn.values()]
        for measure, name in _MEASURES.items()
    }
    return bar_plot("Classes, weakest first", list(map(str, drawn)), series, x_label="%")


def _calibration_plot(run: Run) -> Plot:
    measured = {100 * band.probability: 100 * band.accuracy for band in run.metrics.bands}
    lines = {"measured": measured, "ideal": {0.0: 0.0, 100.0: 100.0}}
    return line_plot("Calibration", lines, x_label="probability given, %", y_label="right, %")


def _confusions(run: Run) -> list[tuple[int, Label, Label]]:
    """Return the commonest mistakes: how many, the true label and the one given."""
    labels = [] if run.metrics.is_multilabel else list(run.metrics.labels)
    found = [
        (count, truth, guess)
        for truth, row in zip(labels, run.metrics.confusion, strict=True)
        for guess, count in zip(labels, row, strict=True)
        if count and guess != truth
    ]
    return sorted(found, key=lambda confusion: -confusion[0])[:_COMMONEST_CONFUSIONS]
