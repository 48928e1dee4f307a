"""The words that a command is given, as arguments or on standard input."""

import sys
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

import typer

WordArguments = Annotated[
    list[str] | None,
    typer.Argument(metavar="[WORD...]", help="Arabic words. Without any, standard input."),
]
_BLOCK_LINES = 20_000


def word_blocks(arguments: list[str] | None, encoding: str | None) -> Iterator[list[str]]:
    """Yield the words in blocks, none of them empty. Someone who is typing gets a block a line."""
    lines: Iterator[str]
    size = _BLOCK_LINES
    if arguments:
        lines = iter(arguments)
    elif sys.stdin.isatty():
        lines, size = iter(sys.stdin), 1
    else:
        from jidhr.formats import read_lines

        lines = read_lines("-", encoding=encoding)
    while block := list(islice(lines, size)):
        if words := " ".join(block).split():
            yield words
