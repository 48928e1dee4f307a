"""Cuts a text into plain and highlighted pieces. Templates escape each, so it stays text."""

from collections.abc import Iterable, Mapping

Piece = tuple[str, str]  # a stretch of text, and its kind of highlight or ""


def pieces(text: str, spans: Mapping[str, Iterable[tuple[int, int]]]) -> list[Piece]:
    """Cut `text` at the spans of each kind. Where two kinds mark one word, the last has it."""
    kinds = {span: kind for kind, own in spans.items() for span in own}
    cut, done = [], 0
    for (start, end), kind in sorted(kinds.items()):
        if start >= done:
            cut += [(text[done:start], ""), (text[start:end], kind)]
            done = end
    return [*cut, (text[done:], "")]
