"""A user's own words, each with its root or to be left alone, which overrule any method."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from jidhr.errors import InputError, LimitError
from jidhr.morphology import PartOfSpeech, analyzed
from jidhr.text import BARE, Words, WordTable, check_text, listed, normalize, scan_words
from jidhr.text.clitics import ARTICLE, PRONOUNS, attach, with_particles

OwnWordSetting = Mapping[str, str | None] | Iterable[str]

MOST_OWN_WORDS = 100_000
_PROCLITICS = with_particles(["", ARTICLE])
_PRONOUNS = (*PRONOUNS, "ي")
# Each ending, and the last letters that the word may have lost to it.
_ENDINGS = {
    **dict.fromkeys(["", *_PRONOUNS, "ا", "ان", "ون", "ين"], ("",)),
    **dict.fromkeys(attach([""], ["ت"], ["ان", "ين", *_PRONOUNS]), ("ة",)),
    **dict.fromkeys(attach([""], ["ا"], _PRONOUNS), ("ى",)),
    **dict.fromkeys(attach([""], ["ات"], ["", *_PRONOUNS]), ("ة", "")),
}
_LONGEST_PROCLITIC, _LONGEST_ENDING = (max(map(len, some)) for some in (_PROCLITICS, _ENDINGS))
_SHORT_WORD = 3  # With an ending, a word of so few letters is often another word: مال, مالك.


def as_mapping(words: OwnWordSetting) -> dict[str, str | None]:
    """Return each word's root, or None. A plain list of words is to be left alone."""
    own = dict(words) if isinstance(words, Mapping) else dict.fromkeys(listed(words, "words"))
    if len(own) > MOST_OWN_WORDS:
        raise LimitError(f"There are {len(own):,} words; the limit is {MOST_OWN_WORDS:,}.")
    for text in [*own, *filter(None, own.values())]:
        if not normalize(check_text(text)).isalpha():
            raise InputError(f"Each of your words and roots must be one word: {text!r:.60} is not.")
    return own


def _cuts(form: str) -> Iterator[tuple[str, str, str]]:
    """Yield each proclitic, word and ending that would be written as `form`, longest word first."""
    for start in range(min(len(form) - 1, _LONGEST_PROCLITIC + 1)):
        if (before := form[:start]) not in _PROCLITICS:
            continue
        rests = [form[start:]]
        if before.endswith("لل"):  # which stands for لال, and in للغة for لالل
            rests += [ARTICLE + rests[0], "ل" + rests[0]]
        for rest in rests:
            for stop in range(len(rest), max(len(rest) - _LONGEST_ENDING, 2) - 1, -1):
                for lost in _ENDINGS.get(rest[stop:], ()):
                    yield before, rest[:stop] + lost, rest[stop:]


class OwnWords:
    """Finds the user's words, however they are inflected."""

    def __init__(self, own: dict[str, str | None], *, gives_roots: bool) -> None:
        words = scan_words(list(own))[0].respelled(BARE).tolist()
        if len(words) < len(own):
            raise InputError("Each of your words must be written in one script.")
        self._plain = Words.of(words)
        roots = Words.of([normalize(root or "") for root in own.values()])
        self._answers = roots if gives_roots else self._plain
        self._numbers = {word: number for number, word in enumerate(words)}
        self._lemmas = analyzed(self._plain).lemmas.tolist()

    def find(self, words: Words) -> NDArray[np.intp]:
        """Return the number of the user's word that each word is a form of, or -1."""
        table = WordTable()
        places = table.add(words.respelled(BARE))
        found = analyzed(table.words)
        is_known = found.is_listed & (found.parts_of_speech != PartOfSpeech.FOREIGN)
        columns = table.words, found.lemmas, found.proclitic_lengths, is_known, found.roots.lengths
        numbers = list(map(self._number, *(column.tolist() for column in columns)))
        return np.array(numbers, np.intp)[places]

    def _number(self, form: str, lemma: str, start: int, is_known: bool, root_length: int) -> int:
        if form in self._numbers:
            return self._numbers[form]
        for before, word, after in _cuts(form):
            if (number := self._numbers.get(word, -1)) < 0:
                continue
            # وزير is a word in its own right, and not و before the user's زير.
            starts_alike = start >= len(before) or (len(before) > 1 and not root_length)
            is_plausible = starts_alike and (not after or len(word) > _SHORT_WORD)
            if lemma == self._lemmas[number] or is_plausible or not (is_known or root_length):
                return number
        return self._numbers.get(lemma, -1)  # a broken plural, or another tense

    def overrule(self, words: Words, answers: Words, fallbacks: Words) -> tuple[Words, Words]:
        """Put the user's answers in place of a method's, and their words in place of its input."""
        numbers = self.find(words)
        found, owners = numbers >= 0, numbers[numbers >= 0]
        return (
            answers.replaced(found, self._answers[owners]),
            fallbacks.replaced(found, self._plain[owners]),
        )
