"""Grows a C4.5 tree (Quinlan, release 8) on sparse, non-negative features, with J48's defaults."""

from dataclasses import replace

import numpy as np
from numpy import uint64 as unsigned

from jidhr._native.kernel import kernel
from jidhr.classification.learners.pruning import prune
from jidhr.classification.learners.tree import LEAF, Tree
from jidhr.features.rows import Bounds, Doubles, Floats, Ints, Rows, bounds_of

_SMALLEST_LEAF = 2
_CLOSE = 1e-6


@kernel
def _best_splits(
    columns: Ints, values: Floats, labels: Ints, counts: Bounds, bits: Doubles, fewest: float
) -> Doubles:
    """Return the best split of each feature that gains: feature, midpoint, gain and gain ratio.

    The entries are one node's, by column and then by falling value. `counts` has its texts of each
    label, and `bits[n]` is n·log2(n), so that all entropies are sums of its entries.
    """
    total, label_bits = 0, 0.0
    for count in counts:
        total, label_bits = total + count, label_bits + bits[count]
    splits, found = np.empty((len(columns) // _SMALLEST_LEAF, 4)), 0
    above = np.zeros(len(counts), np.int64)
    start = 0
    while start < len(columns):
        for label in range(len(counts)):
            above[label] = 0
        sides_bits, best_gain, best_size, midpoint, cuts = label_bits, 0.0, 0, 0.0, 0
        at, is_last = start, False
        while not is_last:
            label = labels[unsigned(at)]
            high, low = above[label], counts[label] - above[label]
            sides_bits += bits[high + 1] - bits[high] + bits[low - 1] - bits[low]
            above[label] += 1
            at += 1
            is_last = at == len(columns) or columns[at] != columns[start]
            size, following = at - start, 0.0 if is_last else values[at]
            if fewest <= size <= total - fewest and values[at - 1] > following + 1e-5:
                cuts += 1
                gain = bits[total] - label_bits - bits[size] - bits[total - size] + sides_bits
                if gain >= best_gain - _CLOSE:  # A tie goes to the lower threshold.
                    best_gain, best_size, midpoint = gain, size, (values[at - 1] + following) / 2
        # Release 8 charges a numeric feature for the choice among its cuts.
        gain = best_gain - np.log2(max(cuts, 1))
        if gain > _CLOSE * total:
            split_bits = bits[total] - bits[best_size] - bits[total - best_size]
            splits[found, 0], splits[found, 1] = columns[start], midpoint
            splits[found, 2], splits[found, 3] = gain / total, gain / split_bits
            found += 1
        start = at
    return splits[:found]


def _choose(splits: Doubles) -> tuple[int, float]:
    """Return the split with the best gain ratio, among those with at least the average gain."""
    gains, ratios = splits[:, 2], splits[:, 3]
    best = np.where(gains >= gains.mean() - 1e-3, ratios.round(9), 0).argmax()
    return int(splits[best, 0]), splits[best, 1]


def _grow(rows: Rows, targets: Ints) -> Tree:
    order = np.lexsort((-rows.values, rows.columns))
    all_columns, all_values = rows.columns[order], rows.values[order]
    starts = bounds_of(np.bincount(all_columns))
    sizes = np.arange(rows.height + 1.0)
    bits = sizes * np.log2(np.maximum(sizes, 1))
    label_count = targets.max() + 1
    features: list[int] = []
    thresholds, children, node_counts = [], [], []
    is_above = np.zeros(rows.height, bool)
    # Each is a node to make: its slot in its parent, its rows, and its entries' three arrays.
    pending = [([0], 0, np.arange(rows.height), all_columns, all_values, rows.owners[order])]
    while pending:
        siblings, side, members, columns, values, owners = pending.pop()
        siblings[side] = len(features)
        counts = np.bincount(targets[members], minlength=label_count)
        features.append(LEAF)
        thresholds.append(0.0)
        children.append([0, 0])
        node_counts.append(counts)
        if counts.max() == len(members):
            continue
        fewest = min(max(0.1 * len(members) / label_count, _SMALLEST_LEAF), 25.0)
        splits = _best_splits(columns, values, targets.take(owners), counts, bits, float(fewest))
        if not len(splits):
            continue
        feature, midpoint = _choose(splits)
        # The threshold is the largest value in all the data that is not above the midpoint.
        seen = all_values[starts[feature] : starts[feature + 1]]
        features[-1], thresholds[-1] = feature, seen[seen <= midpoint].max(initial=0)
        is_above[members] = False
        is_above[owners[(columns == feature) & (values > thresholds[-1])]] = True
        goes_above = is_above.take(owners)
        for side, kept in enumerate((~goes_above, goes_above)):
            entries = columns[kept], values[kept], owners[kept]
            pending.append((children[-1], side, members[is_above[members] == side], *entries))
    arrays = np.array(features, np.int32), np.array(thresholds, np.float32)
    return Tree(*arrays, np.array(children, np.int32), np.array(node_counts, np.int32), [])


def fit_c45(rows: Rows, targets: Ints, columns: Ints, names: list[str]) -> Tree:
    """Return a pruned tree. Column `c` of the rows is the feature `columns[c]` of `names`."""
    tree = prune(_grow(rows, targets), rows, targets)
    features = np.where(tree.features == LEAF, LEAF, columns[tree.features]).astype(np.int32)
    terms = ["" if feature == LEAF else names[feature] for feature in features.tolist()]
    return replace(tree, features=features, terms=terms)
