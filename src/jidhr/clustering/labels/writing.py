"""Writes a phrase as most members of a group wrote it."""

import numpy as np

from jidhr.clustering.arrays import Indexes
from jidhr.clustering.corpus.tokens import Corpus
from jidhr.clustering.labels.phrases import Phrases


class Writer:
    """Writes the phrases of a corpus, for the groups that `levels` puts its results in."""

    def __init__(self, corpus: Corpus, phrases: Phrases, levels: Indexes) -> None:
        self._corpus, self._phrases = corpus, phrases
        firsts = phrases.starts
        lasts = firsts + (phrases.lengths - 1).repeat(np.diff(phrases.bounds))
        groups = levels.take(corpus.owners[firsts], axis=1)
        self._places = np.array((*groups, firsts, corpus.starts[firsts], corpus.ends[lasts])).T
        self._written: dict[tuple[int, int], str] = {}

    def joined(self, phrases: list[int], group: int) -> str:
        """Return one phrase, or two with "and" between them."""
        texts = [self.write(phrase, group) for phrase in phrases]
        if not any(text[0].isascii() for text in texts):
            return " و".join(texts)
        return (" and " if all(map(str.isascii, texts)) else " و ").join(texts)

    def write(self, phrase: int, group: int) -> str:
        """Return the text, or nothing if no member wrote the phrase fit to be shown."""
        if (phrase, group) not in self._written:
            self._written[phrase, group] = self._commonest(phrase, group)
        return self._written[phrase, group]

    def _commonest(self, phrase: int, group: int) -> str:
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
