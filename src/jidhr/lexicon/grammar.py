"""The tags and features of Universal Dependencies, as the lexicon's tables hold them."""

from functools import cache
from typing import Any, NamedTuple, NoReturn

UPOS = tuple(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)

# A code has two bits for each feature, in this order: 0 if it is absent, or its value from 1.
FEATURES = {
    "Aspect": ("Imp", "Perf"),
    "Definite": ("Ind", "Def", "Cons"),
    "Gender": ("Masc", "Fem"),
    "Mood": ("Imp",),
    "Number": ("Sing", "Dual", "Plur"),
    "Person": ("1", "2", "3"),
    "Polarity": ("Neg",),
    "Voice": ("Act", "Pass"),
}
_SHIFTS = {name: 2 * place for place, name in enumerate(FEATURES)}
_PERSON_LETTERS = {"m": ("Gender", "Masc"), "f": ("Gender", "Fem")}
_PERSON_LETTERS |= {"s": ("Number", "Sing"), "d": ("Number", "Dual"), "p": ("Number", "Plur")}


class Clitic(NamedTuple):
    """One clitic of an affix: its letters, its universal tag and the code of its features."""

    letters: str
    upos: str
    features: int = 0


class Features(dict[str, str]):
    """A word's features. It is a dict that cannot be changed, since many words share it."""

    def _refuse(self, *_arguments: Any, **_options: Any) -> NoReturn:
        raise TypeError("Words share their features: change a copy, dict(word.features).")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Features, (dict(self),)

    def __str__(self) -> str:
        """Return the features as Universal Dependencies writes them: `Gender=Fem|Number=Sing`."""
        return "|".join(f"{name}={value}" for name, value in sorted(self.items()))


def feature_code(**features: str) -> int:
    """Return the code of some features, such as `Gender="Fem"`."""
    return sum(FEATURES[name].index(x) + 1 << _SHIFTS[name] for name, x in features.items())


def feature_mask(*names: str) -> int:
    """Return the bits of a code that hold these features."""
    return sum(3 << _SHIFTS[name] for name in names)


@cache
def feature_dict(code: int) -> Features:
    """Return the features that a code stands for."""
    numbers = {name: code >> shift & 3 for name, shift in _SHIFTS.items()}
    return Features({name: FEATURES[name][at - 1] for name, at in numbers.items() if at})


def person_code(person: str) -> int:
    """Return the code of a grammar's shorthand, such as 3fs, 1p or fd."""
    return feature_code(**dict(_PERSON_LETTERS.get(mark, ("Person", mark)) for mark in person))
