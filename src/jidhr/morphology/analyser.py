"""The root, the lemma, the stem and the readings of one word."""

from math import exp
from typing import Any, NamedTuple, TypeVar

from jidhr.morphology.kernels import LEMMA, ROOT, STEM
from jidhr.morphology.readings import PartOfSpeech, best_part, best_readings
from jidhr.tables import load_table
from jidhr.text import is_missing, normalize, scan_word
from jidhr.text.scan import not_a_text

Answer = TypeVar("Answer")

_MOST_READINGS = 48
_MOST_REMEMBERED, _LONGEST_REMEMBERED = 200_000, 40


class Analysis(NamedTuple):
    """One reading of a word. `pos` is noun, verb, particle, name or foreign."""

    root: str | None
    lemma: str
    stem: str
    pattern: str | None
    pos: str
    proclitic: str
    enclitic: str
    probability: float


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


def analyze(word: str) -> list[Analysis]:
    """Return the distinct readings of a word, likeliest first; none if it is not Arabic."""
    readings = best_readings(scan_word(word), _MOST_READINGS)
    lexicon, labels, patterns = (
        readings.lexicon[0],
        load_table("affix_labels"),
        load_table("patterns"),
    )
    records = readings.records
    forms = lexicon["forms"][lexicon["entries"]["form"][records["entry"]]]
    columns = (
        [root or None for root in readings.roots.tolist()],
        readings.lemmas.tolist(),
        readings.stems.tolist(),
        [text or None for text in patterns[forms["pattern"] * readings.is_listed].tolist()],
        [PartOfSpeech(part).name.lower() for part in readings.parts_of_speech.tolist()],
        labels[records["proclitic"]].tolist(),
        labels[records["ending"]].tolist(),
    )
    odds: dict[tuple[Any, ...], float] = {}
    for score, reading in zip(records["score"].tolist(), zip(*columns, strict=True), strict=True):
        odds.setdefault(reading, exp(score - records["score"][0]))
    total = sum(odds.values())
    return [Analysis._make((*reading, share / total)) for reading, share in odds.items()]
