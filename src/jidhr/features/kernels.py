"""The loops from a text's word ids to its features.

They take `Rows` as its three arrays. `totals` is scratch space with a zero for every column, and
each kernel leaves it so. Indexes are unsigned, or numba would test each one for being negative.
"""

import threading

import numpy as np
from numpy import uint64 as unsigned
from numpy.typing import NDArray

from jidhr._native.kernel import inner_kernel, kernel, lean_kernel
from jidhr.features.rows import Bounds, Floats, Ints, Rows

_thread = threading.local()


def scratch(width: int) -> Floats:
    """Return this thread's `totals`, with room for `width` columns."""
    totals: Floats | None = getattr(_thread, "totals", None)
    if totals is None or len(totals) < width:
        totals = _thread.totals = np.zeros(2 * width, np.float32)
    return totals


@inner_kernel
def _add(column: int, amount: np.float32, totals: Floats, columns: Ints, size: int) -> int:
    """Add to a column's total, and list the column if it is new. A branch would be slower."""
    total = totals[unsigned(column)]
    totals[unsigned(column)] = total + amount
    columns[unsigned(size)] = column
    return size + int(total == 0)


@kernel
def count(bounds: Bounds, ids: Ints, lead: Floats, totals: Floats) -> tuple[Bounds, Ints, Floats]:
    """Count each text's words, but not the id -1. Its token `i` counts `lead[i]`, later ones 1."""
    new_bounds = np.zeros(len(bounds), np.int64)
    columns, values = np.empty(len(ids), np.int32), np.empty(len(ids), np.float32)
    size = 0
    for row in range(len(bounds) - 1):
        for position in range(bounds[row + 1] - bounds[row]):
            word = ids[unsigned(bounds[row] + position)]
            if word >= 0:
                amount = lead[unsigned(position)] if position < len(lead) else np.float32(1)
                size = _add(word, amount, totals, columns, size)
        for at in range(unsigned(new_bounds[row]), unsigned(size)):
            values[at], totals[unsigned(columns[at])] = totals[unsigned(columns[at])], 0
        new_bounds[row + 1] = size
    return new_bounds, columns[:size], values[:size]


@kernel
def add_up(
    bounds: Bounds, ids: Ints, amounts: Floats, totals: Floats
) -> tuple[Bounds, Ints, Floats]:
    """Sum each row's amounts by id, but not those of the id -1."""
    new_bounds = np.zeros(len(bounds), np.int64)
    columns, values = np.empty(len(ids), np.int32), np.empty(len(ids), np.float32)
    size = 0
    for row in range(len(bounds) - 1):
        for at in range(unsigned(bounds[row]), unsigned(bounds[row + 1])):
            if ids[at] >= 0:
                size = _add(ids[at], amounts[at], totals, columns, size)
        for at in range(unsigned(new_bounds[row]), unsigned(size)):
            values[at], totals[unsigned(columns[at])] = totals[unsigned(columns[at])], 0
        new_bounds[row + 1] = size
    return new_bounds, columns[:size], values[:size]


@kernel
def spell_out(
    rows: Rows, which: Bounds, links: Rows, room: int, totals: Floats
) -> tuple[Bounds, Ints, Floats]:
    """Multiply some sparse rows by sparse `links`. `room` is at least the number of products."""
    new_bounds = np.zeros(len(which) + 1, np.int64)
    columns, values = np.empty(room, np.int32), np.empty(room, np.float32)
    size = 0
    for number, row in enumerate(which):
        for at in range(unsigned(rows.bounds[row]), unsigned(rows.bounds[row + 1])):
            unit, amount = unsigned(rows.columns[at]), rows.values[at]
            for link in range(
                unsigned(links.bounds[unit]), unsigned(links.bounds[unit + unsigned(1)])
            ):
                size = _add(links.columns[link], amount * links.values[link], totals, columns, size)
        for at in range(unsigned(new_bounds[number]), unsigned(size)):
            values[at], totals[unsigned(columns[at])] = totals[unsigned(columns[at])], 0
        new_bounds[number + 1] = size
    return new_bounds, columns[:size], values[:size]


@lean_kernel
def count_documents(
    bounds: Bounds, words: Ints, word_bounds: Ints, word_features: Ints, seen: Ints, counts: Ints
) -> None:
    """Add to each feature's count the rows that have it. `seen` starts as -1 for every feature."""
    for row in range(len(bounds) - 1):
        for at in range(unsigned(bounds[row]), unsigned(bounds[row + 1])):
            word = unsigned(words[at])
            for link in range(
                unsigned(word_bounds[word]), unsigned(word_bounds[word + unsigned(1)])
            ):
                feature = unsigned(word_features[link])
                counts[feature] += seen[feature] != row
                seen[feature] = row


@kernel
def weigh(
    bounds: Bounds,
    words: Ints,
    amounts: Floats,
    word_bounds: Ints,
    word_features: Ints,
    idf: Floats,
    blocks: NDArray[np.uint8],
    block_lengths: Floats,
    totals: Floats,
) -> tuple[Bounds, Ints, Floats]:
    """Turn counts of words into `(1 + ln count)·idf` of features, scaling each block's length."""
    room = 0
    for word in words:
        room += word_bounds[unsigned(word + 1)] - word_bounds[unsigned(word)]
    new_bounds = np.zeros(len(bounds), np.int64)
    columns, values = np.empty(room, np.int32), np.empty(room, np.float32)
    scales = np.empty(len(block_lengths), np.float32)
    size = 0
    for row in range(len(bounds) - 1):
        for at in range(unsigned(bounds[row]), unsigned(bounds[row + 1])):
            first, last = word_bounds[unsigned(words[at])], word_bounds[unsigned(words[at] + 1)]
            for link in range(unsigned(first), unsigned(last)):
                size = _add(word_features[link], amounts[at], totals, columns, size)
        for block in range(len(scales)):
            scales[block] = 0
        for at in range(unsigned(new_bounds[row]), unsigned(size)):
            feature = unsigned(columns[at])
            values[at] = (np.float32(1) + np.log(totals[feature])) * idf[feature]
            scales[blocks[feature]] += values[at] * values[at]
            totals[feature] = 0
        for block in range(len(scales)):
            scales[block] = block_lengths[block] / np.sqrt(scales[block])
        for at in range(unsigned(new_bounds[row]), unsigned(size)):
            values[at] *= scales[blocks[unsigned(columns[at])]]
        new_bounds[row + 1] = size
    return new_bounds, columns[:size], values[:size]
