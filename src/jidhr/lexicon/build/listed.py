"""Inflects the words that AlKhalil does not derive: other nouns and verbs, names and particles."""

import re
from collections.abc import Iterator

import numpy as np

from jidhr.lexicon.build.data import supplement
from jidhr.lexicon.build.dictionary import Dictionary, Headword
from jidhr.lexicon.build.etymology import Etymology
from jidhr.lexicon.build.particles import particle_paradigms
from jidhr.lexicon.build.records import ANY_AFFIX, Paradigms, Sense, Shape
from jidhr.lexicon.build.spelling import SHADDA, skeleton, unvowelled
from jidhr.lexicon.format import RADICALS, Takes, WordClass, fits

Word = tuple[Sense, list[Shape]]

_NUNATED, _CONSTRUCT = Takes.ARTICLE | Takes.PREPOSITION, Takes.PRONOUN | Takes.PREPOSITION
_FEMININE: list[tuple[str, str, int]] = [
    ("ات", "feminine_plural", ANY_AFFIX),
    ("تان", "dual", Takes.ARTICLE),
    ("تين", "dual", _NUNATED),
    ("تا", "dual_construct", Takes.PRONOUN),
    ("تي", "dual_construct", _CONSTRUCT),
]
_MASCULINE = [
    ("ا", "accusative", 0),
    ("ات", "feminine_plural", ANY_AFFIX),
    ("ة", "feminine", ANY_AFFIX),
    ("ان", "dual", Takes.ARTICLE),
    ("ين", "dual", _NUNATED),
]
_ADJECTIVE = [
    *_MASCULINE[:4],
    *_FEMININE[1:3],
    ("ون", "masculine_plural", Takes.ARTICLE),
    ("ين", "masculine_plural", _NUNATED),
    ("و", "masculine_plural_construct", Takes.PRONOUN),
    ("ي", "masculine_plural_construct", _CONSTRUCT),
]
_RAREST_UNSURE = 1e-6  # Below this share, what only the modern corpus lists is mostly misread.


def _pattern(noun: str, root: str) -> str:
    """Return a noun's pattern, if all its radicals can be seen."""
    radicals = (radical.replace("ء", "[ءأإؤئ]") for radical in root)
    found = re.fullmatch("(.*?)" + "(.*?)".join(radicals) + "(.*)", noun) if root else None
    marks = "فعلل"[: len(root)] + " "
    return "".join(map("".join, zip(found.groups(), marks, strict=True)))[:-1] if found else ""


def _noun_shapes(noun: str, root: str, word_class: WordClass, inflection: str) -> list[Shape]:
    pattern, base = _pattern(unvowelled(noun), root), noun.removesuffix("ة")
    light = len(unvowelled(base)) if inflection == "broken_plural" else 0
    takes: int = ANY_AFFIX | Takes.NISBA
    shapes = [Shape(noun, word_class, takes, light, pattern, (f"noun {inflection}",))]
    endings: list[tuple[str, str, int]]
    if word_class == WordClass.FOREIGN and noun.endswith(("ا", "و")):  # كاميرات, فيديوهات
        endings = [("ت" if noun[-1] == "ا" else "هات", "feminine_plural", ANY_AFFIX)]
    elif word_class == WordClass.NAME or noun.endswith(("ى", "ا")):
        endings = []
    elif inflection == "broken_plural":
        endings = _MASCULINE[: base == noun]
    elif base != noun:
        endings = _FEMININE
    else:
        endings = _ADJECTIVE if noun.endswith("ي" + SHADDA) or pattern[:1] == "م" else _MASCULINE
    for ending, name, takes in endings:
        full = pattern and pattern.removesuffix("ة") + ending
        shapes.append(Shape(base + ending, word_class, takes, light, full, (f"noun {name}",)))
    return [shape for shape in shapes if fits(unvowelled(shape.spelled))]


def _nouns(derived: Paradigms, dictionary: Dictionary, etymology: Etymology) -> Iterator[Word]:
    covered = {skeleton(s.lemma) for s in derived.senses if s.word_class == WordClass.NOUN}
    names = {word.lemma for word in dictionary.all_names()}
    for word in dictionary.headwords():
        bare, is_name = unvowelled(word.lemma), word.word_class == WordClass.NAME
        is_sure = word in dictionary.roots or word in dictionary.news_shares
        if word.word_class == WordClass.PERFECT or len(bare) < 2:
            continue
        if not (is_sure or word in dictionary.names) and (
            word.lemma in names or dictionary.modern_shares[word] < _RAREST_UNSURE
        ):
            continue
        single = None if is_name else dictionary.singulars.get(word.lemma)
        base = word._replace(lemma=single or word.lemma)
        roots = etymology.roots(base) or etymology.roots(
            base if etymology.is_rootless(base) else word
        )
        if not roots:
            word_class, kind = (
                (WordClass.NAME, "name") if is_name else (WordClass.FOREIGN, "loanword")
            )
            senses = [Sense("", single or word.lemma, word_class, kind)]
        elif is_name:
            senses = [
                Sense(root, word.lemma, WordClass.NAME, "arab_name") for root in roots if is_sure
            ]
        else:
            senses = [
                Sense(root, single or word.lemma, WordClass.NOUN, "listed")
                for root in roots
                if (single or word.lemma not in covered) and (bare, single) not in etymology.plurals
            ]
        inflection = "broken_plural" if single else "singular"
        for sense in sorted(senses):
            yield sense, _noun_shapes(word.lemma, sense.root, sense.word_class, inflection)


def _added_endings(derived: Paradigms, dictionary: Dictionary) -> Iterator[Word]:
    """Give every noun that is in use a feminine and a sound plural, which AlKhalil often lacks."""
    in_use = {*dictionary.news_shares, *dictionary.modern_shares}
    names = [tag for shape in derived.shapes for tag in shape.tags[:1]]
    lacks = {}
    for name in ("noun feminine", "noun feminine_plural"):
        rows = (np.array(names) == name)[derived.shape_of_row]
        lacks[name] = np.bincount(derived.sense_of_row[rows], minlength=len(derived.senses)) == 0
    for number, sense in enumerate(derived.senses):
        if sense.word_class == WordClass.NOUN and sense.root != RADICALS:
            lemma = skeleton(sense.lemma)
            if Headword(lemma, WordClass.NOUN) in in_use and fits(unvowelled(lemma)):
                shapes = [
                    shape._replace(tags=(*shape.tags, "added ending"))
                    for shape in _noun_shapes(lemma, sense.root, WordClass.NOUN, "singular")
                    if shape.tags[0] in lacks and lacks[shape.tags[0]][number]
                ]
                yield from [(sense, shapes)] * bool(shapes)


def _irregular_verbs() -> Iterator[Word]:
    for stem, lemma, root in (entry.split(":") for entry in supplement()["irregular_verbs"]):
        shape = Shape(stem, WordClass.IMPERFECT, 0, 0, "", ("imperfect",))
        yield Sense(root, lemma, WordClass.PERFECT, "verb"), [shape]


def listed_paradigms(derived: Paradigms, dictionary: Dictionary, etymology: Etymology) -> Paradigms:
    """Return the paradigms of the listed words that are not among the `derived` ones."""
    nouns, endings = _nouns(derived, dictionary, etymology), _added_endings(derived, dictionary)
    return Paradigms.of([*nouns, *endings, *_irregular_verbs()]) + particle_paradigms()
