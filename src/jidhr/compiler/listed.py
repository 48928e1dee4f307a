"""Inflects the words that AlKhalil does not derive: other nouns and verbs, names and particles."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from jidhr.compiler.data import supplement
from jidhr.compiler.dictionary import Dictionary, Headword
from jidhr.compiler.etymology import Etymology
from jidhr.compiler.records import ANY_AFFIX, Paradigms, Sense, Shape
from jidhr.compiler.spelling import SHADDA, fill, skeleton, unvowelled
from jidhr.layout import RADICALS, Takes, WordClass, fits

Word = tuple[Sense, list[Shape]]

_NUNATED, _CONSTRUCT = Takes.ARTICLE | Takes.PREPOSITION, Takes.PRONOUN | Takes.PREPOSITION
_FEMININE = [
    ("ات", "feminine_plural", ANY_AFFIX),
    ("تان", "dual", Takes.ARTICLE),
    ("تين", "dual", _NUNATED),
    ("تا", "dual_construct", Takes.PRONOUN),
    ("تي", "dual_construct", _CONSTRUCT),
]
_MASCULINE = [
    ("ا", "accusative", 0),
    ("ات", "feminine_plural", ANY_AFFIX),
    ("ان", "dual", Takes.ARTICLE),
    ("ين", "dual", _NUNATED),
]
_ADJECTIVE = [
    *_MASCULINE[::2],
    *_FEMININE[:3],
    ("ة", "feminine", ANY_AFFIX),
    ("ون", "masculine_plural", Takes.ARTICLE),
    ("ين", "masculine_plural", _NUNATED),
    ("و", "masculine_plural_construct", Takes.PRONOUN),
    ("ي", "masculine_plural_construct", _CONSTRUCT),
]
_PARTICLES = {
    "particles": 0,
    "particles_with_pronoun": Takes.PRONOUN,
    "particles_with_preposition": Takes.PREPOSITION,
    "particles_with_both": Takes.PRONOUN | Takes.PREPOSITION,
}
_PRONOUNS = "ه ها هما هم هن ك كما كم كن نا".split()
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
    takes = ANY_AFFIX | Takes.NISBA
    shapes = [Shape(noun, word_class, takes, light, pattern, (f"noun {inflection}",))]
    if word_class == WordClass.NAME or noun.endswith(("ى", "ا")):
        return shapes
    if inflection == "broken_plural":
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
    particles = {unvowelled(word) for group in _PARTICLES for word in supplement()[group]}
    names = {word.lemma for word in dictionary.headwords() if word.word_class == WordClass.NAME}
    for word in dictionary.headwords():
        bare, is_name = unvowelled(word.lemma), word.word_class == WordClass.NAME
        is_sure = word in dictionary.roots or word in dictionary.news_shares
        if word.word_class == WordClass.PERFECT or bare in particles or len(bare) < 2:
            continue
        if not (is_sure or word in dictionary.names) and (
            word.lemma in names or dictionary.modern_shares[word] < _RAREST_UNSURE
        ):
            continue
        roots = etymology.roots(word)
        if not roots:
            word_class = word.word_class if is_name else WordClass.FOREIGN
            sense = Sense("", word.lemma, word_class, "name" if is_name else "loanword")
            yield sense, _noun_shapes(word.lemma, "", word_class, "singular")
        elif (
            is_sure
            if is_name
            else word.lemma not in covered or word.lemma in dictionary.corrections
        ):
            single = None if is_name else dictionary.singulars.get(word.lemma)
            inflection = "broken_plural" if single else "singular"
            for root in sorted(roots):
                if is_name or (bare, root) not in etymology.plurals or not single:
                    kind = "arab_name" if is_name else "listed"
                    sense = Sense(root, single or word.lemma, word.word_class, kind)
                    yield sense, _noun_shapes(word.lemma, root, word.word_class, inflection)


def _weaknesses(root: str) -> str:
    """Roots that agree in this conjugate alike."""
    doubled = "=" if root[-1] == root[-2] else ""
    return re.sub("[^ءوي]", "-", root) + doubled + root[0] * (root[0] in "دذزصضطظ")


def _verbs(derived: Paradigms, dictionary: Dictionary, etymology: Etymology) -> Iterator[Word]:
    """Conjugate each missing verb like a derived one of the same pattern and the same weaknesses."""
    models: dict[str, dict[str, int]] = defaultdict(dict)
    covered = set()
    for number, sense in enumerate(derived.senses):
        if sense.word_class == WordClass.PERFECT and sense.root != RADICALS:
            covered.add(skeleton(sense.lemma))
            if sense.root[-1] not in "تن":  # These merge with some endings.
                models[_weaknesses(sense.root)].setdefault(sense.template, number)
    missing = {
        word.lemma
        for word in [*dictionary.roots, *dictionary.news_shares]
        if word.word_class == WordClass.PERFECT and word.lemma not in covered
    }
    bare_missing = set(map(unvowelled, missing))
    rows = np.argsort(derived.sense_of_row, kind="stable")
    bounds = derived.sense_of_row[rows].searchsorted(np.arange(len(derived.senses) + 1))
    for root in sorted(etymology.known_roots):
        for template, model in models[_weaknesses(root)].items():
            lemma = fill(template, root)
            if unvowelled(lemma) in bare_missing and skeleton(lemma) in missing:
                listed = dictionary.roots.get(Headword(skeleton(lemma), WordClass.PERFECT))
                if not listed or root in listed:
                    numbers = derived.shape_of_row[rows[bounds[model] : bounds[model + 1]]]
                    sense = Sense(root, lemma, WordClass.PERFECT, "verb")
                    yield sense, [derived.shapes[number] for number in numbers.tolist()]


def _particles() -> Iterator[Word]:
    def particle(word: str, lemma: str, takes: int) -> Word:
        shape = Shape(word, WordClass.PARTICLE, takes, len(unvowelled(word)), "", ())
        return Sense("", lemma, WordClass.PARTICLE, "particle"), [shape]

    for group, takes in _PARTICLES.items():
        yield from (particle(word, word, takes) for word in supplement()[group])
    for word in supplement()["particles_with_preposition"]:
        if word.startswith("ال"):  # للذي has lost its alif, and للتين a lam too.
            yield particle("لل" + word[2:].removeprefix("ل"), word, 0)
    for letter in supplement()["particles_before_pronoun"]:
        yield from (particle(letter + end, letter + end, 0) for end in _PRONOUNS)


def listed_paradigms(derived: Paradigms, dictionary: Dictionary, etymology: Etymology) -> Paradigms:
    """Return the paradigms of the listed words that are not among the `derived` ones."""
    sources = derived, dictionary, etymology
    return Paradigms.of([*_nouns(*sources), *_verbs(*sources), *_particles()])
