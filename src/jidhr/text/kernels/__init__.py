"""The loops under all work on text: normalise it, cut it into tokens, number the distinct words.

Text is an array of code points. A list of words is such an array with the start and the end of
each word. Indexes are unsigned in the tight loops, or numba would test each one for being negative.
"""

import numpy as np
from numpy.typing import NDArray

Units = NDArray[np.uint32]
Ints = NDArray[np.int32]
Kinds = NDArray[np.uint8]
