"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Any, TypeAlias

import typer

from jidhr.errors import InputError

_FORMATS = "CSV, TSV, Excel, JSON, JSON Lines, Parquet or text files, or folders of text files"
_READING = "Reading files"

Data = Annotated[
    list[str], typer.Argument(metavar="DATA", help=f"{_FORMATS}. - is standard input.")
]
OptionalData = Annotated[
    list[str] | None,
    typer.Argument(metavar="DATA", help=f"{_FORMATS}. Without any, standard input."),
]


def _reading(name: str, metavar: str | None, help: str) -> typer.models.OptionInfo:
    return typer.Option(name, metavar=metavar, help=help, rich_help_panel=_READING)  # type: ignore[no-any-return]


Text = Annotated[
    list[str] | None, _reading("--text", "COLUMN", "The text's column. Repeat it to join several.")
]
Label = Annotated[str | None, _reading("--label", "COLUMN", "The label's column.")]
Sheet = Annotated[
    str | None, _reading("--sheet", "NAME", "The workbook's sheet, or * for all with the data.")
]
Header = Annotated[
    int | None, _reading("--header", "ROW", "The header's row, or 0 for none: then use A, B, C.")
]
Encoding = Annotated[
    str | None,
    _reading("--encoding", "NAME", "The encoding, if not UTF-8, UTF-16 or Windows-1256."),
]
AllowGarbled = Annotated[
    bool, _reading("--allow-garbled", None, "Read the text even if it seems to be garbled.")
]

# A command's parameter `reading` stands for these options, and gets them as arguments for `read`.
Reading: TypeAlias = dict[str, Any]
READING_OPTIONS = {
    "text": (Text, None),
    "sheet": (Sheet, None),
    "header": (Header, None),
    "encoding": (Encoding, None),
    "allow_garbled": (AllowGarbled, False),
}

StemmerName = Annotated[
    str | None,
    typer.Option(
        "--stemmer",
        metavar="NAME",
        help="stem, lemma, root, none, light10, khoja, origin, bigram, dice or weights.",
    ),
]
Roots = Annotated[
    Path | None,
    typer.Option("--roots", metavar="FILE", help="Your list of roots, for a paper's stemmer."),
]
OwnWords = Annotated[
    Path | None,
    typer.Option(
        "--words", metavar="FILE", help="Your words, a line each: word and root, or word to keep."
    ),
]
StopWords = Annotated[
    Path | None,
    typer.Option("--stop-words", metavar="FILE", help="Drop these words, not the built-in ones."),
]
KeepStopWords = Annotated[bool, typer.Option("--keep-stop-words", help="Drop no stop words.")]

Output = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Write a .csv, .tsv, .xlsx, .json, .jsonl, .parquet or .txt file.",
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=1, metavar="N", help="Use N cores, not all of them."),
]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster. Needs -o."),
]


def chosen_stop_words(path: Path | None, keep: bool) -> bool | list[str]:
    """Return the `stop_words` that --stop-words and --keep-stop-words ask for."""
    from jidhr.formats import read_words

    if path and keep:
        raise InputError("Give either --stop-words or --keep-stop-words, not both.")
    return read_words(path) if path else not keep


def chosen_roots(path: Path | None) -> list[str] | None:
    """Return the `roots` that --roots asks for."""
    from jidhr.formats import read_words

    return read_words(path, kind="root") if path else None
