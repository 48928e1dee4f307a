"""`jidhr root`: the root of each word."""

from typing import Annotated

import typer

from jidhr.cli.console import AsJson, write_json_lines, write_lines
from jidhr.cli.options import Encoding, OwnWords, Roots, chosen_roots
from jidhr.cli.words import WordArguments, word_blocks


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
    from jidhr.formats import read_word_roots
    from jidhr.stemmers import Stemmer

    own = read_word_roots(own_words) if own_words else None
    stemmer = Stemmer(method, roots=chosen_roots(roots), words=own)
    for block in word_blocks(words, encoding):
        pairs = zip(block, stemmer.reduce_words(block), strict=True)
        if as_json:
            write_json_lines({"word": word, "root": root} for word, root in pairs)
        else:
            write_lines(["\n".join(f"{word}\t{root or '-'}" for word, root in pairs)])
