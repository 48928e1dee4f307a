"""What `tag` returns for each token."""

from typing import NamedTuple

from jidhr.lexicon.grammar import Features


class Word(NamedTuple):
    """A token, read in its sentence. `text` is the caller's string from `start` to `end`.

    `lemma` is the dictionary form, and `vowelled` the same with its vowels. `upos` and `features`
    are those of Universal Dependencies. `segments` are the clitics and their host, which spell
    `text` when joined, and `segment_upos` has a tag for each. The other fields describe
    `segments[host]`.
    """

    text: str
    start: int
    end: int
    root: str | None
    lemma: str
    vowelled: str
    upos: str
    features: Features
    segments: tuple[str, ...]
    segment_upos: tuple[str, ...]
    host: int
