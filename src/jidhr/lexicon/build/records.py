"""What the compiler's stages pass to each other."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jidhr.lexicon.format import Takes, WordClass

Indexes = NDArray[np.intp]
Features = dict[str, float]

ANY_AFFIX = Takes.ARTICLE | Takes.PREPOSITION | Takes.PRONOUN


class Sense(NamedTuple):
    """A dictionary word. A verb has the class PERFECT, and a rootless word an empty root."""

    root: str
    lemma: str  # vowelled
    word_class: WordClass
    kind: str  # how it was derived, or which list it came from
    template: str = ""  # the lemma with digits for radicals, if it was derived


class Shape(NamedTuple):
    """An inflected stem, in which the digits 1 to 4 stand for the radicals."""

    spelled: str  # vowelled
    word_class: WordClass
    takes: int
    stem_length: int
    pattern: str
    tags: tuple[str, ...]  # its features for the ranker


@dataclass
class Paradigms:
    """Senses, shapes, and a row for each shape that each sense has."""

    senses: list[Sense]
    shapes: list[Shape]
    sense_of_row: Indexes
    shape_of_row: Indexes

    @classmethod
    def of(cls, words: Iterable[tuple[Sense, list[Shape]]]) -> "Paradigms":
        """Return the paradigms of senses that each come with their own shapes."""
        senses, shapes = zip(*words, strict=True)
        owners = np.repeat(np.arange(len(senses)), [len(some) for some in shapes])
        return cls(list(senses), list(chain(*shapes)), owners, np.arange(len(owners)))

    def __add__(self, other: "Paradigms") -> "Paradigms":
        return Paradigms(
            self.senses + other.senses,
            self.shapes + other.shapes,
            np.concatenate([self.sense_of_row, other.sense_of_row + len(self.senses)]),
            np.concatenate([self.shape_of_row, other.shape_of_row + len(self.shapes)]),
        )
