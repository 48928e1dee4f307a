"""Compares the vowels that were typed with those that a form may carry."""

from typing import Any

from jidhr._native.kernel import inner_kernel
from jidhr.lexicon import format as layout
from jidhr.lexicon.format import Slip, Takes, WordClass
from jidhr.morphology.kernels.records import (
    Table,
)
from jidhr.morphology.kernels.respelling import TANWIN

_DOUBLING = layout.SHADDA_BIT | layout.NO_SHADDA_BIT
_EVERY_NO_SHADDA = sum(layout.NO_SHADDA_BIT << 6 * at for at in range(layout.VOWELLED_LETTERS))
_DEFINING = Takes.ARTICLE.value | Takes.PRONOUN.value
_HAS_TANWIN = 1 << 6 * layout.VOWELLED_LETTERS
_ENDS_IN_FATHA = _HAS_TANWIN << 1


@inner_kernel
def pack_vowels(marks: Table, start: int, stop: int, length: int) -> int:
    """Return the marks of a stem that tell its readings apart, packed as a form's are."""
    vowels = 0
    for at in range(start, min(stop, start + layout.VOWELLED_LETTERS)):
        bits = marks[at] & ~TANWIN
        if bits and not bits & layout.SHADDA_BIT:
            bits |= layout.NO_SHADDA_BIT
        if at == start:  # The word before it may double the first letter.
            bits &= ~_DOUBLING
        vowels |= bits << 6 * (at - start)
    vowels |= _ENDS_IN_FATHA if marks[length - 1] & layout.FATHA_BIT else 0
    return vowels | (_HAS_TANWIN if (marks[length - 1] | marks[max(length - 2, 0)]) & TANWIN else 0)


@inner_kernel
def vowel_slip(vowels: int, allowed: int, form: Any, needs: int) -> int:
    """Return the slip that the typed vowels make, if a form with the `allowed` ones was meant."""
    is_verb = WordClass.PERFECT.value <= form.word_class <= WordClass.IMPERATIVE.value
    is_construct = form.takes & _DEFINING == Takes.PRONOUN.value
    may_end_in_tanwin = not (is_verb or is_construct or needs & _DEFINING)
    clashes = vowels & ~(allowed | _ENDS_IN_FATHA | (_HAS_TANWIN if may_end_in_tanwin else 0))
    if not clashes:
        is_bare_noun = needs == 0 and not is_verb and form.word_class != WordClass.PARTICLE.value
        is_accusative = vowels & (_ENDS_IN_FATHA | _HAS_TANWIN) == _ENDS_IN_FATHA
        return Slip.BARE_ACCUSATIVE.value if is_bare_noun and is_accusative else Slip.NONE.value
    return Slip.OTHER_VOWEL.value if clashes & ~_EVERY_NO_SHADDA else Slip.SHADDA_OMITTED.value
