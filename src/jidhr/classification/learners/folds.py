"""Deals texts into folds, each with its share of every label. Duplicates stay together."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jidhr.features.rows import Doubles, Ints, Mask


def _shuffled_groups(
    targets: Ints, keys: NDArray[Any], seed: int
) -> tuple[NDArray[np.intp], Ints, NDArray[np.intp]]:
    """Return each text's group, each group's label, and the groups by label and then by chance."""
    _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
    labels = targets[firsts]
    # RandomState, unlike Generator, promises the same numbers in every release of NumPy.
    chance = np.random.RandomState(seed).permutation(len(targets))[firsts]
    return groups, labels, np.lexsort((chance, labels))


def deal(targets: Ints, keys: NDArray[Any], folds: int, seed: int) -> Ints:
    """Return each text's fold. Texts with equal keys get the same one."""
    groups, _, order = _shuffled_groups(targets, keys, seed)
    dealt = np.empty(len(order), np.int32)
    dealt[order] = np.arange(len(order)) % folds
    return dealt[groups]


def hold_out(targets: Ints, keys: NDArray[Any], share: float, seed: int) -> Mask:
    """Return which texts are in a `share` of each label. Texts with equal keys go together."""
    groups, labels, order = _shuffled_groups(targets, keys, seed)
    places: Doubles = np.empty(len(order))
    places[order] = np.arange(len(order)) - labels[order].searchsorted(labels[order])
    return ((places + 0.5) / np.bincount(labels)[labels] < share)[groups]
