"""What the compiler's stages pass to each other."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from jidhr.lexicon.format import Takes, WordClass

Indexes = NDArray[np.intp]
Features = dict[str, float]
Item = TypeVar("Item", bound=Hashable)

ANY_AFFIX = Takes.ARTICLE | Takes.PREPOSITION | Takes.PRONOUN
RARE_FORMS = {"emphatic", "perfect passive", "imperfect passive", "imperative", "jussive"}
RARE_FORMS |= {"noun dual_construct", "noun masculine_plural_construct", "added ending"}


class Sense(NamedTuple):
    """A dictionary word. A verb has the class PERFECT, and a rootless word an empty root."""

    root: str
    lemma: str  # vowelled
    word_class: WordClass
    kind: str  # how it was derived, or which list it came from
    template: str = ""  # a derived lemma with digits for radicals, or a function word as written
    upos: str = ""  # its universal tag, if its list gives one
    share: float = 1  # how often a function word is written, against its lemma's letters


class Shape(NamedTuple):
    """An inflected stem, in which the digits 1 to 4 stand for the radicals."""

    spelled: str  # vowelled
    word_class: WordClass
    takes: int
    stem_length: int
    pattern: str
    tags: tuple[str, ...]  # its features for the ranker
    features: int = 0  # the code of its grammar
    requires: int = 0

    @property
    def is_verb(self) -> bool:
        """Whether it is a verb, in any tense."""
        return WordClass.PERFECT <= self.word_class <= WordClass.IMPERATIVE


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


def numbered(items: Iterable[Item]) -> tuple[list[Item], Indexes]:
    """Return the distinct items, and each item's place among them."""
    places: dict[Item, int] = {}
    numbers = [places.setdefault(item, len(places)) for item in items]
    return list(places), np.array(numbers, np.intp)


def run_starts(*columns: NDArray[Any]) -> Indexes:
    """Return where each run of equal rows starts in sorted columns."""
    changes = np.any([column[1:] != column[:-1] for column in columns], axis=0)
    return np.flatnonzero(np.append(True, changes))
