"""The words that play a part of their own in a text: negators, stop words and the like."""

import tomllib
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from jidhr.features.blend import kernels as k
from jidhr.features.recipe import common_words
from jidhr.morphology import analyzed
from jidhr.text import (
    BARE,
    KEYS,
    StopWordSetting,
    Words,
    WordTable,
    default_stop_words,
    listed,
    negators,
    scan,
)

_SPELLINGS_OF_ALIF = "اأإ"


def word_roles(stop_words: StopWordSetting | None) -> tuple[Words, NDArray[np.uint8]]:
    """Return distinct words, ما first, and their roles. Only stop words asked for are skipped."""
    if stop_words is None or isinstance(stop_words, bool):
        return _built_in(skips=stop_words is True)
    own = scan(listed(stop_words, "stop words"), BARE).words.tolist()
    return _arrays(_roles() | dict.fromkeys(own, k.SKIPPED))


def are_opinions(stems: Words, roots: Words) -> NDArray[np.bool_]:
    """Return which words praise or blame, given their folded stems and roots."""
    by_stem, by_root = _opinions()
    return (by_stem.find(stems) >= 0) | (by_root.find(roots) >= 0)


@cache
def _groups() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def _opinions() -> tuple[WordTable, WordTable]:
    words = scan([_groups()["opinion_stems"]], BARE).words
    stems = WordTable(analyzed(words).stems.respelled(KEYS))
    return stems, WordTable(scan([_groups()["opinion_roots"]], KEYS).words)


@cache
def _built_in(*, skips: bool) -> tuple[Words, NDArray[np.uint8]]:
    roles = _roles()
    return _arrays({w: r | k.SKIPPED * (skips and bool(r & k.MINOR)) for w, r in roles.items()})


def _arrays(roles: dict[str, int]) -> tuple[Words, NDArray[np.uint8]]:
    return Words.of(list(roles)), np.array(list(roles.values()), np.uint8)


@cache
def _roles() -> dict[str, int]:
    groups = _groups()
    roles = {"ما": 0} | dict.fromkeys(_ending_in_their_own_sheen(), 0)
    roles |= dict.fromkeys(sorted(default_stop_words()), k.MINOR)
    roles |= dict.fromkeys([*sorted(negators()), *_forms(groups["negators"])], k.NEGATOR)
    for name, role in (("breaks", k.BREAK), ("before_ma", k.BEFORE_MA)):
        for word in _forms(groups[name]):
            roles[word] = roles.get(word, 0) | role
    return roles


def _forms(words: str) -> list[str]:
    spelled = [word.replace("ا", alif, 1) for word in words.split() for alif in _SPELLINGS_OF_ALIF]
    return [conjunction + word for word in spelled for conjunction in ("", "و", "ف")]


def _ending_in_their_own_sheen() -> list[str]:
    """Return the common words that only look as if ما and ش negated them: مدهش, مراكش."""
    words = common_words()
    starts, ends = words.starts.copy(), words.ends.copy()
    cut = k.cut_circumfixes(words.units, starts, ends, np.full(len(words), -1, np.int32), 0)
    whole, core = analyzed(words[cut]), analyzed(Words(words.units, starts[cut], ends[cut]))
    has_sheen = np.array([lemma.endswith("ش") for lemma in whole.lemmas.tolist()], bool)
    return words[cut[has_sheen & (whole.is_listed | ~core.is_listed)]].tolist()
