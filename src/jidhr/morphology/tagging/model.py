"""The tagger's model: a conditional random field over the candidates of a sentence's words.

A feature is a combination of attributes, and its weight is found by hashing them. Some features are
a candidate's own, and are summed once for each distinct word. The others pair a *view* of it with a
view of a neighbour. `scripts/fit_tagger.py` fits the weights.
"""

from functools import cache
from pathlib import Path

import numpy as np

from jidhr._native.kernel import as_int, inner_kernel
from jidhr.morphology.kernels.records import Table
from jidhr.morphology.tagging.attributes import Attribute, mix

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
STEPS = 16  # A weight is one byte, in these steps to a unit of log odds.
SLOT_BITS = 18  # A feature's key is its slot and, above that, a byte that tells it from others.
PRIOR_KEY = 0  # of the weight of the analyser's own log odds

_SLOT_MASK, _KEY_MASK = (1 << SLOT_BITS) - 1, (1 << SLOT_BITS + 8) - 1

_OWN = [
    "tag",
    "tag listed_tag",
    "tag listed_tag word_class",
    "tag listed_tag word_class odds",
    "tag listed_tag rank",
    "tag slips",
    "is_dialect",
    "tag is_dialect",
    "tag word",
    "tag word vowelled",
    "tag stem",
    "tag lemma",
    "tag vowelled",
    "tag state agreement verb_form",
    "tag proclitic",
    "tag enclitic",
    "tag word_class proclitic",
    "tag word_class enclitic",
    "tag word_class length",
    "tag word_class first",
    "tag word_class first_two",
    "tag word_class last",
    "tag word_class last_two",
    "tag word_class first last",
]
_VIEWS = {
    "tag": "tag",
    "start": "tag proclitic_tags state verb_form",
    "end": "kind state enclitic_tags",
    "kind": "kind proclitic",
    "agreement": "tag proclitic_tags state agreement",
    "lemma": "tag lemma enclitic_tags",
    "listed": "tag listed_tag word_class",
    "dialect": "is_dialect",
    "inflection": "tag agreement verb_form",
    "enclitic": "tag enclitic",
}
# The view of a word's candidate, and that of a candidate of the next word.
_ADJACENT = [
    ("tag", "tag"),
    ("tag", "start"),
    ("end", "tag"),
    ("end", "start"),
    ("end", "kind"),
    ("start", "kind"),
    ("agreement", "agreement"),
    ("lemma", "start"),
    ("tag", "lemma"),
    ("listed", "listed"),
]
# How far away a word is, the view of its first candidate, and the view of this candidate.
_DISTANT = [(-2, "end", "start"), (-2, "agreement", "agreement"), (2, "kind", "tag")]

# The views that have a second weight, for a line whose other words show that it is in a dialect.
_IN_DIALECT = ["tag", "start", "listed", "dialect", "inflection", "enclitic"]
_WORDS_FOR_ONE_IN_DIALECT = 25


def _table(templates: list[str]) -> Table:
    rows = [[Attribute[name].value for name in template.split()] for template in templates]
    width = max(map(len, rows))
    return np.array([row + [Attribute["nothing"].value] * (width - len(row)) for row in rows])


_view = list(_VIEWS).index
OWN, VIEWS = _table(_OWN), _table(list(_VIEWS.values()))
ADJACENT = np.array([(_view(left), _view(right)) for left, right in _ADJACENT])
DISTANT = np.array([(offset, _view(far), _view(near)) for offset, far, near in _DISTANT])
IN_DIALECT = np.array(list(map(_view, _IN_DIALECT)))


def weight_table(keys: Table, weights: Table) -> Table:
    """Return the hash table of some features, no two of which have the same slot."""
    table = np.zeros(1 << SLOT_BITS, np.int16)
    table[keys & _SLOT_MASK] = weights.astype(np.int16) << 8 | keys >> SLOT_BITS
    return table


@cache
def load_weights() -> Table:
    """Return the hash table of the fitted weights."""
    with np.load(WEIGHTS_FILE) as stored:
        return weight_table(stored["keys"], stored["weights"])


@inner_kernel
def weight_of(key: int, table: Table) -> int:
    """Return a feature's weight, which is 0 if the model does not know it."""
    entry = as_int(table[np.uint64(key & _SLOT_MASK)])
    return (entry >> 8) * (entry & 255 == key >> SLOT_BITS)


@inner_kernel
def _combined(seed: int, attributes: Table, template: Table) -> int:
    for name in template:
        seed = mix(seed, as_int(attributes[name]))
    return seed


@inner_kernel
def own_key(attributes: Table, number: int) -> int:
    """Return the key of one of a candidate's OWN features."""
    return _combined(number, attributes, OWN[number]) & _KEY_MASK


@inner_kernel
def view(attributes: Table, number: int) -> int:
    """Return one of a candidate's VIEWS."""
    return _combined(len(OWN) + number, attributes, VIEWS[number])


@inner_kernel
def _pair_key(other: int, own: int, offset: int) -> int:
    """Return the key of two views. `offset` is 0 for neighbours."""
    return (as_int(other) >> 2) + own + offset & _KEY_MASK


@inner_kernel
def adjacent_key(left: Table, right: Table, number: int) -> int:
    """Return the key of one of the ADJACENT features, given the views of two candidates."""
    return _pair_key(left[ADJACENT[number, 0]], right[ADJACENT[number, 1]], as_int(0))


@inner_kernel
def distant_key(far: Table, near: Table, number: int) -> int:
    """Return the key of one of the DISTANT features, given the views of two candidates."""
    return _pair_key(far[DISTANT[number, 1]], near[DISTANT[number, 2]], DISTANT[number, 0])


@inner_kernel
def dialect_key(views: Table, number: int) -> int:
    """Return the key of one of a candidate's IN_DIALECT features."""
    return _pair_key(as_int(0), views[IN_DIALECT[number]], as_int(1))


@inner_kernel
def is_in_dialect(dialect_words: int, words: int) -> bool:
    """Return whether so many words of a dialect make a line dialectal."""
    return dialect_words * _WORDS_FOR_ONE_IN_DIALECT >= words
