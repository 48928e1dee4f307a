"""Comparing root extractors on a list of words whose roots are known."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from jidhr.errors import InputError
from jidhr.lexicon.loading import lexicon_roots
from jidhr.stemmers.gold import Gold, GoldWord, gold_words, root_key
from jidhr.stemmers.methods import LIST_METHODS, ROOT_METHODS
from jidhr.stemmers.root_list import LONGEST_ROOT, SHORTEST_ROOT, radicals_of
from jidhr.stemmers.stemmer import Stemmer
from jidhr.text import listed

Extractor = str | Callable[[str], str | None]

MISTAKE_COLUMNS = ["method", "word", "expected", "given", "count"]

# A built-in method first runs untimed, to compile and to bring its tables into memory.
_WARM_UP_WORDS = 10_000


@dataclass(frozen=True, slots=True)
class Mistake:
    """A word that a method got wrong, by the list."""

    word: str
    expected: tuple[str, ...]
    given: str | None
    count: float
    is_true_root: bool  # The list expects a verb, and the method gave that verb's root.


@dataclass(frozen=True, slots=True)
class MethodScore:
    """How one method did. Shares run from 0 to 1, and no answer is wrong where a root is due."""

    method: str
    accuracy: float  # each row of the list counts once
    token_accuracy: float  # each row counts as often as its word occurs
    accuracy_with_true_roots: float  # `accuracy`, if a listed verb's root is right too
    unanswered: float
    words_per_second: float
    mistakes: list[Mistake]  # commonest word first


@dataclass(frozen=True, slots=True)
class RootEvaluation:
    """The scores of some methods on one list. `verbs` maps its "roots" that are verbs to roots."""

    words: int
    tokens: float
    scores: list[MethodScore]
    verbs: dict[str, str]
    warnings: list[str]

    def accuracy_columns(self) -> dict[str, list[float]]:
        """Return the methods' accuracies, leaving out those kinds that this list makes the same."""
        columns = {"accuracy": [score.accuracy for score in self.scores]}
        if self.tokens != self.words:
            columns["by count"] = [score.token_accuracy for score in self.scores]
        if self.verbs:
            columns["with true roots"] = [score.accuracy_with_true_roots for score in self.scores]
        return columns

    def mistake_rows(self) -> list[dict[str, Any]]:
        """Return every method's mistakes as one table, whose columns are MISTAKE_COLUMNS."""
        rows = (
            (score.method, x.word, ";".join(x.expected) or "-", x.given or "-", x.count)
            for score in self.scores
            for x in score.mistakes
        )
        return [dict(zip(MISTAKE_COLUMNS, row, strict=True)) for row in rows]


def evaluate_roots(
    gold: Gold,
    methods: Iterable[Extractor] = ROOT_METHODS,
    *,
    roots: Iterable[str] | Literal["gold"] | None = None,
    k: float | None = None,
) -> RootEvaluation:
    """Score each method, a name or a function from a word to its root, on `gold`.

    The methods that choose from a list are given `roots`: "gold" means the right answers, as in
    Gadri and Moussaoui's experiment. `k` goes to bigram.
    """
    words = gold_words(gold)
    answers = list(dict.fromkeys(root for word in words for root in word.roots))
    if isinstance(roots, str) and roots == "gold":
        roots = sorted(filter(None, map(_listable, answers)))  # Their order would hint at answers.
    stemmers = _stemmers(listed(methods, "methods"), roots, k)
    verbs = find_verbs(answers)
    return RootEvaluation(
        words=len(words),
        tokens=sum(word.count for word in words),
        scores=[_score(stemmer, words, verbs) for stemmer in stemmers],
        verbs=verbs,
        warnings=[_verb_warning(verbs, len(answers))] if verbs else [],
    )


def find_verbs(entries: Sequence[str]) -> dict[str, str]:
    """Return the true root of each entry that is a verb, such as طار or اقتصد, and not a root."""
    known = set(lexicon_roots())
    suspects = [entry for entry in entries if root_key(entry) not in known or entry.endswith("ى")]
    found = Stemmer("root").reduce_words(["".join(entry.split()) for entry in suspects])
    return {
        entry: root
        for entry, root in zip(suspects, found, strict=True)
        if root and _is_verb_of(entry, root)
    }


def _is_verb_of(entry: str, root: str) -> bool:
    """Tell a verb, by its added letters or its alif, from a root that the lexicon lacks."""
    letters = radicals_of(entry)
    # Forms II to X start with one of these, or have an alif.
    has_prefix = len(letters) > len(root) and letters[0] in "ءات"
    return (has_prefix or "ا" in letters[1:] or letters.endswith("ى")) and root_key(entry) != root


def _verb_warning(verbs: dict[str, str], entries: int) -> str:
    examples = ", ".join(f"{verb} (root {root})" for verb, root in list(verbs.items())[:3])
    return (
        f'Verbs or other derived forms stand for {len(verbs):,} of the {entries:,} "roots" in this '
        f"list, so it counts their true roots as wrong: {examples}."
    )


def _listable(root: str) -> str | None:
    length = len(radicals_of(root))
    spelled = root_key(root) if length < SHORTEST_ROOT else root
    return spelled if SHORTEST_ROOT - 1 <= length <= LONGEST_ROOT else None


def _stemmers(
    methods: list[Extractor], roots: Iterable[str] | None, k: float | None
) -> list[Stemmer]:
    """Give each method the settings that it takes, and refuse one that none of them takes."""
    if not methods:
        raise InputError(f"Name at least one method: {', '.join(ROOT_METHODS)}.")
    if roots is not None and not any(method in LIST_METHODS for method in methods):
        raise InputError(f"A list of roots is only for {', '.join(LIST_METHODS)}.")
    if k is not None and "bigram" not in methods:
        raise InputError("k is only for bigram.")
    shared = None if roots is None else listed(roots, "roots")
    return [
        Stemmer(
            method,
            stop_words=False,
            roots=shared if method in LIST_METHODS else None,
            k=k if method == "bigram" else None,
        )
        for method in methods
    ]


def _score(stemmer: Stemmer, gold: list[GoldWord], verbs: dict[str, str]) -> MethodScore:
    words = [word.word for word in gold]
    stemmer.reduce_words(words[:_WARM_UP_WORDS] if isinstance(stemmer.method, str) else [])
    started = time.perf_counter()
    given = stemmer.reduce_words(words)
    seconds = time.perf_counter() - started

    keys = {root: root_key(root) for root in {*given, *(x for w in gold for x in w.roots)} if root}
    mistakes = []
    for word, root in zip(gold, given, strict=True):
        key = keys[root] if root else None
        is_right = any(keys[right] == key for right in word.roots) if word.roots else not root
        if not is_right:
            is_true_root = any(verbs[entry] == key for entry in word.roots if entry in verbs)
            mistakes.append(Mistake(word.word, word.roots, root, word.count, is_true_root))
    method = stemmer.method
    return MethodScore(
        method=method if isinstance(method, str) else getattr(method, "__name__", repr(method)),
        accuracy=1 - len(mistakes) / len(gold),
        token_accuracy=1 - sum(x.count for x in mistakes) / sum(word.count for word in gold),
        accuracy_with_true_roots=1 - sum(not x.is_true_root for x in mistakes) / len(gold),
        unanswered=given.count(None) / len(gold),
        words_per_second=len(gold) / seconds,
        mistakes=sorted(mistakes, key=lambda mistake: -mistake.count),
    )
