"""`jidhr analyze`: every reading of each word."""

from jidhr.cli.console import AsJson, write_json_lines, write_lines
from jidhr.cli.options import Encoding
from jidhr.cli.words import WordArguments, uncompiled_if_few, word_blocks

_FEW_WORDS = 10  # Every reading takes plain Python far longer than the best one does.


def run(words: WordArguments = None, encoding: Encoding = None, as_json: AsJson = False) -> None:
    """Print every reading of each word, likeliest first."""
    from jidhr.morphology import Analysis, analyze_words

    if not as_json:
        write_lines(["\t".join(["word", *Analysis._fields])])
    for block in word_blocks(words, encoding):
        with uncompiled_if_few(block, _FEW_WORDS):
            analysed = analyze_words(block)
        for word, readings in zip(block, analysed, strict=True):
            if as_json:
                write_json_lines({"word": word} | reading._asdict() for reading in readings)
            else:
                rows = [tuple(each) for each in readings] or [(None,) * len(Analysis._fields)]
                write_lines("\t".join([word, *map(_cell, row)]) for row in rows)


def _cell(value: object) -> str:
    return f"{value:.3f}" if isinstance(value, float) else str(value or "-")
