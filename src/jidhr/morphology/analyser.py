"""The root, the lemma, the stem and the readings of one word."""

from math import exp
from typing import NamedTuple

from jidhr.morphology import kernels
from jidhr.morphology.lexicon import load_lexicon
from jidhr.morphology.readings import PartOfSpeech, best_readings
from jidhr.tables import load_table
from jidhr.text import VOWELLED, check_text, is_missing, normalize, scan_words
from jidhr.text.kernels import split
from jidhr.text.scan import not_a_text
from jidhr.text.words import to_text, to_units

_MOST_READINGS = 48
_MOST_REMEMBERED, _LONGEST_REMEMBERED = 200_000, 40

_Parts = tuple[str | None, str, str]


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


class _Answers(dict[str, _Parts]):
    """The parts of the words that were asked for lately."""

    def __missing__(self, word: str) -> _Parts:
        if not isinstance(word, str) and is_missing(word):
            return None, word, word
        units, tokens, count = split(to_units(check_text(word)), VOWELLED, 0)
        if count == 1:  # as it nearly always is, and then this is all that `scan_words` does
            starts, ends = tokens[0, :1], tokens[1, :1]
        else:
            words, _ = scan_words([word])
            units, starts, ends = words.units, words.starts, words.ends
        lines = to_text(
            kernels.analyze(units, starts, ends, 1, kernels.ALL_PARTS, load_lexicon())[1]
        ).split("\n")
        if len(lines) > 1 and lines[1]:
            parts = lines[0] or None, lines[1], lines[2]
        else:
            parts = None, normalize(word), normalize(word)
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        if len(word) <= _LONGEST_REMEMBERED:
            self[word] = parts
        return parts


_answers = _Answers()


def root(word: str) -> str | None:
    """Return a word's likeliest root: None for a particle, a foreign word or one not in Arabic."""
    try:
        return _answers[word][0]
    except TypeError:  # such as a list, which cannot be looked up
        raise not_a_text(word) from None


def lemma(word: str) -> str:
    """Return a word's dictionary form, unvowelled: a noun's singular, or a verb's citation form."""
    try:
        return _answers[word][1]
    except TypeError:
        raise not_a_text(word) from None


def stem(word: str) -> str:
    """Return a word's light stem: the word without its clitics and its regular endings."""
    try:
        return _answers[word][2]
    except TypeError:
        raise not_a_text(word) from None


def analyze(word: str) -> list[Analysis]:
    """Return the distinct readings of a word, likeliest first; none if it is not Arabic."""
    words, _ = scan_words([check_text(word)])
    readings = best_readings(words[words.is_arabic], _MOST_READINGS)
    lexicon, labels, patterns = load_lexicon(), load_table("affix_labels"), load_table("patterns")
    records = readings.records
    forms = lexicon.forms[lexicon.entries["form"][records["entry"]]]
    columns = (
        [root or None for root in readings.roots.tolist()],
        readings.lemmas.tolist(),
        readings.stems.tolist(),
        [text or None for text in patterns[forms["pattern"] * readings.is_listed].tolist()],
        [PartOfSpeech(part).name.lower() for part in readings.parts_of_speech.tolist()],
        labels[records["proclitic"]].tolist(),
        labels[records["ending"]].tolist(),
    )
    odds: dict[tuple[str | None, ...], float] = {}
    for score, reading in zip(records["score"].tolist(), zip(*columns, strict=True), strict=True):
        odds.setdefault(reading, exp(score - records["score"][0]))
    total = sum(odds.values())
    return [Analysis(*reading, share / total) for reading, share in odds.items()]
