"""The generalised suffix tree over words, which finds every repeated phrase in linear time."""

from dataclasses import dataclass

import numpy as np

from jidhr._native.kernel import inner_kernel, lean_kernel
from jidhr.clustering.arrays import Indexes


@dataclass(frozen=True, slots=True)
class SuffixTree:
    """The inner nodes of a suffix tree, apart from the root.

    Node `i` is a phrase of `depths[i]` words, which starts at each of the positions
    `suffixes[firsts[i]:lasts[i]]`. So does every beginning of that phrase that is longer than
    `parent_depths[i]`. It is in `supports[i]` different texts.
    """

    suffixes: Indexes
    firsts: Indexes
    lasts: Indexes
    depths: Indexes
    parent_depths: Indexes
    supports: Indexes

    def occurrences(self, nodes: Indexes) -> tuple[Indexes, Indexes, Indexes]:
        """Return these nodes' phrases' starts, each node's bounds there, and whose they are."""
        counts = self.lasts[nodes] - self.firsts[nodes]
        bounds = np.append(0, counts.cumsum())
        rows = np.arange(len(nodes)).repeat(counts)
        shifts = self.firsts[nodes] - bounds[:-1]
        return self.suffixes[np.arange(len(rows)) + shifts[rows]], bounds, rows


def build_tree(symbols: Indexes, owners: Indexes) -> SuffixTree:
    """Return the tree of some texts, which are given end to end as word numbers.

    A negative symbol is a break that no phrase crosses, and each text must end in one. `owners`
    numbers the text that each symbol is in, from 0 upwards.
    """
    size = len(symbols)
    symbols = np.where(symbols < 0, ~np.arange(size), symbols)  # A break matches nothing.
    # Leaf `p` is the suffix at position p, node `size` is the root, and inner nodes follow it.
    parents, depths, heads, links = np.zeros((4, 2 * size + 1), np.int64)
    edges = np.full(1 << (4 * size).bit_length(), -1, np.int64)
    count = _grow(symbols, parents, depths, heads, links, edges)

    suffixes = np.empty(size, np.int64)
    firsts, lasts, supports, path = np.zeros((4, count), np.int64)
    children, siblings, latest = np.full((3, count + int(owners.max(initial=0))), -1, np.int64)
    _walk(parents, owners, children, siblings, latest, path, suffixes, firsts, lasts, supports)
    inner = slice(size + 1, count)
    return SuffixTree(
        suffixes,
        firsts[inner],
        lasts[inner],
        depths[inner],
        depths[parents[inner]],
        supports[inner],
    )


@lean_kernel
def _grow(
    symbols: Indexes,
    parents: Indexes,
    depths: Indexes,
    heads: Indexes,
    links: Indexes,
    edges: Indexes,
) -> int:
    """Build the tree by Ukkonen's method, and return the number of its nodes.

    A node's phrase starts at `heads[node]`. `edges` is a hash table of children, each filed under
    its parent and the first symbol on the edge between them.
    """
    root = len(symbols)
    count, node, suffix = root + 1, root, 0
    for position in range(len(symbols)):
        unlinked = root
        while suffix <= position:
            slot = _slot(symbols, parents, depths, heads, edges, node, suffix)
            child, matched = edges[slot], position - suffix
            if child >= 0 and depths[child] <= matched:
                node = child
                continue
            fork = node
            is_known = child >= 0 and symbols[heads[child] + matched] == symbols[position]
            if child >= 0 and not is_known:
                fork, count = count, count + 1
                parents[fork], depths[fork], heads[fork] = node, matched, suffix
                edges[slot], parents[child] = fork, fork
                edges[_slot(symbols, parents, depths, heads, edges, fork, heads[child])] = child
                slot = _slot(symbols, parents, depths, heads, edges, fork, suffix)
            links[unlinked], links[root] = fork, root
            if is_known:
                break
            parents[suffix], depths[suffix], heads[suffix] = fork, len(symbols) - suffix, suffix
            edges[slot] = suffix
            unlinked = root if fork == node else fork
            node, suffix = links[node], suffix + 1
    return count


@inner_kernel
def _slot(
    symbols: Indexes,
    parents: Indexes,
    depths: Indexes,
    heads: Indexes,
    edges: Indexes,
    node: int,
    suffix: int,
) -> int:
    """Find where `edges` has, or would have, the child of `node` that `suffix` goes on to."""
    symbol, mask = symbols[suffix + depths[node]], len(edges) - 1
    slot = (node * 0x2545F491 + symbol) * 0x9E3779B1 >> 20 & mask
    while edges[slot] >= 0 and not (
        parents[edges[slot]] == node and symbols[heads[edges[slot]] + depths[node]] == symbol
    ):
        slot = (slot + 1) & mask
    return int(slot)


@lean_kernel
def _walk(
    parents: Indexes,
    owners: Indexes,
    children: Indexes,
    siblings: Indexes,
    latest: Indexes,
    path: Indexes,
    suffixes: Indexes,
    firsts: Indexes,
    lasts: Indexes,
    supports: Indexes,
) -> None:
    """List the leaves depth first, so that each node's are a run, and count each node's texts."""
    root = len(suffixes)
    for node in range(len(firsts)):
        if node != root:
            siblings[node], children[parents[node]] = children[parents[node]], node
    path[0], top, seen = root, 0, 0
    while top >= 0:
        node = path[top]
        child = children[node]
        if child < 0:
            lasts[node], top = seen, top - 1
            if top >= 0:
                supports[path[top]] += supports[node]
            continue
        children[node] = siblings[child]
        if child > root:
            top += 1
            path[top], firsts[child] = child, seen
            continue
        supports[node] += 1
        before = latest[owners[child]]
        if before >= 0:
            # The deepest node over this text's last leaf too would count the text twice.
            low, high = 0, top
            while low < high:
                middle = (low + high + 1) // 2
                if firsts[path[middle]] <= before:
                    low = middle
                else:
                    high = middle - 1
            supports[path[low]] -= 1
        suffixes[seen], latest[owners[child]] = child, seen
        seen += 1
