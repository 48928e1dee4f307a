"""Fits the tagger's weights, and writes src/jidhr/morphology/tagging/weights.npz.

    python scripts/fit_tagger.py DATA [--held-out]

It reads DATA/words/pud.conllu.gz and the sentences in scripts/tagged/. A label may allow several of
a word's candidates, so the fit maximises the probability of all the allowed paths together.
`--held-out` leaves out every fifth sentence, reports the accuracy on those, and writes nothing.
"""

import argparse
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from tagged_sentences import Label, own_sentences, treebank

from jidhr._native.kernel import kernel
from jidhr.lexicon.grammar import UPOS, feature_dict
from jidhr.morphology.tagging import model
from jidhr.morphology.tagging.attributes import list_candidates
from jidhr.morphology.tagging.clitics import affix_table
from jidhr.morphology.tagging.model import (
    ADJACENT,
    DISTANT,
    OWN,
    VIEWS,
    adjacent_slot,
    distant_slot,
    own_slot,
    view,
)
from jidhr.text import Words, scan

Array = NDArray[Any]

PENALTY = 1.0  # on the squares of the weights
ITERATIONS = 60
EDGE = Label(".")


class Chain(NamedTuple):
    """All the sentences as one chain, with two EDGEs between each two.

    Token `t` has the nodes from `bounds[t]` to `bounds[t + 1]`. The edges into it come in the order
    of their right nodes, and then of their left ones.
    """

    bounds: Array
    priors: Array
    allowed: Array
    node_slots: Array
    edge_slots: Array


@kernel
def _slots(attributes: Array, bounds: Array, leaders: Array) -> tuple[Array, Array]:
    """Return the slots of the features of each node and of each edge."""
    views = np.empty((len(attributes), len(VIEWS)), np.int32)
    nodes = np.empty((len(attributes), len(OWN) + len(DISTANT)), np.int32)
    for node in range(len(attributes)):
        for number in range(len(VIEWS)):
            views[node, number] = view(attributes[node], number)
        for number in range(len(OWN)):
            nodes[node, number] = own_slot(attributes[node], number)
    sizes = np.diff(bounds)
    edges, edge = np.empty(((sizes[1:] * sizes[:-1]).sum(), len(ADJACENT)), np.int32), 0
    for token in range(len(sizes)):
        for node in range(bounds[token], bounds[token + 1]):
            for number in range(len(DISTANT)):
                far = leaders[min(max(token + DISTANT[number, 0], 0), len(sizes) - 1)]
                nodes[node, len(OWN) + number] = distant_slot(views[far], views[node], number)
            for left in range(bounds[max(token - 1, 0)], bounds[token]):
                for number in range(len(ADJACENT)):
                    edges[edge, number] = adjacent_slot(views[left], views[node], number)
                edge += 1
    return nodes, edges


@kernel
def _marginals(bounds: Array, node_odds: Array, edge_odds: Array) -> tuple[float, Array, Array]:
    """Return the log of the sum over all paths, and each node's and each edge's share of it."""
    forward, backward = node_odds.copy(), np.zeros(len(node_odds))
    scales, edge = np.ones(len(bounds) - 1), 0
    forward[0] = 1
    for token in range(1, len(scales)):
        for node in range(bounds[token], bounds[token + 1]):
            total = 0.0
            for left in range(bounds[token - 1], bounds[token]):
                total, edge = total + forward[left] * edge_odds[edge], edge + 1
            forward[node] *= total
        scales[token] = forward[bounds[token] : bounds[token + 1]].sum()
        forward[bounds[token] : bounds[token + 1]] /= scales[token]
    backward[-1], edge_shares = 1, np.empty(len(edge_odds))
    for token in range(len(scales) - 1, 0, -1):
        for node in range(bounds[token + 1] - 1, bounds[token] - 1, -1):
            onward = backward[node] * node_odds[node] / scales[token]
            for left in range(bounds[token] - 1, bounds[token - 1] - 1, -1):
                edge -= 1
                backward[left] += edge_odds[edge] * onward
                edge_shares[edge] = forward[left] * edge_odds[edge] * onward
    return np.log(scales).sum(), forward * backward, edge_shares


@kernel
def _sums(slots: Array, weights: Array) -> Array:
    sums = np.zeros(len(slots))
    for row in range(len(slots)):
        for column in range(slots.shape[1]):
            sums[row] += weights[slots[row, column]]
    return sums


@kernel
def _spread(slots: Array, amounts: Array, gradient: Array) -> None:
    for row in range(len(slots)):
        if abs(amounts[row]) > 1e-7:
            for column in range(slots.shape[1]):
                gradient[slots[row, column]] += amounts[row]


def _tokens(sentences: list[list[Label]]) -> tuple[list[Label], Words]:
    """Return a label for each token. Those of a word that is several tokens allow anything."""
    words = [EDGE, *(word for sentence in sentences for word in (*sentence, EDGE, EDGE))]
    tokens = scan([word.text for word in words])
    counts = np.diff(tokens.bounds).tolist()
    labels = [
        w if n == 1 else Label(w.text) for w, n in zip(words, counts, strict=True) for _ in range(n)
    ]
    return labels, tokens.words


def _described(candidates: Any) -> list[Label]:
    records, readings = candidates.records, candidates.readings
    lemmas, counts = candidates.vowelled.tolist(), affix_table()["count"]
    clitics = list(
        zip(counts[readings.proclitics].tolist(), counts[readings.enclitics].tolist(), strict=True)
    )
    return [
        Label(
            "", frozenset(), UPOS[upos], lemmas[at], tuple(feature_dict(code).items()), clitics[at]
        )
        for at, upos, code in records[["reading", "upos", "features"]].tolist()
    ]


def make_chain(sentences: list[list[Label]], weights: Array | None = None) -> Chain:
    """Lay sentences out for fitting. `weights`, from an earlier fit, pick each first candidate."""
    labels, words = _tokens(sentences)
    candidates = list_candidates(words)
    records, described = candidates.records, _described(candidates)
    bounds = records["word"].searchsorted(np.arange(len(labels) + 1))
    spans = zip(labels, bounds[:-1].tolist(), bounds[1:].tolist(), strict=True)
    allowed = [each for label, a, b in spans for each in label.allowed(described[a:b])]
    attributes, priors = np.ascontiguousarray(records["attributes"]), records["prior"].astype(float)
    slots = _slots(attributes, bounds, bounds[:-1])
    return Chain(bounds, priors, np.array(allowed), *slots)


def _odds(chain: Chain, weights: Array) -> tuple[Array, Array]:
    """Return the odds of each node and each edge. The last weight is that of the priors."""
    nodes = _sums(chain.node_slots, weights) + weights[-1] * chain.priors
    return np.exp(nodes), np.exp(_sums(chain.edge_slots, weights))


def fit(chain: Chain) -> Array:
    """Return a weight for each slot."""
    is_used = np.zeros(model.SLOTS + 1, bool)
    is_used[chain.node_slots] = is_used[chain.edge_slots] = is_used[model.PRIOR_SLOT] = True
    places = (is_used.cumsum() - 1).astype(np.int32)
    chain = chain._replace(node_slots=places[chain.node_slots], edge_slots=places[chain.edge_slots])
    # Steps are scaled by how often a feature occurs, which L-BFGS would take long to find out.
    scales = np.zeros(places[-1] + 1)
    _spread(chain.node_slots, chain.allowed.astype(float), scales)
    scales[-1] = len(chain.bounds) * 4
    start = np.zeros(len(scales))
    start[-1] = 0.7
    _, _, edge_shares = _marginals(chain.bounds, *_odds(chain, start))
    _spread(chain.edge_slots, edge_shares, scales)
    scales = (PENALTY + 0.05 * scales) ** -0.5

    def loss(scaled: Array) -> tuple[float, Array]:
        weights = scaled * scales
        nodes, edges = _odds(chain, weights)
        every, node_shares, edge_shares = _marginals(chain.bounds, nodes, edges)
        right, right_nodes, right_edges = _marginals(chain.bounds, nodes * chain.allowed, edges)
        gradient = PENALTY * weights
        _spread(chain.node_slots, node_shares - right_nodes, gradient)
        _spread(chain.edge_slots, edge_shares - right_edges, gradient)
        gradient[-1] += (node_shares - right_nodes) @ chain.priors
        return every - right + PENALTY * (weights @ weights) / 2, gradient * scales

    found = minimize(
        loss,
        start / scales,
        jac=True,
        method="L-BFGS-B",
        options={"maxiter": ITERATIONS, "maxcor": 6},
    )
    weights = np.zeros(len(is_used))
    weights[is_used] = found.x * scales
    return weights


def accuracy(chain: Chain, weights: Array) -> float:
    """Return how often the likeliest candidate is allowed, of the words where not all are."""
    _, shares, _ = _marginals(chain.bounds, *_odds(chain, weights))
    spans = [slice(*pair) for pair in zip(chain.bounds[:-1], chain.bounds[1:], strict=True)]
    hits = [chain.allowed[x][shares[x].argmax()] for x in spans if not chain.allowed[x].all()]
    return 100 * float(np.mean(hits))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--held-out", action="store_true")
    arguments = parser.parse_args()
    sets = {"treebank": list(treebank(arguments.data / "words/pud.conllu.gz"))}
    sets["own sentences"] = list(own_sentences())
    if not arguments.held_out:
        weights = fit(make_chain([sentence for some in sets.values() for sentence in some]))
        steps = np.clip(np.round(weights * model.STEPS), -127, 127).astype(np.int8)
        np.savez_compressed(model.WEIGHTS_FILE, weights=steps)
        print(f"Wrote {np.count_nonzero(steps):,} weights to {model.WEIGHTS_FILE.name}.")
        return
    weights = fit(make_chain([x for some in sets.values() for n, x in enumerate(some) if n % 5]))
    priors_alone = np.append(np.zeros(model.SLOTS), 1)
    for name, some in sets.items():
        chain = make_chain(some[::5])
        before, after = accuracy(chain, priors_alone), accuracy(chain, weights)
        print(f"{name}: {before:.1f}% of whole readings by the analyser, {after:.1f}% in context")


if __name__ == "__main__":
    main()
