"""Gives each group of results the phrases that cover it best and set it apart."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from jidhr.clustering.corpus import Corpus
from jidhr.clustering.phrases import Phrases
from jidhr.clustering.suffix_tree import Indexes
from jidhr.clustering.vocabulary import Floats
from jidhr.kernel import lean_kernel

_SHORTLIST = 8


class Labeller:
    """Labels the groups of one corpus, and never gives the same label twice."""

    def __init__(self, corpus: Corpus, phrases: Phrases) -> None:
        self._corpus, self._phrases = corpus, phrases
        self._terms = np.where(corpus.is_content, corpus.terms, -1)
        self._taken: set[frozenset[int]] = set()

    def describe(self, groups: Indexes) -> dict[int, list[str]]:
        corpus, phrases = self._corpus, self._phrases
        count = groups.max() + 1
        grouped = np.flatnonzero(groups >= 0)
        sizes = np.bincount(groups[grouped], minlength=count)
        out = defaultdict(list)
        which = np.arange(len(phrases.lengths)).repeat(np.diff(phrases.bounds))
        owners = corpus.owners[phrases.starts]
        for g in np.argsort(-sizes, kind="stable").tolist():
            if not sizes[g]:
                continue
            inside = groups[owners] == g
            keys = np.unique(which[inside] * len(corpus) + owners[inside]) // len(corpus)
            n = np.bincount(keys, minlength=len(phrases.lengths))
            score = n * n / np.diff(phrases.bounds) ** 0.5 * phrases.merits
            for p in np.argsort(-score, kind="stable")[:_SHORTLIST].tolist():
                part = slice(phrases.bounds[p], phrases.bounds[p + 1])
                looks = phrases.looks[part] * inside[part]
                start = phrases.starts[part][looks.argmax()]
                key = frozenset(self._terms[start : start + phrases.lengths[p]].tolist()) - {-1}
                if score[p] > 0 and looks.max() > 0 and key not in self._taken:
                    self._taken.add(key)
                    out[g].append(corpus.written(start, start + phrases.lengths[p] - 1))
                    break
        return out
