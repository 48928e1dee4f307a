"""Tagged words as the rows of a table."""

from jidhr.morphology.tagging.sentences import sentences
from jidhr.morphology.tagging.words import Word

COLUMNS: dict[str, type] = dict.fromkeys(["sentence", "start", "end"], int)
COLUMNS |= dict.fromkeys("text root lemma vowelled upos features segments".split(), str)


def word_rows(text: str, words: list[Word]) -> list[dict[str, object]]:
    """Return a row for each of a text's `words`, with a plain value under each of COLUMNS.

    Sentences are numbered from 1, features read `Gender=Fem|Number=Sing`, and segments `و+كتبت`.
    """
    return [
        {
            "sentence": number,
            "start": start,
            "end": end,
            "text": written,
            "root": root,
            "lemma": lemma,
            "vowelled": vowelled,
            "upos": upos,
            "features": str(features),
            "segments": "+".join(segments),
        }
        for number, sentence in enumerate(sentences(text, words), 1)
        for written, start, end, root, lemma, vowelled, upos, features, segments, _, _ in sentence
    ]
