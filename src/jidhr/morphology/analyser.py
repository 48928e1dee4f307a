"""The root, the lemma, the stem and the readings of one word."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

import numpy as np

from jidhr.lexicon.grammar import UPOS, Features, feature_dict
from jidhr.morphology.kernels.writing import LEMMA, ROOT, STEM
from jidhr.morphology.readings import PartOfSpeech, best_part, best_readings
from jidhr.morphology.whole import WholeReadings, affix_clitics, whole_readings
from jidhr.text import check_text, is_missing, listed, normalize, scan_word, scan_words
from jidhr.text.scanning import not_a_text

Answer = TypeVar("Answer")

_PART_NAMES = [part.name.lower() for part in PartOfSpeech]
_MOST_READINGS = 48
_MOST_REMEMBERED, _LONGEST_REMEMBERED = 200_000, 40


class Analysis(NamedTuple):
    """One reading of a word.

    `vowelled` is the lemma with its vowels. `upos` and `features` are those of Universal
    Dependencies, and `pos` is the coarser noun, verb, particle, name or foreign.
    """

    root: str | None
    lemma: str
    stem: str
    pattern: str | None
    pos: str
    proclitic: str
    enclitic: str
    probability: float
    vowelled: str
    upos: str
    features: Features


class _Answers(dict[str, Answer]):
    """One part of the words that were asked for lately."""

    def __init__(self, part: int) -> None:
        self._part = part

    def __missing__(self, word: str) -> Any:
        if not isinstance(word, str) and is_missing(word):
            return None
        found = scan_word(word)
        answer: Any = best_part(self._part, found) if len(found.starts) else ""
        answer = answer or (None if self._part == ROOT else normalize(word))
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        if len(word) <= _LONGEST_REMEMBERED:
            self[word] = answer
        return answer


_roots = _Answers[str | None](ROOT)
_lemmas, _stems = _Answers[str](LEMMA), _Answers[str](STEM)


def root(word: str) -> str | None:
    """Return a word's likeliest root: None for a particle, a foreign word or one not in Arabic."""
    try:
        return _roots[word]
    except TypeError:  # such as a list, which cannot be looked up
        raise not_a_text(word) from None


def lemma(word: str) -> str:
    """Return a word's dictionary form, unvowelled: a noun's singular, or a verb's citation form."""
    try:
        return _lemmas[word]
    except TypeError:
        raise not_a_text(word) from None


def stem(word: str) -> str:
    """Return a word's light stem: the word without its clitics and its regular endings."""
    try:
        return _stems[word]
    except TypeError:
        raise not_a_text(word) from None


def roots_of(words: list[str]) -> list[str | None]:
    """Return the root of each word. Nothing is cached, so nothing more is loaded."""
    found, places = scan_words(words)
    roots = dict(zip(places.tolist(), best_readings(found).roots.tolist(), strict=True))
    return [roots.get(place) or None for place in range(len(words))]


def analyze(word: str) -> list[Analysis]:
    """Return the distinct readings of a word, likeliest first; none if it is not Arabic."""
    return analyze_words([word])[0]


def analyze_words(words: Iterable[str]) -> list[list[Analysis]]:
    """Return the readings of each word, which is quicker than a call to `analyze` for each."""
    given = [check_text(word) for word in listed(words, "words")]
    found, places = scan_words(given)
    is_arabic = found.is_arabic
    readings = whole_readings(found[is_arabic], _MOST_READINGS)
    owners, scores = places[is_arabic][readings.owners], readings.scores
    shares = np.exp(scores - scores[owners.searchsorted(owners)], dtype=float).tolist()
    distinct: list[dict[tuple[Any, ...], tuple[Any, ...]]] = [{} for _ in given]
    for owner, fields in zip(owners.tolist(), _described(readings, shares), strict=True):
        distinct[owner].setdefault(_looks(fields), fields)
    return [_normalised(own.values()) for own in distinct]


# Readings that differ in nothing else are the same word, reached through two dictionaries.
_TELLING = "root", "vowelled", "upos", "features", "proclitic", "enclitic"
_looks = itemgetter(*map(Analysis._fields.index, _TELLING))
_SHARE = Analysis._fields.index("probability")


def _normalised(readings: Collection[tuple[Any, ...]]) -> list[Analysis]:
    """Return a word's readings, with shares that add up to 1."""
    total = sum(fields[_SHARE] for fields in readings)
    return [
        tuple.__new__(Analysis, (*fields[:_SHARE], fields[_SHARE] / total, *fields[_SHARE + 1 :]))
        for fields in readings
    ]


@cache
def _affix_letters() -> list[str]:
    return ["".join(clitic.letters for clitic in clitics) for clitics in affix_clitics()]


def _described(readings: WholeReadings, shares: list[float]) -> Iterator[tuple[Any, ...]]:
    """Return the fields of each reading's Analysis."""
    letters = _affix_letters()
    return zip(
        [root or None for root in readings.roots.tolist()],
        readings.lemmas.tolist(),
        readings.stems.tolist(),
        [pattern or None for pattern in readings.patterns],
        [_PART_NAMES[part] for part in readings.parts_of_speech.tolist()],
        [letters[affix] for affix in readings.proclitics.tolist()],
        [letters[affix] for affix in readings.enclitics.tolist()],
        shares,
        readings.vowelled.tolist(),
        [UPOS[tag] for tag in readings.upos.tolist()],
        map(feature_dict, readings.features.tolist()),
        strict=True,
    )
