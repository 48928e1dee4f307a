"""C4.5's pessimistic pruning, with subtree raising. Trees of words are too deep for recursion."""

from statistics import NormalDist

import numpy as np

from jidhr.classification.learners.tree import LEAF, Tree
from jidhr.features.rows import Bounds, Doubles, Ints, Rows

_CONFIDENCE = 0.25
_DEVIATIONS = NormalDist().inv_cdf(1 - _CONFIDENCE)
_SLACK = 0.1  # The simpler tree wins unless it is worse by more errors than this.


def expected_errors(counts: Ints) -> float:
    """Return the upper confidence limit on the errors of leaves with these counts of each label."""
    sizes = counts.sum(axis=1)
    sizes, errors = sizes[sizes > 0], (sizes - counts.max(axis=1))[sizes > 0]
    rate, square = (errors + 0.5) / sizes, _DEVIATIONS**2
    spread = _DEVIATIONS * np.sqrt(rate * (1 - rate) / sizes + square / (4 * sizes**2))
    limits = (rate + square / (2 * sizes) + spread) / (1 + square / sizes)
    return float(sizes @ np.where(errors == 0, 1 - _CONFIDENCE ** (1 / sizes), limits))


def prune(tree: Tree, rows: Rows, targets: Ints) -> Tree:
    """Prune a tree that was grown on these rows. This spoils `tree`."""
    _collapse(tree)
    by_column = rows.matrix(int(rows.columns.max(initial=0)) + 1).tocsc()
    errors: Doubles = np.zeros(len(tree.features))
    # A node is met twice: to send its rows to its children, and when those have been pruned.
    pending = [(0, np.arange(rows.height), False)]
    while pending:
        node, members, is_ready = pending.pop()
        tree.counts[node] = np.bincount(targets[members], minlength=tree.counts.shape[1])
        feature, children = tree.features[node], tree.children[node]
        if feature != LEAF and not is_ready:
            column = slice(*by_column.indptr[feature : feature + 2])
            above = by_column.indices[column][by_column.data[column] > tree.thresholds[node]]
            is_above = np.isin(members, above, kind="table")
            pending.append((node, members, True))
            pending += [(children[side], members[is_above == side], False) for side in (0, 1)]
            continue
        errors[node] = as_leaf = expected_errors(tree.counts[[node]])
        if feature == LEAF:
            continue
        as_it_is = errors[children].sum()
        largest = children[tree.counts[children].sum(axis=1).argmax()]
        as_branch = _errors_below(tree, largest, rows, members, targets)
        if as_leaf <= min(as_it_is, as_branch) + _SLACK:
            tree.features[node] = LEAF
        elif as_branch <= as_it_is + _SLACK:
            for array in (tree.features, tree.thresholds, tree.children):
                array[node] = array[largest]
            pending.append((node, members, False))
        else:
            errors[node] = as_it_is
    return _reachable(tree)


def _collapse(tree: Tree) -> None:
    """Make a leaf of each subtree that gets no more training texts right than a leaf would."""
    right = tree.counts.max(axis=1)
    for node in np.flatnonzero(tree.features != LEAF)[::-1]:
        below = right[tree.children[node]].sum()
        if below <= right[node]:
            tree.features[node] = LEAF
        right[node] = below


def _errors_below(tree: Tree, node: int, rows: Rows, members: Bounds, targets: Ints) -> float:
    """Return the expected errors of a subtree if it were given these rows."""
    leaves, places = np.unique(tree.leaves(rows, members, node), return_inverse=True)
    counts = np.zeros((len(leaves), tree.counts.shape[1]), np.int32)
    np.add.at(counts, (places, targets[members]), 1)
    return expected_errors(counts)


def _reachable(tree: Tree) -> Tree:
    kept = np.zeros(len(tree.features), bool)
    kept[0] = True
    for node in np.flatnonzero(tree.features != LEAF):
        kept[tree.children[node]] |= kept[node]
    numbers = np.cumsum(kept, dtype=np.int32) - 1
    children = numbers[tree.children[kept]] * (tree.features[kept] != LEAF)[:, None]
    return Tree(tree.features[kept], tree.thresholds[kept], children, tree.counts[kept], [])
