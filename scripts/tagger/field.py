"""Fits the conditional random field to labelled sentences.

A label may allow several of a word's candidates, so the fit maximises the probability of all the
allowed paths together.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from tagger.labels import Label

from jidhr._native.kernel import kernel
from jidhr.lexicon.grammar import UPOS, feature_dict
from jidhr.morphology.tagging.attributes import Attribute, list_candidates
from jidhr.morphology.tagging.clitics import affix_table
from jidhr.morphology.tagging.model import (
    ADJACENT,
    DISTANT,
    IN_DIALECT,
    OWN,
    PRIOR_KEY,
    SLOT_BITS,
    STEPS,
    VIEWS,
    adjacent_key,
    dialect_key,
    distant_key,
    is_in_dialect,
    own_key,
    view,
)
from jidhr.text import Words, scan

Array = NDArray[Any]

PENALTY = 3.0  # on the squares of the weights
ITERATIONS = 50
EDGE = Label(".")
_NO_FEATURE = 1  # a key that all the candidates of a word have or none, so it gets no weight


class Weights(NamedTuple):
    """The weights of some features, whose keys are in order."""

    keys: Array
    values: Array

    def of(self, keys: Array) -> Array:
        """Return the weight of each key, or 0."""
        places = self.keys.searchsorted(keys).clip(max=len(self.keys) - 1)
        return self.values[places] * (self.keys[places] == keys)

    def packed(self) -> "Weights":
        """Return them as the tagger holds them: in bytes, and only the heaviest of each slot."""
        steps = np.round(self.values * STEPS).clip(-127, 127).astype(np.int8)
        order = np.argsort(-np.abs(self.values) - 100 * (self.keys == PRIOR_KEY), kind="stable")
        order = order[steps[order] != 0]
        _, firsts = np.unique(self.keys[order] % (1 << SLOT_BITS), return_index=True)
        kept = np.sort(order[firsts])
        return Weights(self.keys[kept].astype(np.uint32), steps[kept])


class Chain(NamedTuple):
    """All the sentences as one chain, with two EDGEs between each two.

    Token `t` has the nodes from `bounds[t]` to `bounds[t + 1]`. The edges into it come in the order
    of their right nodes, and then of their left ones.
    """

    bounds: Array
    priors: Array
    allowed: Array
    node_keys: Array
    edge_keys: Array


@kernel
def _views(attributes: Array) -> Array:
    """Return the views of each candidate."""
    views = np.empty((len(attributes), len(VIEWS)), np.int32)
    for node in range(len(attributes)):
        for number in range(len(VIEWS)):
            views[node, number] = view(attributes[node], number)
    return views


@kernel
def _own_keys(attributes: Array) -> Array:
    """Return the keys of each candidate's OWN features."""
    keys = np.empty((len(attributes), len(OWN)), np.int32)
    for node in range(len(attributes)):
        for number in range(len(OWN)):
            keys[node, number] = own_key(attributes[node], number)
    return keys


@kernel
def _sentence_keys(views: Array, bounds: Array, dialect_words: Array, words: Array) -> Array:
    """Return the keys of each node's DISTANT and IN_DIALECT features."""
    keys = np.full((len(views), len(DISTANT) + len(IN_DIALECT)), _NO_FEATURE, np.int32)
    for token in range(len(words)):
        for node in range(bounds[token], bounds[token + 1]):
            for number in range(len(DISTANT)):
                far = bounds[min(max(token + DISTANT[number, 0], 0), len(words) - 1)]
                keys[node, number] = distant_key(views[far], views[node], number)
            for number in range(
                len(IN_DIALECT) * is_in_dialect(dialect_words[token], words[token])
            ):
                keys[node, len(DISTANT) + number] = dialect_key(views[node], number)
    return keys


@kernel
def _edge_keys(views: Array, bounds: Array) -> Array:
    sizes = np.diff(bounds)
    keys, edge = np.empty(((sizes[1:] * sizes[:-1]).sum(), len(ADJACENT)), np.int32), 0
    for token in range(1, len(sizes)):
        for node in range(bounds[token], bounds[token + 1]):
            for left in range(bounds[token - 1], bounds[token]):
                for number in range(len(ADJACENT)):
                    keys[edge, number] = adjacent_key(views[left], views[node], number)
                edge += 1
    return keys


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
def _sums(keys: Array, weights: Array) -> Array:
    sums = np.zeros(len(keys))
    for row in range(len(keys)):
        for column in range(keys.shape[1]):
            sums[row] += weights[keys[row, column]]
    return sums


@kernel
def _spread(keys: Array, amounts: Array, gradient: Array) -> None:
    for row in range(len(keys)):
        if abs(amounts[row]) > 1e-7:
            for column in range(keys.shape[1]):
                gradient[keys[row, column]] += amounts[row]


def _tokens(sentences: list[list[Label]]) -> tuple[list[Label], Words, Array]:
    """Return each token's label, word and sentence. A word of several tokens loses its label."""
    lines = [[EDGE, *sentence, EDGE] for sentence in sentences]
    words = [word for line in lines for word in line]
    tokens = scan([word.text for word in words])
    counts = np.diff(tokens.bounds)
    kept = [x if count == 1 else Label(x.text) for x, count in zip(words, counts, strict=True)]
    labels = [kept[place] for place in np.repeat(np.arange(len(kept)), counts)]
    owners = np.repeat(np.arange(len(lines)), list(map(len, lines)))
    return labels, tokens.words, np.repeat(owners, counts)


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


def make_chain(sentences: list[list[Label]]) -> Chain:
    """Lay sentences out for fitting."""
    labels, words, owners = _tokens(sentences)
    candidates = list_candidates(words)
    records, described = candidates.records, _described(candidates)
    bounds = records["word"].searchsorted(np.arange(len(labels) + 1))
    spans = zip(labels, bounds[:-1].tolist(), bounds[1:].tolist(), strict=True)
    allowed = [each for label, a, b in spans for each in label.allowed(described[a:b])]
    attributes, priors = np.ascontiguousarray(records["attributes"]), records["prior"].astype(float)
    # The first allowed candidate stands for the one that the fitted weights will put first.
    places = np.flatnonzero(allowed)
    leaders = places[places.searchsorted(bounds[:-1])]
    views, is_dialect = _views(attributes), attributes[leaders, Attribute["is_dialect"]]
    others = np.bincount(owners, is_dialect).astype(int)[owners] - is_dialect
    in_sentence = _sentence_keys(views, bounds, others, np.bincount(owners)[owners])
    node_keys = np.hstack([_own_keys(attributes), in_sentence])
    return Chain(bounds, priors, np.array(allowed), node_keys, _edge_keys(views, bounds))


def _odds(chain: Chain, weights: Array) -> tuple[Array, Array]:
    """Return the odds of each node and each edge. The first weight is that of the priors."""
    nodes = _sums(chain.node_keys, weights) + weights[0] * chain.priors
    return np.exp(nodes), np.exp(_sums(chain.edge_keys, weights))


def _numbered(chain: Chain) -> tuple[Chain, Array]:
    """Return a chain's distinct keys, from PRIOR_KEY, and the chain with their places for them."""
    keys = np.unique(np.concatenate([[PRIOR_KEY], chain.node_keys.flat, chain.edge_keys.flat]))
    nodes, edges = (
        keys.searchsorted(x).astype(np.int32) for x in (chain.node_keys, chain.edge_keys)
    )
    return chain._replace(node_keys=nodes, edge_keys=edges), keys


def fit(chain: Chain) -> Weights:
    """Return the weight of each feature that occurs in a chain."""
    chain, keys = _numbered(chain)
    start = np.append(1.0, np.zeros(len(keys) - 1))  # the analyser alone
    # Steps are scaled by how often a feature occurs, which L-BFGS would take long to find out.
    uses = np.zeros(len(keys))
    _, node_shares, edge_shares = _marginals(chain.bounds, *_odds(chain, start))
    _spread(chain.node_keys, node_shares, uses)
    _spread(chain.edge_keys, edge_shares, uses)
    uses[0] = 4 * len(chain.bounds)
    scales = (PENALTY + 0.05 * uses) ** -0.5

    def loss(scaled: Array) -> tuple[float, Array]:
        weights = scaled * scales
        nodes, edges = _odds(chain, weights)
        every, node_shares, edge_shares = _marginals(chain.bounds, nodes, edges)
        right, right_nodes, right_edges = _marginals(chain.bounds, nodes * chain.allowed, edges)
        gradient = PENALTY * weights
        _spread(chain.node_keys, node_shares - right_nodes, gradient)
        _spread(chain.edge_keys, edge_shares - right_edges, gradient)
        gradient[0] += (node_shares - right_nodes) @ chain.priors
        return every - right + PENALTY * (weights @ weights) / 2, gradient * scales

    options = {"maxiter": ITERATIONS, "maxcor": 6}
    found = minimize(loss, start / scales, jac=True, method="L-BFGS-B", options=options)
    return Weights(keys, found.x * scales)


def accuracy(chain: Chain, weights: Weights) -> float:
    """Return how often the likeliest candidate is allowed, of the words where not all are."""
    chain, keys = _numbered(chain)
    _, shares, _ = _marginals(chain.bounds, *_odds(chain, weights.of(keys)))
    spans = [slice(*pair) for pair in zip(chain.bounds[:-1], chain.bounds[1:], strict=True)]
    hits = [chain.allowed[x][shares[x].argmax()] for x in spans if not chain.allowed[x].all()]
    return 100 * float(np.mean(hits))
