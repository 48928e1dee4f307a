"""A user's own words, each with its root or to be left alone, which overrule any method."""

from collections.abc import Iterable, Mapping
from itertools import product

import numpy as np

from jidhr.errors import InputError, LimitError
from jidhr.morphology import best_readings
from jidhr.text import BARE, Words, WordTable, check_text, listed, normalize, scan_words

OwnWordSetting = Mapping[str, str | None] | Iterable[str]

MOST_OWN_WORDS = 100_000
_PROCLITICS = ["", *"و ف ب ل ال وال بال كال لل".split()]
_ENDINGS = ["", *"ه ها هم ات".split()]


def as_mapping(words: OwnWordSetting) -> dict[str, str | None]:
    """Return each word's root, or None. A plain list of words is to be left alone."""
    own = dict(words) if isinstance(words, Mapping) else dict.fromkeys(listed(words, "words"))
    if len(own) > MOST_OWN_WORDS:
        raise LimitError(f"There are {len(own):,} words; the limit is {MOST_OWN_WORDS:,}.")
    for text in [*own, *filter(None, own.values())]:
        if not normalize(check_text(text)).isalpha():
            raise InputError(f"Each of your words and roots must be one word: {text!r:.60} is not.")
    return own


class OwnWords:
    """Finds the user's words, with or without their clitics."""

    def __init__(self, own: dict[str, str | None], *, gives_roots: bool) -> None:
        words = scan_words(list(own))[0].respelled(BARE).tolist()
        if len(words) < len(own):
            raise InputError("Each of your words must be written in one script.")
        roots = [normalize(root or "") for root in own.values()]
        self._plain = Words.of(words)
        self._answers = Words.of(roots) if gives_roots else self._plain
        self._table = WordTable()
        lemmas = WordTable()
        lemma_ids = lemmas.add(best_readings(self._plain).lemmas)
        owners = []
        for before, after in product(_PROCLITICS, _ENDINGS):
            forms = Words.of([before + word + after for word in words])
            readings = best_readings(forms)
            # وزير is a word in its own right, and not و before the user's زير.
            is_form = (lemmas.find(readings.lemmas) == lemma_ids) | ~readings.is_listed
            if before.endswith(("ال", "لل")) and not after:
                is_form |= (readings.proclitic_lengths > 0) | (readings.roots.lengths == 0)
            numbers, known = np.flatnonzero(is_form), len(self._table)
            ids, firsts = np.unique(self._table.add(forms[numbers]), return_index=True)
            owners.append(numbers[firsts[ids >= known]])
        self._owners = np.concatenate(owners)

    def overrule(self, words: Words, answers: Words, fallbacks: Words) -> tuple[Words, Words]:
        """Put the user's answers in place of a method's, and their words in place of its input."""
        ids = self._table.find(words.respelled(BARE))
        found, owners = ids >= 0, self._owners[ids[ids >= 0]]
        return (
            answers.replaced(found, self._answers[owners]),
            fallbacks.replaced(found, self._plain[owners]),
        )
