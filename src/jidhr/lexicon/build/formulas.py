"""Reads AlKhalil's formulas: the stem patterns, each with its lemma's pattern and its grammar."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from jidhr.lexicon.build.paradigms import ANY_AFFIX, Shape
from jidhr.lexicon.build.sources import alkhalil_list, alkhalil_map
from jidhr.lexicon.build.spelling import FATHA, FATHATAN, KASRATAN, MARKS, unvowelled
from jidhr.lexicon.format import Takes, WordClass
from jidhr.lexicon.grammar import feature_code, person_code

# AlKhalil's codes, from 1.
_NOUN_KINDS = """adjective place abstract masdar tool manner instance passive_participle
active_participle elative primitive intensive nisba mim_masdar""".split()
_TENSES = [WordClass.IMPERATIVE, WordClass.IMPERFECT, WordClass.PERFECT]
PERSONS = "3ms 3fs 2d 2ms 1p 2fs 3md 1s 2mp 2fp 3fd 3mp 3fp".split()
_PLURAL, _DUAL, _NOMINATIVE, _CONSTRUCT = "1", "2", "1", "5"
_FEMININE, _JUSSIVE = "1", "2"

_PERFECT_ENDINGS = {"3ms": "", "3md": "ا", "3fd": "تا", "3mp": "وا", "3fp": "ن", "1p": "نا"}
_PERFECT_ENDINGS |= {"2d": "تما", "2mp": "تم", "2fp": "تن"}
_OTHER_ENDINGS = {"2fs": "ين?", "2fp": "ن", "3fp": "ن"}
_OTHER_ENDINGS |= dict.fromkeys(["2d", "3md", "3fd"], "ان?")
_OTHER_ENDINGS |= dict.fromkeys(["2mp", "3mp"], "و[ان]")
_TENSE_FEATURES = {
    WordClass.PERFECT: feature_code(Aspect="Perf"),
    WordClass.IMPERFECT: feature_code(Aspect="Imp"),
    WordClass.IMPERATIVE: feature_code(Mood="Imp"),
}
# A stem's outline, AlKhalil's pattern for it, and the right one. A ة that makes up for a weak
# letter takes its place in the pattern: تربية is تفعلة, and إقامة is إفعلة.
_PATTERN_CORRECTIONS = [
    (re.compile(outline), re.compile(wrong), right)
    for outline, wrong, right in [
        ("تف(?:ع[يئ]?|عل)[ةتا]", "^تفعيل", "تفعل"),
        ("(?:إ|است)فال[ةتا]", "^(إ|است)فعال(?=[ةتا])", r"\1فعل"),
        ("فعا[ةت]", "^فعا(?:لا?$|(?=[ةت]))", "فعل"),
        (".*[ءىة]$|فعا$", "(?<=[لة])ا$", ""),  # The accusative's alif is not written there.
        (".*ة$", "ل$", "لة"),
        ("فعل?$", "^أفعل.*|^فعل(?:ى|يات)$", "فعل"),  # خير and شر
    ]
]


class Formula(NamedTuple):
    """A shape and its lemma, both still spelled with ف, ع and ل."""

    shape: Shape
    lemma: str
    kind: str


def noun_inflection(stem: str, lemma: str, grammar: dict[str, Any], case: str) -> tuple[str, int]:
    """Return the name of a noun's inflection, and the affixes that it takes."""
    bare, is_construct = unvowelled(stem), grammar["definit"] == _CONSTRUCT
    is_plural, is_unmarked = grammar["number"] == _PLURAL, stem.endswith(("و", "ي", "وْ", "يْ"))
    is_sound_plural = is_plural and (
        (is_construct and is_unmarked and bare[:-1] in lemma)
        or (not is_construct and stem.endswith(FATHA) and bare.endswith(("ون", "ين")))
    )
    if is_sound_plural or grammar["number"] == _DUAL:
        takes = Takes.PRONOUN if is_construct else Takes.ARTICLE
        name = ("masculine_plural" if is_plural else "dual") + "_construct" * is_construct
        return name, takes if case == _NOMINATIVE else takes | Takes.PREPOSITION
    if stem.endswith(FATHATAN + "ا") and bare != lemma:
        return "accusative", 0
    if is_plural:
        return "feminine_plural" if bare.endswith("ات") else "broken_plural", ANY_AFFIX
    if stem.endswith(KASRATAN) and "ل" not in bare and bare.endswith("ع") and len(bare) > 2:
        return "shortened", Takes.PREPOSITION
    if bare.endswith("ة") and not lemma.endswith("ة"):
        return "feminine", ANY_AFFIX
    return "singular", ANY_AFFIX | Takes.NISBA


def noun_features(inflection: str, *, is_feminine: bool) -> int:
    """Return the code of an inflection's gender, number and definiteness."""
    return feature_code(
        Gender="Fem" if is_feminine or "feminine" in inflection else "Masc",
        Number="Plur" if "plural" in inflection else "Dual" if "dual" in inflection else "Sing",
        Definite="Cons" if "construct" in inflection else "Ind",
    )


def verb_features(tense: WordClass, person: str, *, is_passive: bool = False) -> int:
    """Return the code of a verb's features. `person` is a shorthand such as 3fs."""
    voice = feature_code(Voice="Pass" if is_passive else "Act")
    return _TENSE_FEATURES[tense] | person_code(person) | voice


@cache
def corrected_pattern(stem: str, pattern: str) -> str:
    """Return the pattern of an unvowelled stem spelled with ف, ع and ل, given AlKhalil's."""
    pattern = pattern.replace(" ", "")
    for outline, wrong, right in _PATTERN_CORRECTIONS:
        if outline.match(stem):
            pattern = wrong.sub(right, pattern, count=1)
    return pattern


def _noun_shape(stem: str, pattern: str, lemma: str, grammar: dict[str, Any], case: str) -> Shape:
    bare, lemma = unvowelled(stem), unvowelled(lemma)
    inflection, takes = noun_inflection(stem, lemma, grammar, case)
    if inflection == "broken_plural" or (inflection == "accusative" and bare[:-1] != lemma):
        light = bare.removesuffix("ا" if inflection == "accusative" else "ة")
    else:
        light = "" if inflection != "feminine" or lemma in bare else bare[:-1]
    # A broken plural has the gender of its singular, and an accusative may hide a plural.
    is_plural = grammar["number"] == _PLURAL
    features = noun_features(
        inflection + " plural" * is_plural,
        is_feminine=grammar["gender"] == _FEMININE and not is_plural,
    )
    pattern, tags = corrected_pattern(bare, pattern), (f"noun {inflection}",)
    return Shape(stem, WordClass.NOUN, takes, len(light), pattern, tags, features)


def _verb_shape(stem: str, pattern: str, grammar: dict[str, Any], mood: str) -> Shape:
    tense, person = _TENSES[int(grammar["type"]) - 1], PERSONS[int(grammar["person2"]) - 1]
    is_passive, is_emphatic = grammar["voice"] == "1", grammar["emphasized"] == "1"
    name = tense.name.lower()
    tags = [name, f"{name} {person}"] + [f"{name} passive"] * is_passive
    tags += ["emphatic"] * is_emphatic + ["jussive"] * (
        tense == WordClass.IMPERFECT and mood == _JUSSIVE
    )
    if tense == WordClass.PERFECT:
        ending = _PERFECT_ENDINGS.get(person, "ت")
    else:
        ending = "(?:نا|ا|و|ي)?ن" if is_emphatic else _OTHER_ENDINGS.get(person, "")
    light = re.sub(f"{ending}$", "", unvowelled(stem), count=1)
    takes = 0 if is_passive else Takes.PRONOUN
    length, features = (
        len(light) * (len(light) > 2),
        verb_features(tense, person, is_passive=is_passive),
    )
    return Shape(stem, tense, takes, length, pattern, tuple(tags), features)


def read_formulas(part: str) -> Iterator[tuple[int, list[Formula]]]:
    """Yield each stem length of the "Nouns" or the "Verbs", with its formulas in order."""
    stems, patterns, lemmas = (
        alkhalil_map(f"Derived.{part}.Patterns.{name}")
        for name in ("Stems.Voweled.Diac", "Stems.Voweled.Canonic", "Lemmas.Voweled.Diac")
    )
    grammars = alkhalil_list(f"Derived.{part}.PartOfSpeech.list")

    def look_up(table: dict[int, Any], address: str) -> str:
        length, number = address.split(".")
        return str(table[int(length)][int(number) - 1]["val"]).lstrip(MARKS)

    def formula(length: int, row: dict[str, str]) -> Formula:
        stem = look_up(stems, f"{length}.{row['idDiacPatternStem']}")
        pattern = unvowelled(look_up(patterns, row["idCanonicPatternStem"]))
        lemma = look_up(lemmas, row["idDiacPatternLemma"])
        grammar = grammars[int(row["idPartOfSpeech"]) - 1]
        if part == "Verbs":
            return Formula(_verb_shape(stem, pattern, grammar, row["idCaseOrMood"]), lemma, "verb")
        shape = _noun_shape(stem, pattern, lemma, grammar, row["idCaseOrMood"])
        return Formula(shape, lemma, _NOUN_KINDS[int(grammar["type"]) - 1])

    for length, rows in alkhalil_map(f"Derived.{part}.Formulas").items():
        yield length, [formula(length, row) for row in rows]
