"""Finds the texts whose label is probably wrong, by asking a model that never saw them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from jidhr.classification.labels import Labelled, read_cells
from jidhr.classification.learners.held_out import hold_out_scores, settle
from jidhr.classification.learners.svm import no_duals
from jidhr.classification.targets import Targets, number_labels
from jidhr.classification.training import blend_of
from jidhr.features.blend.reading import MarkedTexts, read_texts
from jidhr.features.design import Design
from jidhr.features.rows import Bounds, Doubles, Mask
from jidhr.records import Document

_LEAST_DOUBT = 0.75


class Suspect(NamedTuple):
    """The text at `index` has `label`, but a model would give it `suggested`.

    `probability` is the model's that `label` is wrong. With several labels a text, both are lists.
    """

    index: int  # type: ignore[assignment]
    label: Any
    suggested: Any
    probability: float


def suspects(texts: Iterable[str], labels: Iterable[Any]) -> list[Suspect]:
    """Return the texts that a model would label otherwise, likeliest mistakes first."""
    return _suspects(read_texts(texts, None), number_labels(labels))


def suspect_documents(
    documents: Iterable[Document], *, separator: str | None = None
) -> list[Suspect]:
    """Return `suspects` among documents, read as `Classifier.fit_documents` reads them."""
    labelled = Labelled(documents)
    texts = read_texts(iter(labelled), None)
    found = _suspects(texts, number_labels(read_cells(labelled.cells, separator)))
    places = np.delete(np.arange(labelled.counts.used + len(labelled.skipped)), labelled.skipped)
    return [each._replace(index=int(places[each.index])) for each in found]


def _suspects(texts: MarkedTexts, targets: Targets) -> list[Suspect]:
    design = blend_of(texts, targets).design
    judged, guesses, doubts, probabilities = _judge(design, targets)
    differs = (guesses != targets.matrix(judged)).any(axis=1) & (design.sizes[judged] > 0)
    if targets.is_multilabel:  # Half of all texts have some label that is a toss-up.
        differs &= doubts >= _LEAST_DOUBT
    found = []
    for at in np.lexsort((judged, -doubts)):
        if differs[at]:
            own = np.flatnonzero(guesses[at])
            names = [targets.labels[label] for label in own[np.argsort(-probabilities[at, own])]]
            suggested = names if targets.is_multilabel else names[0]
            found.append(
                Suspect(int(judged[at]), targets.of(judged[at]), suggested, float(doubts[at]))
            )
    return found


def _judge(design: Design, targets: Targets) -> tuple[Bounds, Mask, Doubles, Doubles]:
    """Return the texts that could be held out, their guesses, doubts and probabilities."""
    duals = no_duals(len(targets), len(targets.labels))
    held = hold_out_scores(design, targets, duals, len(targets), len(targets))
    _, calibration, scores = settle(held, design, targets)
    if not targets.is_multilabel:  # A bias and a sharpness for each label only blur the order.
        shared = np.full_like(calibration.sharpness, calibration.sharpness.mean())
        calibration = replace(calibration, bias=0 * shared, sharpness=shared)
    probabilities = calibration.probabilities(scores, held.sizes)[held.is_whole]
    judged = held.texts[held.is_whole]
    truths = targets.matrix(judged)
    if targets.is_multilabel:
        guesses, doubts = probabilities > 0.5, np.abs(probabilities - truths).max(axis=1)
    else:
        guesses = probabilities.argmax(axis=1)[:, None] == np.arange(len(targets.labels))
        doubts = 1 - probabilities[truths]
    return judged, guesses, doubts, probabilities
