"""Whole readings of many words at once: with their vowelled lemmas, tags, features and clitics."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jidhr._native.tables import load_table
from jidhr.lexicon.format import LONGEST_STEM
from jidhr.lexicon.grammar import Clitic
from jidhr.morphology.kernels.describing import WHOLE, describe_readings, write_vowelled
from jidhr.morphology.kernels.records import READING, Table
from jidhr.morphology.readings import Readings, best_readings
from jidhr.text import Words

_LONGEST_VOWELLED = 3 * (LONGEST_STEM + 1) + 1  # a letter may carry two marks


@dataclass(slots=True)
class WholeReadings(Readings):
    """Readings that each have one vowelled lemma, one universal tag and one set of features."""

    wholes: Table

    def __getitem__(self, rows: slice | NDArray[Any]) -> "WholeReadings":
        """Return some of the readings, each at most once."""
        records, wholes = (np.ascontiguousarray(x[rows]) for x in (self.records, self.wholes))
        return WholeReadings(self.words, self.lexicon, records, self._room, wholes)

    @property
    def owners(self) -> NDArray[np.int32]:
        """The word of each reading."""
        return self.records["word"]

    @property
    def scores(self) -> NDArray[np.float32]:
        """The log odds of each reading against the others of its word."""
        return self.records["score"]

    @property
    def upos(self) -> NDArray[np.uint8]:
        """The universal tag of each reading, as its place in `jidhr.lexicon.grammar.UPOS`."""
        return self.wholes["upos"]

    @property
    def features(self) -> NDArray[np.uint16]:
        """The features of each reading, as a code for `jidhr.lexicon.grammar.feature_dict`."""
        return self.wholes["features"]

    @property
    def is_dialect(self) -> NDArray[np.bool_]:
        """Which readings have a dialect's word, form, sound or clitic."""
        return self.wholes["is_dialect"]

    @property
    def proclitics(self) -> NDArray[np.uint16]:
        """What comes before each stem, as its place in `affix_clitics()`."""
        return self.records["proclitic"]

    @property
    def enclitics(self) -> NDArray[np.uint16]:
        """What comes after each stem, as its place in `affix_clitics()`."""
        return self.records["ending"]

    @property
    def patterns(self) -> list[str]:
        """The pattern of each reading's stem, spelled with ف, ع and ل, or an empty string."""
        return list(load_table("patterns")[self.wholes["pattern"]].tolist())

    @property
    def vowelled(self) -> Words:
        """The dictionary form of each reading, with its vowels if they are known."""
        words, records = self.words, self.records
        out = np.empty(self._room + _LONGEST_VOWELLED * len(records), np.uint32)
        bounds = np.empty(len(records) + 1, np.int32)
        size = write_vowelled(
            words.units, words.starts, words.ends, self.lexicon, records, self.wholes, out, bounds
        )
        return Words(out[:size], bounds[:-1], bounds[1:] - 1)


def whole_readings(words: Words, most: int = 8) -> WholeReadings:
    """Return up to `most` whole readings of each word. The first is that of `best_readings`."""
    plain = best_readings(words, most)
    wholes, records = (np.empty(len(words.starts) * most, kind) for kind in (WHOLE, READING))
    details = load_table("details")
    count = describe_readings(plain.records, most, plain.lexicon, details, wholes, records)
    # Only a listed reading has several variants, and none of its parts is longer than a stem.
    room = plain._room + count * (LONGEST_STEM + 2)
    return WholeReadings(words, plain.lexicon, records[:count], room, wholes[:count])


@cache
def affix_clitics() -> tuple[tuple[Clitic, ...], ...]:
    """Return each affix's clitics, in written order. They have as many letters as in the word."""
    parts = ([x.split("/") for x in label.split()] for label in load_table("affix_labels").tolist())
    return tuple(
        tuple(Clitic(letters, upos, int(features)) for letters, upos, features in clitics)
        for clitics in parts
    )
