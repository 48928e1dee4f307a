"""The methods by name. A method takes Arabic words and gives a term, or an empty word, for each."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module

from jidhr.errors import InputError
from jidhr.morphology import analyzed
from jidhr.morphology.kernels.writing import LEMMA, ROOT, STEM
from jidhr.text import BARE, Words

Method = Callable[[Words], Words]

LIST_METHODS = ("khoja", "origin", "bigram", "dice")  # These choose from a list of roots.
ROOT_METHODS = ("root", *LIST_METHODS, "weights")
METHODS = ("stem", "lemma", "none", "light10", *ROOT_METHODS)
ANALYZER_PARTS = {"root": ROOT, "lemma": LEMMA, "stem": STEM}


def build_method(
    method: str | Callable[[str], str | None], roots: Iterable[str] | None, k: float | None
) -> Method:
    """Return the method of this name, which is given VOWELLED words."""
    if not callable(method) and method not in METHODS:
        raise InputError(f"There is no stemmer {method!r:.60}. Choose from {', '.join(METHODS)}.")
    name = "a stemmer of your own" if callable(method) else method
    if roots is not None and name not in LIST_METHODS:
        raise InputError(f"A list of roots is for {', '.join(LIST_METHODS)}, not for {name}.")
    if k is not None and name != "bigram":
        raise InputError(f"k is for bigram, not for {name}.")
    if callable(method):
        return _from_function(method)
    if method in ANALYZER_PARTS:
        return lambda words: analyzed(words).part(ANALYZER_PARTS[method])
    if method == "none":
        return lambda words: words.respelled(BARE)
    return _shared(method) if roots is None and k is None else _published(method, roots, k)


def _from_function(function: Callable[[str], str | None]) -> Method:
    def reduce(words: Words) -> Words:
        terms = [function(word) or "" for word in words.respelled(BARE).tolist()]
        if not all(isinstance(term, str) and "\n" not in term for term in terms):
            raise InputError("A stemmer of your own must take a word and return a word or None.")
        return Words.of(terms)

    return reduce


def _published(name: str, roots: Iterable[str] | None, k: float | None) -> Method:
    """Load a paper's method: the function `name` in the module `name`."""
    from jidhr.stemmers.root_list import RootList

    method = getattr(import_module(f"jidhr.stemmers.{name}"), name)
    settings = {} if k is None else {"k": k}
    built: Method = method(RootList(roots), **settings) if name in LIST_METHODS else method
    return built


@cache
def _shared(name: str) -> Method:
    """Build a method's tables for the lexicon's roots only once."""
    return _published(name, None, None)
