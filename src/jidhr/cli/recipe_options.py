"""The options that `train`, `export`, `suspects` and `evaluate classifier` share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from jidhr.cli.options import chosen_roots, chosen_stop_words
from jidhr.errors import InputError

if TYPE_CHECKING:
    from jidhr.features.recipe import StemmerSetting

STEMMERS = (
    "blend (the default's features), or plain TF-IDF of stem, lemma, root, none, "
    "light10, khoja, origin, bigram, dice or weights."
)

Features = Annotated[str, typer.Option("--stemmer", metavar="NAME", help=STEMMERS)]
Select = Annotated[
    int | None, typer.Option(min=1, metavar="K", help="Keep the K best features by χ².")
]
Learner = Annotated[str, typer.Option(metavar="NAME", help="svm, or c45 for a decision tree.")]
Separator = Annotated[
    str | None,
    typer.Option(metavar="MARK", help="What stands between a cell's labels. '' reads it as one."),
]
NoTitle = Annotated[bool, typer.Option("--no-title", help="Leave out a title column.")]
Test = Annotated[
    list[str] | None,
    typer.Option(metavar="DATA", help="Test documents. Nothing is fitted on them."),
]


def labelled_reading(label: str | None, no_title: bool, reading: dict[str, Any]) -> dict[str, Any]:
    """Return the options with which to read labelled documents."""
    return reading | {"label": label or True, "title": False if no_title else None}


def stop_word_setting(path: Path | None, keep: bool) -> bool | list[str] | None:
    """Return the stop words that were asked for, or None to leave the choice to the recipe."""
    return chosen_stop_words(path, keep) if path or keep else None


def chosen_stemmers(names: list[str], roots: Path | None) -> "list[StemmerSetting]":
    """Return the stemmers of these names, giving --roots to those that take a list."""
    from jidhr.stemmers import Stemmer
    from jidhr.stemmers.methods import LIST_METHODS

    if roots is None:
        return list(names)
    if set(names).isdisjoint(LIST_METHODS):
        raise InputError(f"--roots needs one of the stemmers {', '.join(LIST_METHODS)}.")
    listed = chosen_roots(roots)
    return [Stemmer(name, roots=listed) if name in LIST_METHODS else name for name in names]
