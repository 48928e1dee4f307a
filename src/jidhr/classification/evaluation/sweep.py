"""Measures classifiers on texts that they were not fitted on."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jidhr.classification.evaluation.metrics import Metrics, measure
from jidhr.classification.folds import deal, hold_out
from jidhr.classification.labels import Label, Labelled, RowCounts, number_labels
from jidhr.classification.model import probabilities_of
from jidhr.classification.training import TrainingSet, check_learner
from jidhr.errors import InputError
from jidhr.features.counting import WordCounter, WordCounts
from jidhr.features.recipe import BLEND, Recipe, StemmerSetting
from jidhr.features.rows import Bounds, Doubles, Ints, Mask, Rows
from jidhr.features.selection import check_select
from jidhr.records import Document
from jidhr.text import KEYS, StopWordSetting, batches, listed, scan

_TEST_SHARE = 1 / 3
_MISTAKES = 30
_EXCERPT = 300


@dataclass(frozen=True)
class Mistake:
    """The opening of a text that was given the wrong label."""

    text: str
    label: Label
    predicted: Label
    probability: float


@dataclass(frozen=True)
class Run:
    """One stemmer with one number of features. Folds are pooled."""

    stemmer: str
    select: int | None
    terms: int  # in the training texts before selection, averaged over the folds
    metrics: Metrics
    mistakes: list[Mistake]  # the most confident ones


@dataclass(frozen=True)
class Evaluation:
    """The runs of one sweep, by stemmer and then by number of features."""

    method: str  # how the test texts were chosen
    learner: str
    runs: list[Run]
    warnings: list[str]

    @property
    def best(self) -> Run:
        """The run with the highest macro-averaged F."""
        return max(self.runs, key=lambda run: run.metrics.macro.f)


class _Outcome(NamedTuple):
    """What one run made of one fold's test texts."""

    tested: Bounds
    guesses: Ints
    probabilities: Doubles
    terms: int


def evaluate_classifier(
    documents: Iterable[Document],
    *,
    test: Iterable[Document] | None = None,
    split: float | None = None,
    folds: int | None = None,
    stemmers: Sequence[StemmerSetting] = (BLEND,),
    selects: Sequence[int | None] = (None,),
    learner: Any = "svm",
    stop_words: StopWordSetting | None = None,
    seed: int = 0,
    on_progress: Callable[[int], None] = lambda models: None,
) -> Evaluation:
    """Try each stemmer with each number of features, as `Classifier` would fit them.

    The test texts are `test`, or the share `split` of the documents (a third by default), or each
    of `folds` folds in turn. Duplicates stay together, and `seed` decides the rest.
    """
    _check_method(test, split, folds, seed)
    check_learner(learner)
    stemmers, selects = listed(stemmers, "stemmers"), listed(selects, "numbers of features")
    if not stemmers or not selects:
        raise InputError("Give at least one stemmer and one number of features.")
    for select in selects:
        check_select(select)
    recipes = [Recipe(stemmer, stop_words) for stemmer in stemmers]

    training, testing = Labelled(documents), Labelled(test or ())
    texts = [*training, *testing]
    labels, targets = number_labels(training.labels + testing.labels)
    keys = _duplicate_keys(texts)
    if test is not None:
        method, masks = "a separate test set", [np.arange(len(texts)) >= len(training.labels)]
    elif folds is not None:
        if folds > len(np.unique(keys)):
            raise InputError(f"There are too few different texts for {folds:,} folds.")
        dealt = deal(targets, keys, folds, seed)
        method, masks = f"{folds} folds, seed {seed}", [dealt == fold for fold in range(folds)]
    else:
        share = split or _TEST_SHARE
        method, masks = f"{share:.0%} held out, seed {seed}", [hold_out(targets, keys, share, seed)]

    outcomes = defaultdict(list)
    for is_test in masks:
        for place, outcome in _try_fold(texts, targets, is_test, recipes, selects, learner):
            outcomes[place].append(outcome)
            on_progress(1)
    runs = [
        _pool(_name(stemmers[row]), selects[column], found, texts, labels, targets)
        for (row, column), found in outcomes.items()
    ]
    warnings = _warnings(training.counts + testing.counts, labels, targets, keys, masks)
    return Evaluation(method, _name(learner), runs, warnings)


def _check_method(test: object, split: float | None, folds: int | None, seed: int) -> None:
    if sum(choice is not None for choice in (test, split, folds)) > 1:
        raise InputError("Give only one of a test set, a split and a number of folds.")
    if split is not None and not 0 < split < 1:
        raise InputError(f"The split is the share to test on, between 0 and 1, but got {split}.")
    if folds is not None and folds < 2:
        raise InputError(f"Cross-validation needs at least 2 folds, but got {folds}.")
    if not 0 <= seed < 1 << 32:
        raise InputError(f"The seed must be from 0 to {(1 << 32) - 1}, but got {seed}.")


def _name(setting: Any) -> str:
    setting = getattr(setting, "method", setting) if not hasattr(setting, "fit") else setting
    return (
        setting
        if isinstance(setting, str)
        else getattr(setting, "__name__", type(setting).__name__)
    )


def _duplicate_keys(texts: list[str]) -> NDArray[np.bytes_]:
    """Return keys that are equal for texts of the same words, whatever their links or spelling."""
    keys = []
    for batch in batches(texts):
        tokens = scan(batch, KEYS)
        found = np.flatnonzero(tokens.is_word)
        words = tokens.words[found].respelled(KEYS)
        bounds = np.append(words.starts, len(words.units))[found.searchsorted(tokens.bounds)]
        for text, (start, end) in zip(batch, pairwise(bounds), strict=True):
            content = words.units[start:end].tobytes() or text.encode(errors="replace")
            keys.append(blake2b(content, digest_size=16).digest())
    return np.array(keys)


def _try_fold(
    texts: list[str],
    targets: Ints,
    is_test: Mask,
    recipes: list[Recipe],
    selects: list[int | None],
    learner: Any,
) -> Iterator[tuple[tuple[int, int], _Outcome]]:
    """Count the words once, stem and rank them once a stemmer, and learn once a run."""
    trained, tested = np.flatnonzero(~is_test), np.flatnonzero(is_test)
    if not len(tested) or len(np.unique(targets[trained])) < 2:
        raise InputError("There are too few different texts to train on some and test on others.")
    counted: dict[WordCounter, WordCounts] = {}
    for row, recipe in enumerate(recipes):
        if recipe.counter not in counted:
            counted[recipe.counter] = recipe.counter.count(texts[i] for i in trained)
        counts = counted[recipe.counter]
        training = TrainingSet(recipe, replace(counts, chunks=[*counts.chunks]), targets[trained])
        parts = batches(texts[i] for i in tested)
        rows = Rows.stacked([training.features.for_texts(part).rows(part) for part in parts])
        for column, select in enumerate(selects):
            shares = probabilities_of(rows, training.scorer(select, learner))
            guesses = np.array(training.labels, np.int32)[shares.argmax(axis=1)]
            outcome = _Outcome(tested, guesses, shares.max(axis=1), training.vocabulary.width)
            yield (row, column), outcome


def _pool(
    stemmer: str,
    select: int | None,
    outcomes: list[_Outcome],
    texts: list[str],
    labels: list[Label],
    targets: Ints,
) -> Run:
    *arrays, terms = zip(*outcomes, strict=True)
    tested, guesses, probabilities = map(np.concatenate, arrays)
    truths = targets[tested]
    wrong = np.flatnonzero(guesses != truths)
    mistakes = [
        Mistake(
            _excerpt(texts[tested[i]]),
            labels[truths[i]],
            labels[guesses[i]],
            float(probabilities[i]),
        )
        for i in wrong[np.argsort(-probabilities[wrong], kind="stable")[:_MISTAKES]]
    ]
    metrics = measure(labels, truths, guesses, probabilities)
    return Run(stemmer, select, round(sum(terms) / len(terms)), metrics, mistakes)


def _excerpt(text: str) -> str:
    return text if len(text) <= _EXCERPT else text[:_EXCERPT].rsplit(" ", 1)[0] + " …"


def _warnings(
    counts: RowCounts,
    labels: list[Label],
    targets: Ints,
    keys: NDArray[np.bytes_],
    masks: list[Mask],
) -> list[str]:
    warnings = counts.warnings()
    if repeated := sum(np.isin(keys[mask], keys[~mask]).sum() for mask in masks):
        warnings.append(f"Test texts that are also training texts: {repeated:,}.")
    unseen = {number for mask in masks for number in np.setdiff1d(targets[mask], targets[~mask])}
    if unseen:
        names = ", ".join(str(labels[number]) for number in sorted(unseen)[:10])
        warnings.append(f"These labels were tested with no text to learn them from: {names}.")
    return warnings
