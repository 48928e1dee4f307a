"""The report of an evaluation of root extractors."""

from jidhr.reports.pages import render_page
from jidhr.reports.plots import Plot, bar_plot
from jidhr.stemmers.evaluation import RootEvaluation

MISTAKES_SHOWN = 50


def accuracy_plot(evaluation: RootEvaluation) -> Plot:
    """Return a bar chart of each method's accuracy."""
    columns = evaluation.accuracy_columns()
    series = {name: [100 * share for share in shares] for name, shares in columns.items()}
    methods = [score.method for score in evaluation.scores]
    return bar_plot("Accuracy", methods, series, x_label="right, %")


def speed_plot(evaluation: RootEvaluation) -> Plot:
    """Return a bar chart of each method's speed."""
    methods = [score.method for score in evaluation.scores]
    speeds = [score.words_per_second / 1000 for score in evaluation.scores]
    return bar_plot("Speed", methods, {"speed": speeds}, x_label="thousand words a second")


def roots_page(evaluation: RootEvaluation) -> str:
    """Return a self-contained HTML page with the scores, their plots and the commonest mistakes."""
    return render_page(
        "roots.html",
        title="Root extractors compared",
        evaluation=evaluation,
        plots=[accuracy_plot(evaluation), speed_plot(evaluation)],
        shown=MISTAKES_SHOWN,
    )
