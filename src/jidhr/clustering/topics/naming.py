"""Labels topics as search results are labelled, from the openings of some of their texts."""

from collections.abc import Sequence
from itertools import count

import numpy as np

from jidhr.clustering.arrays import Indexes
from jidhr.clustering.corpus.meaning import meanings
from jidhr.clustering.corpus.tokens import Corpus, build_corpus
from jidhr.clustering.labels.choice import describe
from jidhr.clustering.labels.phrases import LONGEST_PHRASE
from jidhr.clustering.labels.shortlist import Grouping
from jidhr.clustering.results import Passage
from jidhr.text import StopWords

MIXED = "متفرقات"  # "miscellaneous"

_FEW = 4
_TEXTS_READ, _MOST_A_TOPIC, _FEWEST_A_TOPIC = 3000, 200, 10
_OPENING = 700  # characters


def name_topics(
    records: Sequence[Passage],
    topics: list[Indexes],
    parts: list[Indexes],
    ignore: Sequence[str],
    stop_words: StopWords | None,
) -> dict[int, list[str]]:
    """Return the phrases of every topic, and of the parts that have any, numbered after those."""
    levels = np.full((2, len(records)), -1)
    for number, members in enumerate(topics + parts):
        levels[int(number >= len(topics)), members] = number
    parents = np.array([-1] * len(topics) + [levels[0, part[0]] for part in parts])
    most = np.clip(_TEXTS_READ // len(topics), _FEWEST_A_TOPIC, _MOST_A_TOPIC)
    read = np.concatenate([topic[:: -(-len(topic) // most)] for topic in topics])
    openings = [_opening(*records[at]) for at in read.tolist()]
    corpus = build_corpus(openings, "", ignore, stop_words)
    levels = levels[:, read[[min(places) for places in corpus.places]]]
    described = describe(corpus, meanings(corpus), Grouping(np.ascontiguousarray(levels), parents))
    names = {group: phrases for group, (phrases, _) in described.items()}

    owners = {read[place]: owner for owner, own in enumerate(corpus.places) for place in own}
    for number, members in enumerate(topics):
        if number not in names:  # Its texts share no phrase, or are all one text.
            is_mixed = np.count_nonzero(levels[0] == number) > _FEW
            words = MIXED if is_mixed else _first_words(corpus, owners[members[0]])
            taken = {phrases[0] for phrases in names.values()}
            labels = (words if turn == 1 else f"{words} {turn}" for turn in count(1))
            names[number] = [next(label for label in labels if label not in taken)]
    return names


def _opening(title: str, text: str, url: str) -> Passage:
    return title, text if len(text) <= _OPENING else text[:_OPENING].rsplit(" ", 1)[0], url


def _first_words(corpus: Corpus, owner: int) -> str:
    """Return a text's first few words, from one content word to another, within a clause."""
    content = np.flatnonzero(corpus.is_content & (corpus.owners == owner))
    if not len(content):
        return "…"
    first = content[0]
    end = first + min(corpus.is_break[first:].argmax(), LONGEST_PHRASE)
    return corpus.written(first, content[content < end][-1])
