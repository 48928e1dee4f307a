"""All that it takes to find a text's features. It is all arrays, and never calls the analyser."""

from dataclasses import dataclass

from jidhr.features.blend.kernels import Marks
from jidhr.features.blend.keys import KeyTable
from jidhr.features.counting import WordCounter
from jidhr.features.rows import Floats, Ints
from jidhr.text import WordTable


@dataclass(frozen=True, eq=False)
class BlendTable:
    """Features are numbered: none, those of `keys`, stems, roots, and last the lemmas' vectors."""

    counter: WordCounter
    words: WordTable
    roles: Marks  # of the first words
    terms: Ints  # see `kernels`
    keys: KeyTable
    idf: Floats  # of each feature but the vectors
    pairing: tuple[int, int]  # the opening and the window of `pair_keys`
    minor: float  # what a stop word, a number or a comma counts, where another word counts 1
    negation: float  # what the negatable part of a negated word counts
