"""Inflects a listed word that AlKhalil lacks like one that it has: أرخص like أكبر."""

import re
from collections import Counter, defaultdict

import numpy as np

from jidhr.lexicon.build.dictionary import Dictionary, Headword
from jidhr.lexicon.build.paradigms import Paradigms, Sense
from jidhr.lexicon.build.spelling import fill, skeleton, unvowelled
from jidhr.lexicon.format import RADICALS, WordClass

_FEWEST_MODELS = 8  # A rarer pattern fits loanwords as often as it fits Arabic words.


def _weaknesses(root: str) -> str:
    """Roots that agree in this inflect alike."""
    doubled = "=" if root[-1] == root[-2] else ""
    return re.sub("[^ءوي]", "-", root) + doubled


def _models(derived: Paradigms) -> dict[str, list[int]]:
    """Return, for each kind of root, one sense of each regular pattern."""
    models: dict[str, dict[tuple[str, WordClass], int]] = defaultdict(dict)
    uses = Counter(sense.template for sense in derived.senses)
    for number, sense in enumerate(derived.senses):
        is_common = sense.word_class == WordClass.PERFECT or uses[sense.template] >= _FEWEST_MODELS
        # A last ت or ن merges with some endings, and a primitive noun has plurals of its own.
        if is_common and sense.kind != "primitive" and sense.root[-1] not in "تن" + RADICALS:
            models[_weaknesses(sense.root)].setdefault((sense.template, sense.word_class), number)
    return {kind: list(numbers.values()) for kind, numbers in models.items()}


def with_analogies(derived: Paradigms, dictionary: Dictionary) -> Paradigms:
    """Add each listed noun and verb that is a known root in a regular pattern, vowels and all."""
    missing = {*dictionary.roots, *dictionary.news_shares, *dictionary.modern_shares}
    missing -= {Headword(skeleton(sense.lemma), sense.word_class) for sense in derived.senses}
    missing -= {Headword(name.lemma, WordClass.NOUN) for name in dictionary.all_names()}
    missing -= {Headword(plural, WordClass.NOUN) for plural in dictionary.singulars}
    bare_missing = {unvowelled(word.lemma) for word in missing}
    roots = defaultdict(list)
    for root in sorted({sense.root for sense in derived.senses} - {RADICALS}):
        roots[_weaknesses(root)].append(root)
    rows = np.argsort(derived.sense_of_row, kind="stable")
    bounds = derived.sense_of_row[rows].searchsorted(np.arange(len(derived.senses) + 1))
    senses: list[Sense] = []
    shapes = []
    for kind, models in _models(derived).items():
        for number in models:
            model = derived.senses[number]
            outline = re.sub(r"\d", lambda d: f"{{{int(d[0]) - 1}}}", unvowelled(model.template))
            for root in (root for root in roots[kind] if outline.format(*root) in bare_missing):
                lemma = fill(model.template, root)
                word = Headword(skeleton(lemma), model.word_class)
                if word in missing and root in (dictionary.roots.get(word) or {root}):
                    senses.append(model._replace(root=root, lemma=lemma))
                    shapes.append(derived.shape_of_row[rows[bounds[number] : bounds[number + 1]]])
    owners = np.repeat(np.arange(len(senses)), [len(some) for some in shapes])
    return Paradigms(
        derived.senses + senses,
        derived.shapes,
        np.concatenate([derived.sense_of_row, owners + len(derived.senses)]),
        np.concatenate([derived.shape_of_row, *shapes]),
    )
