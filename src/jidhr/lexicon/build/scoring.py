"""What scores a reading besides its entry and affixes: slips, and how foreign a word looks."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jidhr.lexicon.build.paradigms import Features, Sense
from jidhr.lexicon.build.sources import Weights
from jidhr.lexicon.build.spelling import unvowelled
from jidhr.lexicon.format import CODES, HAMZAS, IMPOSSIBLE, MODEL, RADICALS, Slip, pack

# The letters typed, the right ones, and the slip. A later line overrules an earlier one.
_HAMZA_SLIPS = [
    ("أإآ", "أإآ", Slip.HAMZA_MISPLACED),
    ("ءؤئ", "أإءؤئ", Slip.HAMZA_SEAT),
    ("أ", "ءؤئ", Slip.HAMZA_SEAT),
    ("أإآ", "ا", Slip.HAMZA_ADDED),
    ("ا", "أإ", Slip.HAMZA_OMITTED),
    ("ا", "آ", Slip.MADDA_OMITTED),
]


def _letter_pairs(word: str) -> list[tuple[int, int]]:
    """Return the codes of a word's adjacent letters, with 0 for its edges."""
    return list(pairwise([0, *(CODES[letter] for letter in word), 0]))


def foreign_letter_odds(senses: list[Sense]) -> NDArray[np.float64]:
    """Return the log probability of each letter after each other one in names and loanwords."""
    counts = np.full((32, 32), 0.5)
    for sense in senses:
        if sense.kind in ("name", "loanword"):
            for pair in _letter_pairs(unvowelled(sense.lemma)):
                counts[pair] += 1
    return np.asarray(np.log(counts / counts.sum(axis=1, keepdims=True)))


def unknown_features(word: str, odds: NDArray[np.float64]) -> Features:
    """Return the features that `letter_pair_scores` adds up for a word that is read as unknown."""
    pairs = _letter_pairs(word)
    return {
        "unknown": 1,
        "unknown length": len(pairs),
        "unknown letters": sum(odds[p] for p in pairs),
    }


def compile_model(senses: list[Sense], weights: Weights) -> NDArray[Any]:
    """Return the one record of the model."""
    table = np.zeros(1, MODEL)
    model = table[0]
    model["slip_scores"] = [weights.get(f"slip {slip.name.lower()}", 0) for slip in Slip]
    model["slip_scores"][Slip.FORBIDDEN] = IMPOSSIBLE
    model["hamza_slips"] = Slip.FORBIDDEN
    for typed, right, slip in _HAMZA_SLIPS:
        model["hamza_slips"][np.ix_(*([*map(HAMZAS.index, x)] for x in (typed, right)))] = slip
    np.fill_diagonal(model["hamza_slips"], Slip.NONE)
    pairs = model["letter_pair_scores"]
    pairs[:] = weights["unknown letters"] * foreign_letter_odds(senses) + weights["unknown length"]
    pairs[:] = pairs.clip(max=0)  # The analyser stops adding once a word cannot win.
    pairs[0] += weights["unknown"]
    sound = {s.root for s in senses if len(s.root) == 3 and set(s.root).isdisjoint("ء" + RADICALS)}
    model["is_root"][[pack(root)[0] for root in sound]] = True
    return table
