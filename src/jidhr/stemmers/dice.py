"""The n-gram stemmer of Yousef et al., a baseline in Gadri and Moussaoui's paper.

The answer is the root with the highest Dice coefficient, 2C / (A + B), where the word has A
distinct pairs of adjacent letters, the root has B, and C are common to both.
"""

from jidhr.stemmers.pair_search import PairSearch
from jidhr.stemmers.root_list import RootList


def dice(roots: RootList) -> PairSearch:
    """Return the Dice stemmer over these roots."""
    return PairSearch(roots, lambda common, total: 1 - 2 * common / total, adjacent=True)
