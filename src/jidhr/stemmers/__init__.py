"""The ways to reduce a word, one module a method, and `Stemmer`, which picks one by name."""

from jidhr.stemmers.methods import METHODS, ROOT_METHODS
from jidhr.stemmers.stemmer import Stemmer

__all__ = ["METHODS", "ROOT_METHODS", "Stemmer"]
