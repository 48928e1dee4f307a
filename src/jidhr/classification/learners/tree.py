"""A decision tree over sparse rows: how it predicts, explains itself and prints as rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy import uint64 as unsigned

from jidhr._native.kernel import lean_kernel
from jidhr.classification.targets import Label
from jidhr.features.rows import Bounds, Doubles, Floats, Ints, Rows

LEAF = -1


@lean_kernel
def _descend(
    bounds: Bounds,
    columns: Ints,
    values: Floats,
    which: Bounds,
    features: Ints,
    thresholds: Floats,
    children: Ints,
    nodes: Ints,
) -> None:
    for number, row in enumerate(which):
        node = nodes[number]
        while features[node] != LEAF:
            value = np.float32(0)
            for at in range(unsigned(bounds[row]), unsigned(bounds[row + 1])):
                if columns[at] == features[node]:
                    value = values[at]
            node = children[node, int(value > thresholds[node])]
        nodes[number] = node


@dataclass(frozen=True, eq=False)
class Tree:
    """Arrays with an entry a node. The root is node 0, and children come after their parent."""

    features: Ints  # the feature that the node tests, or LEAF
    thresholds: Floats
    children: Ints  # where to go with a value up to the threshold, and with one above it
    counts: Ints  # the training texts of each label that reach the node
    terms: list[str]  # the name of the node's feature

    def leaves(self, rows: Rows, which: Bounds, start: int = 0) -> Ints:
        """Return the leaf that each of some rows reaches from the node `start`."""
        nodes = np.full(len(which), start, np.int32)
        _descend(*rows, which, self.features, self.thresholds, self.children, nodes)
        return nodes

    def probabilities(self, rows: Rows) -> Doubles:
        """Return each label's share of each row's leaf."""
        return self._shares(self.leaves(rows, np.arange(rows.height)))

    def credit(self, row: Rows, label: int) -> Doubles:
        """Return how far the tests of each entry of one row raise a label's probability."""
        credit, node = np.zeros(len(row.columns)), 0
        while self.features[node] != LEAF:
            is_tested = row.columns == self.features[node]
            child = self.children[node, int(row.values[is_tested].sum() > self.thresholds[node])]
            before, after = self._shares(np.array([node, child]))[:, label]
            credit[is_tested] += after - before
            node = child
        return credit

    def rules(self, labels: Sequence[Label]) -> Iterator[str]:
        """Yield a rule for each leaf, with its training texts and how many it gets wrong."""
        pending: list[tuple[int, dict[tuple[str, str], float]]] = [(0, {})]
        while pending:
            node, tests = pending.pop()
            if self.features[node] == LEAF:
                counts = self.counts[node]
                parts = [f"{term} {sign} {value:.4g}" for (term, sign), value in tests.items()]
                outcome = (
                    f"{labels[counts.argmax()]} ({counts.sum()}/{counts.sum() - counts.max()})"
                )
                yield f"if {' and '.join(parts) or 'true'} then {outcome}"
                continue
            for sign, child in zip(("<=", ">"), self.children[node], strict=True):
                # A later test of a term in the same direction is tighter, and replaces the first.
                pending.append((child, tests | {(self.terms[node], sign): self.thresholds[node]}))

    def _shares(self, nodes: Ints) -> Doubles:
        # One more text, spread over the labels, keeps a small leaf from being certain.
        counts = self.counts[nodes] + 1 / self.counts.shape[1]
        shares: Doubles = counts / counts.sum(axis=1, keepdims=True)
        return shares
