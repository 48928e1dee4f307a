"""The words that a command is given, as arguments or on standard input."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from typing import Annotated

import typer

WordArguments = Annotated[
    list[str] | None,
    typer.Argument(metavar="[WORD...]", help="Arabic words. Without any, standard input."),
]
_BLOCK_LINES = 20_000
_FEW_WORDS = 100  # Plain Python analyses so many before numba has loaded.


def uncompiled_if_few(words: list[str], few: int = _FEW_WORDS) -> AbstractContextManager[None]:
    """Return a context in which the analyser runs as plain Python, if that is quicker."""
    from jidhr._native.interpreter import uncompiled

    is_few = len(words) <= few and max(map(len, words)) <= _FEW_WORDS
    return uncompiled() if is_few else nullcontext()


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
