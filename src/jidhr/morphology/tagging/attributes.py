"""Lists a word's candidates, which are its readings under each tag that they may have.

Each gets the attributes that the model's features are made of. An attribute is a small number or a
hash of letters, never a place in the lexicon, so that the weights outlive a rebuilt lexicon.
"""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from jidhr._native.kernel import as_int, inner_kernel, kernel
from jidhr.lexicon.format import CODES, WordClass
from jidhr.lexicon.grammar import UPOS, feature_code, feature_mask
from jidhr.morphology.kernels.records import Table
from jidhr.morphology.tagging.clitics import affix_table
from jidhr.morphology.whole import WholeReadings, whole_readings
from jidhr.text import VOWELLED, Words
from jidhr.text.characters import (
    DAGGER_ALIF,
    FATHATAN,
    KASRATAN,
    KIND_SHIFT,
    SUKUN,
    Kind,
)
from jidhr.text.kernels.normalizing import entry_of

Attribute = IntEnum(
    "Attribute",
    """
    nothing tag listed_tag word_class kind rank odds slips is_dialect word length
    lemma vowelled stem first first_two last last_two
    proclitic proclitic_tags enclitic enclitic_tags state verb_form agreement
    """,
    start=0,
)
# `prior` is the analyser's log odds against the word's best reading.
CANDIDATE = np.dtype(
    [
        ("attributes", "i4", len(Attribute)),
        ("prior", "f4"),
        ("word", "i4"),
        ("reading", "i4"),
        ("features", "u2"),
        ("upos", "u1"),
    ],
    align=True,
)

ADJ, NOUN, NUM, PROPN, PUNCT, SYM, VERB, X = map(
    UPOS.index, "ADJ NOUN NUM PROPN PUNCT SYM VERB X".split()
)
DEFINITE, INDEFINITE = feature_mask("Definite"), feature_code(Definite="Ind")
BARE_NOUN, WITH_TANWIN = INDEFINITE, -1  # two values of `state`, which is otherwise Definite's

_MOST_READINGS, _LEAST_PRIOR, _LEAST_PRIOR_FOR_OTHER_TAGS = 12, -12.0, -6.0
_RIVAL_MARGIN = 2.5
_OPEN_TAGS = (NOUN, ADJ, PROPN, VERB)
_AGREEMENT, _VERB_FORM = feature_mask("Gender", "Number", "Person"), feature_mask("Aspect", "Mood")
_VOICE = feature_mask("Voice")
_ALIF, _MAQSURA, _FIRST_LETTER, _LAST_LETTER = map(ord, "اىءي")
_FOLDED = np.array([CODES.get(chr(x), 0) for x in range(_FIRST_LETTER, _LAST_LETTER + 1)], np.int32)
_SIGNS = tuple(map(ord, "%٪@&*/"))
# Marks that do the same work, as pairs of a mark and the one that stands for it.
_ALIKE = np.array(
    [
        (ord(mark), ord(marks[0]))
        for marks in [".!?؟…۔", ",،;؛", "\"«»“”‘’'", "([{", ")]}", "-–—"]
        for mark in marks
    ]
)


class Candidates(NamedTuple):
    """The CANDIDATE `records` of some words, their `readings`, and each reading's lemma."""

    records: Table
    readings: WholeReadings
    vowelled: Words


@inner_kernel
def mix(hashed: int, value: int) -> int:
    """Return a hash of 31 bits that has taken in one more value. Every machine agrees on it."""
    return (hashed * 0x2545F491 + value + 1) * 0x2545F4914F6CDD1D >> 32 & 0x7FFFFFFF


@inner_kernel
def is_mark(unit: int) -> bool:
    """Return whether a character is a vowel or a shadda."""
    return bool(FATHATAN <= unit <= SUKUN or unit == DAGGER_ALIF)


@inner_kernel
def hash_letters(letters: Table) -> int:
    """Return a hash that ignores vowels, and the letters that writers confuse."""
    hashed = as_int(0)
    for unit in letters:
        if _FIRST_LETTER <= unit <= _LAST_LETTER:
            hashed = mix(hashed, as_int(_FOLDED[unit - _FIRST_LETTER]))
    return hashed


@inner_kernel
def _hash_vowelled(lemma: Table) -> int:
    hashed = as_int(0)
    for unit in lemma:
        hashed = hashed if unit == SUKUN else mix(hashed, as_int(unit))
    return hashed


@inner_kernel
def _describe_sign(candidate: Any, first: int, kind: int) -> None:
    """Describe a token that is not an Arabic word."""
    own, mark = candidate.attributes, 0
    candidate.upos = NUM if kind == Kind.NUMBER else SYM if kind == Kind.SYMBOL else X
    if kind == Kind.PUNCTUATION:
        candidate.upos, mark = SYM if first in _SIGNS else PUNCT, first
        for pair in range(len(_ALIKE)):
            mark = _ALIKE[pair, 1] if _ALIKE[pair, 0] == first else mark
    own[Attribute.tag.value] = candidate.upos
    own[Attribute.kind.value] = own[Attribute.lemma.value] = mix(as_int(candidate.upos), mark)


@inner_kernel
def _describe_letters(own: Table, letters: Table, start: int, stop: int) -> None:
    """Give the attributes of a word's letters. Its stem lies between `start` and `stop`."""
    start = min(start, len(letters) - 1)
    stem = letters[start : max(stop, start + 1)]
    own[Attribute.stem.value], own[Attribute.length.value] = hash_letters(stem), min(len(stem), 8)
    own[Attribute.first.value], own[Attribute.last.value] = stem[0], stem[-1]
    own[Attribute.first_two.value] = hash_letters(stem[:2])
    own[Attribute.last_two.value] = hash_letters(stem[-2:])


@inner_kernel
def _set_tag(candidate: Any, upos: int, features: int, has_tanwin: bool) -> None:
    """Give a candidate a tag and features, and the attributes that follow from them."""
    own = candidate.attributes
    candidate.upos, candidate.features, own[Attribute.tag.value] = upos, features, upos
    # A function word is a kind of its own.
    is_open = upos in _OPEN_TAGS or upos == NUM
    own[Attribute.kind.value] = (
        upos if is_open else mix(as_int(own[Attribute.vowelled.value]), upos)
    )
    state = features & DEFINITE
    own[Attribute.state.value] = WITH_TANWIN if has_tanwin and state == INDEFINITE else state
    own[Attribute.verb_form.value] = features & (_VERB_FORM | _VOICE)
    own[Attribute.agreement.value] = features & _AGREEMENT


@inner_kernel
def _may_have_tag(upos: int, listed: int, reading: Any, features: int, has_enclitic: bool) -> bool:
    """Return whether the sentence may give a reading a tag that the lexicon does not."""
    is_strange = reading.word_class >= WordClass.FOREIGN.value
    if upos == VERB:
        return bool(is_strange and not features & DEFINITE & ~INDEFINITE)
    if upos == PROPN and has_enclitic:
        return False
    return listed in (NOUN, ADJ, PROPN)


@inner_kernel
def _is_listed(candidates: Table, model: Any, upos: int) -> bool:
    """Return whether one of a word's candidates differs from `model` only in having this tag."""
    for other in candidates:
        if other.upos == upos and other.prior > model.prior + _LEAST_PRIOR_FOR_OTHER_TAGS:
            own, its = model.attributes, other.attributes
            if (
                own[Attribute.lemma.value] == its[Attribute.lemma.value]
                and own[Attribute.stem.value] == its[Attribute.stem.value]
            ):
                return True
    return False


@inner_kernel
def _is_outranked(candidate: Any, betters: Table) -> bool:
    """Return whether a far likelier lemma has the same tag: neighbours cannot tell them apart."""
    own = candidate.attributes
    for better in betters:
        its = better.attributes
        if (
            better.prior > candidate.prior + _RIVAL_MARGIN
            and better.upos == candidate.upos
            and candidate.upos in _OPEN_TAGS
            and its[Attribute.vowelled.value] != own[Attribute.vowelled.value]
            and its[Attribute.verb_form.value] == own[Attribute.verb_form.value]
            and its[Attribute.is_dialect.value] >= own[Attribute.is_dialect.value]
        ):
            return True
    return False


@inner_kernel
def _add_other_tags(out: Table, first: int, count: int, readings: Table) -> int:
    """Copy a word's likelier candidates under the other open tags. Return the new count."""
    for at in range(first, count):
        model = out[at]
        if model.prior < _LEAST_PRIOR_FOR_OTHER_TAGS:
            break
        own, reading, features = model.attributes, readings[model.reading], as_int(model.features)
        has_enclitic = own[Attribute.enclitic_tags.value] != 0
        for upos in _OPEN_TAGS:
            if _may_have_tag(
                upos, as_int(model.upos), reading, features, has_enclitic
            ) and not _is_listed(out[first:count], model, upos):
                out[count] = model
                if upos == VERB:
                    others = features & ~(DEFINITE | _AGREEMENT)
                else:
                    others = features if features & DEFINITE else features | INDEFINITE
                has_tanwin = own[Attribute.state.value] == WITH_TANWIN
                _set_tag(out[count], upos, others, has_tanwin)
                count += 1
    return count


@inner_kernel
def _strip_marks(word: Table, letters: Table) -> tuple[int, bool]:
    """Write a word's first letters. Return how many, and whether it has a tanwin."""
    length, has_tanwin = 0, False
    for unit in word:
        has_tanwin |= FATHATAN <= unit <= KASRATAN
        if not is_mark(unit) and length < len(letters):
            letters[length], length = unit, length + 1
    return length, has_tanwin


@kernel
def _list(
    units: Table,
    starts: Table,
    ends: Table,
    readings: Table,
    wholes: Table,
    vowelled: Table,
    vowelled_starts: Table,
    vowelled_ends: Table,
    affixes: Table,
    alphabet: Table,
) -> Table:
    out = np.empty(len(_OPEN_TAGS) * len(readings), CANDIDATE)
    room, count, number = np.empty(32, np.uint32), as_int(0), 0
    for word in range(len(starts)):
        first, best = count, number
        while number < len(readings) and readings[number].word == word:
            number += 1
        kind = entry_of(alphabet, units[starts[word]]) >> KIND_SHIFT
        length, has_tanwin = _strip_marks(units[starts[word] : ends[word]], room)
        letters = room[:length]
        for at in range(best, number if kind == Kind.ARABIC else best + 1):
            reading, candidate = readings[at], out[count]
            prior, own = reading.score - readings[best].score, candidate.attributes
            if prior < _LEAST_PRIOR:
                break
            own[:], count = 0, count + 1
            candidate.word, candidate.reading, candidate.prior = word, at, prior
            if kind != Kind.ARABIC:
                candidate.features = 0
                _describe_sign(candidate, as_int(units[starts[word]]), kind)
                break
            lemma = vowelled[vowelled_starts[at] : vowelled_ends[at]]
            proclitic, ending = affixes[reading.proclitic], affixes[reading.ending]
            own[Attribute.listed_tag.value] = wholes[at].upos
            own[Attribute.word_class.value] = reading.word_class + 32 * (reading.radicals != 0)
            own[Attribute.rank.value] = min(at - best, 3)
            own[Attribute.odds.value] = max(min(np.floor(reading.score / 2), 20), -20)
            own[Attribute.slips.value] = reading.slips & ~1 != 0
            own[Attribute.is_dialect.value] = wholes[at].is_dialect
            own[Attribute.word.value] = hash_letters(letters)
            own[Attribute.lemma.value] = hash_letters(lemma)
            own[Attribute.vowelled.value] = _hash_vowelled(lemma)
            own[Attribute.proclitic.value] = proclitic.name
            own[Attribute.proclitic_tags.value] = proclitic.tags
            own[Attribute.enclitic.value] = ending.name
            own[Attribute.enclitic_tags.value] = ending.tags
            _describe_letters(own, letters, as_int(proclitic.letters), length - ending.letters)
            is_accusative = letters[-1] == _ALIF and lemma[-1] not in (_ALIF, _MAQSURA)
            upos, features = as_int(wholes[at].upos), as_int(wholes[at].features)
            _set_tag(candidate, upos, features, has_tanwin or is_accusative)
            count -= _is_outranked(candidate, out[first : count - 1])
        if kind == Kind.ARABIC:
            count = _add_other_tags(out, first, count, readings)
    return out[:count]


def list_candidates(words: Words) -> Candidates:
    """Return at least one candidate for each of some VOWELLED tokens."""
    readings = whole_readings(words, _MOST_READINGS)
    vowelled = readings.vowelled
    records = _list(
        *(words.units, words.starts, words.ends, readings.records, readings.wholes),
        *(vowelled.units, vowelled.starts, vowelled.ends, affix_table(), VOWELLED),
    )
    return Candidates(records, readings, vowelled)
