"""Gives each group of results a label of its own, and further phrases if it needs them."""

import numpy as np

from jidhr.clustering.arrays import Indexes
from jidhr.clustering.corpus.tokens import Corpus
from jidhr.clustering.labels.phrases import Phrases
from jidhr.clustering.labels.shortlist import Choice, rank_phrases

MOST_PHRASES = 3
_WELL_COVERED = 0.75
_LEAST_MERIT = 0.25  # of a further phrase, which a group can do without


def describe(
    corpus: Corpus, phrases: Phrases, levels: Indexes, parents: Indexes
) -> dict[int, list[str]]:
    """Return the phrases of each group that can be described. The first, its label, is its alone.

    `levels` has two rows, with each result's group and sub-group, or -1. These are numbered from 0
    together, best first, and `parents` gives each one's parent, or -1.
    """
    choices, above = rank_phrases(corpus, phrases, levels, parents), parents.tolist()
    write = _Writer(corpus, phrases, levels).write
    labels: dict[int, Choice] = {-1: (-1, frozenset(), 0)}
    taken: set[frozenset[int]] = set()
    written: dict[int, list[str]] = {}
    for group, parent in enumerate(above):
        for phrase, terms, covered in choices[group] if parent in labels else ():
            is_new = terms not in taken and not terms <= labels[parent][1]
            if is_new and (text := write(phrase, group)):
                labels[group], written[group] = (phrase, terms, covered), [text]
                taken.add(terms)
                break

    sizes = np.bincount(levels[levels >= 0]).tolist()
    for group, texts in written.items():
        parent, least_gain = above[group], max(2, sizes[group] / 8)
        said, reached = labels[group][1] | labels[parent][1], labels[group][2]
        for phrase, terms, covered in choices[group]:
            if (covered & ~reached).bit_count() < least_gain or terms in taken or terms & said:
                continue
            if len(texts) == MOST_PHRASES or reached.bit_count() >= _WELL_COVERED * sizes[group]:
                break
            if phrases.merits[phrase] >= _LEAST_MERIT and (text := write(phrase, group)):
                texts.append(text)
                said, reached = said | terms, reached | covered
    return written


class _Writer:
    """Writes a phrase as most members of a group wrote it."""

    def __init__(self, corpus: Corpus, phrases: Phrases, levels: Indexes) -> None:
        self._corpus, self._phrases = corpus, phrases
        firsts = phrases.starts
        lasts = firsts + (phrases.lengths - 1).repeat(np.diff(phrases.bounds))
        groups = levels.take(corpus.owners[firsts], axis=1)
        self._places = np.array((*groups, firsts, corpus.starts[firsts], corpus.ends[lasts])).T

    def write(self, phrase: int, group: int) -> str:
        """Return the text, or nothing if no member wrote the phrase fit to be shown."""
        run = slice(*self._phrases.bounds[phrase : phrase + 2].tolist())
        votes: dict[str, float] = {}
        best, most = -1, 0.0
        places = zip(self._places[run].tolist(), self._phrases.looks[run].tolist(), strict=True)
        for (top, sub, first, start, end), look in places:
            if group in (top, sub):
                text = self._corpus.text[start:end]
                votes[text] = vote = votes.get(text, 0) + look
                if vote > most:
                    best, most = first, vote
        return self._corpus.written(best, best + self._phrases.lengths[phrase] - 1) if most else ""
