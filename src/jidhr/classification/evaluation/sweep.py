"""Measures classifiers on texts that they were not fitted on."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jidhr.classification.evaluation.metrics import Metrics, measure
from jidhr.classification.labels import Labelled, RowCounts, read_cells, separator_for
from jidhr.classification.learners.folds import deal, hold_out
from jidhr.classification.model import Model
from jidhr.classification.targets import Label, Targets, number_labels
from jidhr.classification.training import TrainingSet, check_learner, default_model, is_default
from jidhr.errors import InputError
from jidhr.features.blend.reading import read_texts
from jidhr.features.counting import WordCounter, WordCounts
from jidhr.features.recipe import BLEND, Recipe, StemmerSetting
from jidhr.features.rows import Bounds, Doubles, Mask
from jidhr.features.selection import check_select
from jidhr.records import Document
from jidhr.text import KEYS, StopWordSetting, batches, listed, scan

_TEST_SHARE = 1 / 3
_MISTAKES = 30
_EXCERPT = 300


@dataclass(frozen=True)
class Mistake:
    """The opening of a text that was given the wrong label. Several labels come joined."""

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
    counts: RowCounts

    @property
    def best(self) -> Run:
        """The run with the highest macro-averaged F."""
        return max(self.runs, key=lambda run: run.metrics.macro.f)


class _Outcome(NamedTuple):
    """What one run made of one fold's test texts."""

    tested: Bounds
    guesses: Mask
    probabilities: Doubles
    terms: int
    unknown: int  # texts with no known word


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
    separator: str | None = None,
    seed: int = 0,
    on_progress: Callable[[int], None] = lambda models: None,
) -> Evaluation:
    """Try each stemmer with each number of features, as `Classifier` would fit them.

    The test texts are `test`, or the share `split` of the documents (a third by default), or each
    of `folds` folds in turn. Duplicates stay together, and `seed` decides the rest. Titles and
    `separator` are as in `Classifier.fit_documents`.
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
    targets = number_labels(read_cells(training.cells + testing.cells, separator))
    keys = _duplicate_keys(texts)
    if test is not None:
        method, masks = "a separate test set", [np.arange(len(texts)) >= len(training.cells)]
    elif folds is not None:
        if folds > len(np.unique(keys)):
            raise InputError(
                f"There are too few different texts for {folds:,} folds.", code="too_few_texts"
            )
        dealt = deal(targets.strata, keys, folds, seed)
        method, masks = f"{folds} folds, seed {seed}", [dealt == fold for fold in range(folds)]
    else:
        share = split or _TEST_SHARE
        method = f"{share:.0%} held out, seed {seed}"
        masks = [hold_out(targets.strata, keys, share, seed)]

    outcomes = defaultdict(list)
    for is_test in masks:
        fold = _Fold(texts, targets, is_test)
        for row, (stemmer, recipe) in enumerate(zip(stemmers, recipes, strict=True)):
            for column, select in enumerate(selects):
                if is_default(stemmer, select, learner):
                    outcomes[row, column].append(fold.try_default(stop_words))
                else:
                    outcomes[row, column].append(fold.try_recipe(recipe, select, learner))
                on_progress(1)
    runs = [
        _pool(_name(stemmers[row]), selects[column], found, texts, targets)
        for (row, column), found in outcomes.items()
    ]
    unknown = max(sum(outcome.unknown for outcome in found) for found in outcomes.values())
    warnings = _warnings(targets, keys, masks, unknown)
    return Evaluation(method, _name(learner), runs, warnings, training.counts + testing.counts)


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


class _Fold:
    """Counts its words once, stems and ranks them once a stemmer, and learns once a run."""

    def __init__(self, texts: list[str], targets: Targets, is_test: Mask) -> None:
        trained, self._tested = np.flatnonzero(~is_test), np.flatnonzero(is_test)
        self._targets, self._width = targets.take(trained), len(targets.labels)
        if not len(self._tested) or len(self._targets.labels) < 2:
            raise InputError(
                "There are too few different texts to train on some and test on others.",
                code="too_few_texts",
            )
        self._training, self._test = ([texts[i] for i in part] for part in (trained, self._tested))
        self._counted: dict[WordCounter, WordCounts] = {}
        self._latest: dict[Recipe, TrainingSet] = {}

    def try_default(self, stop_words: StopWordSetting | None) -> _Outcome:
        model = default_model(read_texts(self._training, stop_words), self._targets)
        return self._outcome(model, len(model.predictor.table.idf) - 1)  # type: ignore[union-attr]

    def try_recipe(self, recipe: Recipe, select: int | None, learner: Any) -> _Outcome:
        if recipe.counter not in self._counted:
            self._counted[recipe.counter] = recipe.counter.count(self._training)
        if recipe not in self._latest:
            counts = self._counted[recipe.counter]
            copied = replace(counts, chunks=[*counts.chunks])
            self._latest = {recipe: TrainingSet(recipe, copied, self._targets)}
        training = self._latest[recipe]
        return self._outcome(training.model(select, learner), training.vocabulary.width)

    def _outcome(self, model: Model, terms: int) -> _Outcome:
        own, best = model.predict(self._test)
        shape, columns = (len(own), self._width), np.array(model.labels)
        guesses, probabilities = np.zeros(shape, bool), np.zeros(shape)
        probabilities[:, columns] = own = model.completed(own, best)
        guesses[:, columns] = model.given(own)
        return _Outcome(self._tested, guesses, probabilities, terms, int(sum(best == len(columns))))


def _pool(
    stemmer: str, select: int | None, outcomes: list[_Outcome], texts: list[str], targets: Targets
) -> Run:
    def named(row: Mask) -> Label:
        names = [labels[label] for label in np.flatnonzero(row)]
        return separator_for(labels).join(map(str, names)) if targets.is_multilabel else names[0]

    *arrays, terms, _ = zip(*outcomes, strict=True)
    tested, guesses, probabilities = map(np.concatenate, arrays)
    labels, truths = targets.labels, targets.matrix(tested)
    # How sure the model was of its surest error: a label that it gave, or one that it withheld.
    errors = truths != guesses if targets.is_multilabel else guesses & ~truths
    sureness = (np.where(guesses, probabilities, 1 - probabilities) * errors).max(axis=1)
    wrong = np.flatnonzero(errors.any(axis=1))
    mistakes = [
        Mistake(_excerpt(texts[tested[i]]), named(truths[i]), named(guesses[i]), float(sureness[i]))
        for i in wrong[np.argsort(-sureness[wrong], kind="stable")[:_MISTAKES]]
    ]
    metrics = measure(labels, truths, guesses, probabilities, is_multilabel=targets.is_multilabel)
    return Run(stemmer, select, round(sum(terms) / len(terms)), metrics, mistakes)


def _excerpt(text: str) -> str:
    return text if len(text) <= _EXCERPT else text[:_EXCERPT].rsplit(" ", 1)[0] + " …"


def _warnings(
    targets: Targets, keys: NDArray[np.bytes_], masks: list[Mask], unknown: int
) -> list[str]:
    warnings = []
    if repeated := sum(np.isin(keys[mask], keys[~mask]).sum() for mask in masks):
        warnings.append(f"Test texts that are also training texts: {repeated:,}.")
    if unknown:
        warnings.append(f"Test texts with no known word, given the commonest label: {unknown:,}.")
    pairs = zip(targets.labels, targets.members, strict=True)
    if unseen := [str(label) for label, rows in pairs if any(mask[rows].all() for mask in masks)]:
        names = ", ".join(unseen[:10])
        warnings.append(f"These labels were tested with no text to learn them from: {names}.")
    return warnings
