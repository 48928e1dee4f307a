"""`jidhr root`: the root of each word."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Annotated

import typer

from jidhr.cli.console import AsJson, write_json_lines, write_lines
from jidhr.cli.options import Encoding, OwnWords, Roots, chosen_roots
from jidhr.cli.words import WordArguments, uncompiled_if_few, word_blocks


def run(
    words: WordArguments = None,
    method: Annotated[
        str,
        typer.Option(
            "--stemmer", metavar="NAME", help="root, khoja, origin, bigram, dice or weights."
        ),
    ] = "root",
    roots: Roots = None,
    own_words: OwnWords = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Print each word and its root, or - if it has none."""
    from jidhr.morphology import roots_of

    find_roots: Callable[[list[str]], list[str | None]] = roots_of
    if method != "root" or roots or own_words:
        from jidhr.formats import read_word_roots
        from jidhr.stemmers import Stemmer

        own = read_word_roots(own_words) if own_words else None
        find_roots = Stemmer(method, roots=chosen_roots(roots), words=own).reduce_words
    for block in word_blocks(words, encoding):
        with uncompiled_if_few(block) if find_roots is roots_of else nullcontext():
            pairs = zip(block, find_roots(block), strict=True)
        if as_json:
            write_json_lines({"word": word, "root": root} for word, root in pairs)
        else:
            write_lines(["\n".join(f"{word}\t{root or '-'}" for word, root in pairs)])
