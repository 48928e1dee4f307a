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
SLOTS = 1 << 20
STEPS = 32  # A weight is one byte, in these steps to a unit of log odds.
PRIOR_SLOT = SLOTS  # one more, which holds the weight of the analyser's own log odds

_OWN = [
    "tag",
    "tag listed_tag",
    "tag listed_tag word_class",
    "tag listed_tag word_class odds",
    "tag listed_tag rank",
    "tag slips",
    "tag word",
    "tag stem",
    "tag lemma",
    "tag vowelled",
    "tag listed_tag shape",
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


def _table(templates: list[str]) -> Table:
    rows = [[Attribute[name].value for name in template.split()] for template in templates]
    width = max(map(len, rows))
    return np.array([row + [Attribute["nothing"].value] * (width - len(row)) for row in rows])


_view = list(_VIEWS).index
OWN, VIEWS = _table(_OWN), _table(list(_VIEWS.values()))
ADJACENT = np.array([(_view(left), _view(right)) for left, right in _ADJACENT])
DISTANT = np.array([(offset, _view(far), _view(near)) for offset, far, near in _DISTANT])


@cache
def load_weights() -> Table:
    """Return the weight of each slot."""
    with np.load(WEIGHTS_FILE) as stored:
        return np.asarray(stored["weights"])


@inner_kernel
def _combined(seed: int, attributes: Table, template: Table) -> int:
    for name in template:
        seed = mix(seed, as_int(attributes[name]))
    return seed


@inner_kernel
def own_slot(attributes: Table, number: int) -> int:
    """Return the slot of one of a candidate's OWN features."""
    return _combined(number, attributes, OWN[number]) & SLOTS - 1


@inner_kernel
def view(attributes: Table, number: int) -> int:
    """Return one of a candidate's VIEWS."""
    return _combined(len(OWN) + number, attributes, VIEWS[number])


@inner_kernel
def adjacent_slot(left: Table, right: Table, number: int) -> int:
    """Return the slot of one of the ADJACENT features, given the views of two candidates."""
    return as_int((left[ADJACENT[number, 0]] >> 7) + right[ADJACENT[number, 1]]) & SLOTS - 1


@inner_kernel
def distant_slot(far: Table, near: Table, number: int) -> int:
    """Return the slot of one of the DISTANT features, given the views of two candidates."""
    return as_int((far[DISTANT[number, 1]] >> 3 + number) + near[DISTANT[number, 2]]) & SLOTS - 1
