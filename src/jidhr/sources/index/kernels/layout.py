"""The arrays that the index's kernels share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Keys = NDArray[np.uint64]

# A word has a row of keys, with 0 for a term that it lacks. All but FORM and ROOT are folded, so
# that misspellings meet. Two other likely lemmas follow the likeliest.
SPELLING, LEMMA, SECOND_LEMMA, THIRD_LEMMA, ROOT, STEM, FORM = range(7)
KEY_COUNT = 7
FINDING_KEYS = 5  # The first keys find words, and the rest only weigh those that were found.

IS_STOP_WORD, IS_UNKNOWN, IS_VOWELLED = 1, 2, 4

# How a document's word is like a query's, as bits.
SAME_LEMMA, SAME_SPELLING, OTHER_READING, SAME_ROOT, SAME_STEM, SAME_FORM = 1, 2, 4, 8, 16, 32
INFLECTION = SAME_LEMMA | SAME_SPELLING | OTHER_READING

# The first two words of every vocabulary, which a phrase passes over. A filler spans a gap that
# is too long for one step, and the other is a و that was typed apart from its word.
FILLER, LOOSE_WAW = 0, 1
LONGEST_STEP = 255

OPENING_WORDS = 30
POSTING = np.dtype([("document", "<u4"), ("count", "<u2"), ("title", "u1"), ("opening", "u1")])

# The weighted counts of a query's word in a document, each of which earns a BM25 score.
BY_LEMMA, BY_STEM, BY_FORM, IN_TITLE, IN_OPENING = range(5)
COUNTS = 5
