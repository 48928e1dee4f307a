"""Inflects the words that AlKhalil does not derive: other nouns and verbs, names and particles."""

import re
from collections.abc import Iterator

import numpy as np

from jidhr.lexicon.build.dictionary import Dictionary, Headword, Labelled
from jidhr.lexicon.build.etymology import Etymology
from jidhr.lexicon.build.formulas import noun_features, verb_features
from jidhr.lexicon.build.function_words import function_word_paradigms
from jidhr.lexicon.build.paradigms import ANY_AFFIX, Paradigms, Sense, Shape, numbered
from jidhr.lexicon.build.plurals import unlisted_plurals
from jidhr.lexicon.build.sources import supplement
from jidhr.lexicon.build.spelling import DAMMA, FATHA, SHADDA, skeleton, unvowelled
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
_FEMININE_ELATIVE = re.compile(f".{DAMMA}..[ىا]")
_HAMZA = {"ء": "ءأإؤئآ"}
_RADICAL_LETTERS = [_HAMZA, _HAMZA | dict.fromkeys("وي", "ويىاءئ")]
_RAREST_UNSURE = 1e-6  # Below this share, what only the modern corpus lists is mostly misread.


def noun_pattern(noun: str, root: str) -> str:
    """Return an unvowelled noun's pattern, if its radicals show, even as other weak letters."""
    seen = root[:-1] if root[-2:-1] == root[-1:] and noun.count(root[-1:]) == 1 else root
    for letters in _RADICAL_LETTERS if root else ():
        radicals = (f"[{letters.get(radical, radical)}]" for radical in seen)
        if found := re.fullmatch("(.*?)" + "(.*?)".join(radicals) + "(.*)", noun):
            marks = [*"فعلل"[: len(seen) - 1], "فعلل"[len(seen) - 1 : len(root)], ""]
            return "".join(map("".join, zip(found.groups(), marks, strict=True)))
    return ""


def noun_shapes(
    noun: str, root: str, word_class: WordClass, inflection: str, *, is_adjective: bool = False
) -> list[Shape]:
    """Return a "singular" or a "broken_plural" with each regular ending that it may take."""
    pattern, base = noun_pattern(unvowelled(noun), root), noun.removesuffix("ة")
    light = len(unvowelled(base)) if inflection == "broken_plural" else 0
    is_elative = inflection == "singular" and _FEMININE_ELATIVE.fullmatch(noun) is not None

    def shape(ending: str, name: str, takes: int) -> Shape:
        full = pattern and pattern.removesuffix("ة") + ending
        number = name + " plural" * (inflection == "broken_plural")
        features = noun_features(number, is_feminine=ending in ("تان", "تين") or is_elative)
        features *= word_class != WordClass.NAME
        vowel = FATHA * (ending[:1] in ("ة", "ت") and not base.isalpha() and base[-1] != "ا")
        return Shape(
            base + vowel + ending, word_class, takes, light, full, (f"noun {name}",), features
        )

    shapes = [shape(noun[len(base) :], inflection, ANY_AFFIX | Takes.NISBA)]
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
        is_adjective |= noun.endswith("ي" + SHADDA) or pattern[:1] == "م"
        endings = _ADJECTIVE if is_adjective else _MASCULINE
    shapes += [shape(*ending) for ending in endings]
    return [shape for shape in shapes if fits(unvowelled(shape.spelled))]


def _nouns(derived: Paradigms, dictionary: Dictionary, etymology: Etymology) -> Iterator[Word]:
    # AlKhalil has some nouns only as the lemma of a plural: دقيقة.
    spellings = [*(s.spelled for s in derived.shapes), *(s.template for s in derived.senses)]
    shapes, lemmas = np.split(numbered(map(unvowelled, spellings))[1], [len(derived.shapes)])
    is_lemma = shapes[derived.shape_of_row] == lemmas[derived.sense_of_row]
    cited = [derived.senses[at] for at in np.unique(derived.sense_of_row[is_lemma]).tolist()]
    covered = {skeleton(s.lemma) for s in cited if s.word_class == WordClass.NOUN}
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
            yield sense, noun_shapes(word.lemma, sense.root, sense.word_class, inflection)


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
                    for shape in noun_shapes(lemma, sense.root, WordClass.NOUN, "singular")
                    if shape.tags[0] in lacks and lacks[shape.tags[0]][number]
                ]
                yield from [(sense, shapes)] * bool(shapes)


def _added_plurals(
    dictionary: Dictionary, etymology: Etymology, corpus: Labelled
) -> Iterator[Word]:
    known = etymology.plurals | {(unvowelled(x), one) for x, one in dictionary.singulars.items()}
    for plural, single, tag in unlisted_plurals(dictionary, corpus):
        if (unvowelled(plural), single) not in known and fits(unvowelled(single)):
            known.add((unvowelled(plural), single))
            for root in sorted(etymology.roots(Headword(single, WordClass.NOUN))) or [""]:
                word_class, kind = (
                    (WordClass.NOUN, "listed") if root else (WordClass.FOREIGN, "loanword")
                )
                shapes = noun_shapes(plural, root, word_class, "broken_plural")
                tagged = [shape._replace(tags=(*shape.tags, tag)) for shape in shapes]
                yield Sense(root, single, word_class, kind), tagged


def _irregular_words() -> Iterator[Word]:
    for tense in (WordClass.PERFECT, WordClass.IMPERFECT):
        name = tense.name.lower()
        for form, person, lemma, root in (x.split(":") for x in supplement(f"irregular_{name}s")):
            shape = Shape(form, tense, 0, 0, "", (name, "irregular"), verb_features(tense, person))
            yield Sense(root, lemma, WordClass.PERFECT, "verb"), [shape]
    for form, lemma, root in (entry.split(":") for entry in supplement("irregular_nouns")):
        word_class, kind = (WordClass.NOUN, "listed") if root else (WordClass.NAME, "name")
        takes = Takes.PREPOSITION | Takes.PRONOUN if form[0] == lemma[0] and root else 0
        shape = Shape(form.rstrip("+"), word_class, takes, 0, "", ("noun singular", "irregular"))
        features = noun_features("singular", is_feminine=False) * bool(root)
        shape = shape._replace(features=features, requires=Takes.PRONOUN * form.endswith("+"))
        yield Sense(root, lemma, word_class, kind), [shape]


def listed_paradigms(
    derived: Paradigms, dictionary: Dictionary, etymology: Etymology, corpus: Labelled
) -> Paradigms:
    """Return the paradigms of the listed words that are not among the `derived` ones."""
    words = [
        *_nouns(derived, dictionary, etymology),
        *_added_endings(derived, dictionary),
        *_added_plurals(dictionary, etymology, corpus),
        *_irregular_words(),
    ]
    return Paradigms.of(words) + function_word_paradigms()
