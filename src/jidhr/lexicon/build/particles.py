"""The function words, which have no root."""

from collections.abc import Iterator
from functools import cache

from jidhr.lexicon.build.data import supplement
from jidhr.lexicon.build.records import Paradigms, Sense, Shape
from jidhr.lexicon.build.spelling import skeleton, unvowelled
from jidhr.lexicon.format import Takes, WordClass

_GROUPS = {
    "particles": 0,
    "particles_with_pronoun": Takes.PRONOUN,
    "particles_with_preposition": Takes.PREPOSITION,
    "particles_with_both": Takes.PRONOUN | Takes.PREPOSITION,
}
_PRONOUNS = "ه ها هما هم هن ك كما كم كن نا".split()


def _particles() -> Iterator[tuple[str, str, int]]:
    """Yield each particle as it is written, its lemma, and what it takes."""
    for group, takes in _GROUPS.items():
        yield from ((word, word, takes) for word in supplement()[group])
    for word in supplement()["particles_with_preposition"]:
        if word.startswith("ال"):  # للذي has lost its alif, and للتين a lam too.
            yield "لل" + word[2:].removeprefix("ل"), word, 0
    for letter in supplement()["particles_before_pronoun"]:
        yield from ((letter + pronoun, letter + pronoun, 0) for pronoun in _PRONOUNS)


@cache
def _spellings() -> tuple[set[str], set[str]]:
    """Return the particles that are listed without vowels, and the skeletons of the others."""
    lemmas = {lemma for _, lemma, _ in _particles()}
    return set(filter(str.isalpha, lemmas)), {skeleton(x) for x in lemmas if not x.isalpha()}


def is_particle(lemma: str) -> bool:
    """Return whether a vowelled lemma is a particle, which lists often file as a noun or a verb."""
    bare, skeletons = _spellings()
    return unvowelled(lemma) in bare or skeleton(lemma) in skeletons


def particle_paradigms() -> Paradigms:
    """Return each particle with its one shape."""
    return Paradigms.of(
        (
            Sense("", lemma, WordClass.PARTICLE, "particle"),
            [Shape(word, WordClass.PARTICLE, takes, len(unvowelled(word)), "", ())],
        )
        for word, lemma, takes in _particles()
    )
