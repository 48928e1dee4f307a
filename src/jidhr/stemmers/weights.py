"""The letter-weight stemmer, which needs no root list and no patterns.

Al-Shalabi, Kanaan and Al-Serhan, "New Approach for Extracting Arabic Roots". Each letter's weight
is multiplied by the rank of its position, and the three letters with the smallest products, in the
word's order, are the root. The weights and ranks here have not been checked against the paper.
"""

import numpy as np
from numpy.typing import NDArray

from jidhr._native.kernel import lean_kernel
from jidhr.stemmers.letters import UNSEATED
from jidhr.text import BARE, Words
from jidhr.text.words import to_text, to_units

# Only the letters of سألتمونيها, which affixes are made of, have any weight.
WEIGHTS = {"اة": 5, "يئ": 3.5, "توى": 3, "أإمن": 2, "لسه": 1}

_WEIGHT_OF = np.zeros(ord("ي") + 2)
for _letters, _weight in WEIGHTS.items():
    _WEIGHT_OF[to_units(_letters)] = _weight


@lean_kernel
def rank(position: int, length: int) -> float:
    """Ranks fall from the first letter, at position 1, to the middle, and then rise again."""
    if 2 * position <= length + 1:
        return length + 1.0 - position
    return position - (1.5 if length % 2 else 0.5)


@lean_kernel
def _keep_lightest(
    weights: NDArray[np.float64],
    starts: NDArray[np.int32],
    ends: NDArray[np.int32],
    kept: NDArray[np.bool_],
) -> None:
    """Mark each word's three smallest products, the earlier of equals, and its line break."""
    for word in range(len(starts)):
        start, end = starts[word], ends[word]
        kept[end] = True
        for _ in range(3 if end - start >= 3 else 0):
            lightest, least = start, np.inf
            for at in range(start, end):
                product = weights[at] * rank(at - start + 1, end - start)
                if product < least and not kept[at]:
                    lightest, least = at, product
            kept[lightest] = True


def weights(words: Words) -> Words:
    """Return the root of each word, or an empty word for one of under three letters."""
    bare = words.respelled(BARE)
    kept = np.zeros(len(bare.units), np.bool_)
    _keep_lightest(_WEIGHT_OF.take(bare.units, mode="clip"), bare.starts, bare.ends, kept)
    return Words.from_lines(to_text(bare.units[kept]).translate(UNSEATED))
