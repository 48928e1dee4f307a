"""Plots as PNG images. matplotlib joins and orders Arabic letters itself, so text goes in as is."""

import base64
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any

from jidhr.errors import import_extra

# Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_MARKERS = "osD^vPX*"
_LONGEST_NAME = 32


@dataclass(frozen=True)
class Plot:
    """A picture and what it shows."""

    title: str
    png: bytes

    @property
    def url(self) -> str:
        """The picture as a URL that holds its own data."""
        return "data:image/png;base64," + base64.b64encode(self.png).decode()


def require_plots() -> None:
    """Say how to install matplotlib if it is absent. Call this before long work."""
    import_extra("matplotlib", extra="plots")


def line_plot(
    title: str, lines: Mapping[str, Mapping[float, float]], *, x_label: str, y_label: str
) -> Plot:
    """Draw a line for each name, through its points {x: y}."""
    axes = _axes(height=3.6)
    styles = zip(lines.values(), cycle(_COLORS), cycle(_MARKERS), strict=False)
    drawn = [
        axes.plot(list(points), list(points.values()), color=color, marker=marker, markersize=4)[0]
        for points, color, marker in styles
    ]
    axes.set(xlabel=_literal(x_label), ylabel=_literal(y_label))
    axes.grid(color="#e4e4e4")
    return _finish(title, axes, dict(zip(lines, drawn, strict=True)))


def bar_plot(
    title: str, names: Sequence[str], series: Mapping[str, Sequence[float]], *, x_label: str
) -> Plot:
    """Draw a group of horizontal bars for each name, with a bar from each series."""
    axes = _axes(height=1.4 + len(names) * (0.14 + 0.12 * len(series)))
    thickness = 0.8 / len(series)
    drawn = {}
    for number, (name, values) in enumerate(series.items()):
        places = [row - 0.4 + thickness * (number + 0.5) for row in range(len(names))]
        drawn[name] = axes.barh(places, values, thickness, color=_COLORS[number % len(_COLORS)])
    axes.set_yticks(range(len(names)), [_name(name) for name in names])
    axes.set(xlabel=_literal(x_label), ylim=(len(names) - 0.5, -0.5), axisbelow=True)
    axes.grid(axis="x", color="#e4e4e4")
    return _finish(title, axes, drawn)


def _literal(text: str) -> str:
    """Keep a user's dollar signs from starting a formula, and surrogates from the font."""
    return text.encode(errors="replace").decode().replace("$", r"\$")


def _name(name: str) -> str:
    return _literal(name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…")


def _axes(height: float) -> Any:
    figures = import_extra("matplotlib.figure", extra="plots")
    axes = figures.Figure(figsize=(6, height), layout="constrained").subplots()
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _finish(title: str, axes: Any, drawn: Mapping[str, Any]) -> Plot:
    axes.set_title(_literal(title), loc="left", fontsize=11)
    if len(drawn) > 1:
        names = [_name(name) for name in drawn]
        place = {"loc": "outside lower center", "ncols": min(len(drawn), 4), "frameon": False}
        axes.figure.legend(list(drawn.values()), names, **place)
    picture = io.BytesIO()
    axes.figure.savefig(picture, format="png", dpi=120, metadata={"Software": None})
    return Plot(title, picture.getvalue())
