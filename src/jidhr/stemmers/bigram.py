"""The bigram stemmer, which strips no affix and knows no pattern.

Gadri and Moussaoui, "Contextual Text Categorization: An Improved Stemming Algorithm to Increase the
Quality of Categorization in Arabic Text". A word's bigrams are its distinct ordered pairs of
letters, at any distance. Roots that share one are candidates, and the nearest is the answer.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from jidhr.errors import InputError
from jidhr.stemmers.pair_search import PairSearch
from jidhr.stemmers.root_list import RootList
from jidhr.text import check_text, listed, scan_words

DEFAULT_K = 100
_LARGEST_K = 10**9  # Beyond this, rounding would start to hide the common pairs.


@dataclass(frozen=True, slots=True)
class NearRoot:
    """A row of the paper's table of nearest roots."""

    root: str
    common: int  # pairs that the word and the root share
    distance: float


def distance(common: Any, total: Any, k: float) -> Any:
    """The paper's equation 2, where `total` is the word's pairs and the root's added up."""
    only_in_one = total - 2 * common
    return 2 * common + k * only_in_one


def bigram(roots: RootList, k: float | None = None) -> PairSearch:
    """Return the bigram stemmer over these roots. `k` is the cost of a pair that is not shared."""
    k = DEFAULT_K if k is None else k
    if not (isinstance(k, Real) and 0 < k <= _LARGEST_K):
        raise InputError(f"k must be a number above 0 and at most {_LARGEST_K:,}, not {k!r:.60}.")
    return PairSearch(roots, partial(distance, k=k), adjacent=False)


def nearest_roots(
    words: Iterable[str],
    roots: Iterable[str] | None = None,
    *,
    k: float | None = None,
    limit: int | None = None,
) -> list[list[NearRoot]]:
    """Return each word's candidate roots, nearest first: all of them, or the first `limit`."""
    if limit is not None and limit < 1:
        raise InputError(f"The limit must be at least 1, not {limit}.")
    search = bigram(RootList(roots), k)
    given = [check_text(word) for word in listed(words, "words")]
    found, places = scan_words(given)
    tables: list[list[NearRoot]] = [[] for _ in given]
    for at in np.flatnonzero(found.is_arabic):
        word_pairs, common = search.count_common(found[at : at + 1])
        distances = search.distance(common, word_pairs + search.pair_counts.astype(np.int64))
        candidates = np.flatnonzero(common)
        tables[places[at]] = [
            NearRoot(search.roots.entries[root], common[root].item(), distances[root].item())
            for root in candidates[distances[candidates].argsort(kind="stable")[:limit]]
        ]
    return tables
