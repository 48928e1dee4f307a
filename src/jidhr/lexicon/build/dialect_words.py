"""Inflects the dialects' own words, from dialects.toml."""

from collections.abc import Iterator

from jidhr.lexicon.build.formulas import verb_features
from jidhr.lexicon.build.function_words import listed_function_words
from jidhr.lexicon.build.listed_words import Word, noun_shapes
from jidhr.lexicon.build.paradigms import Paradigms, Sense, Shape
from jidhr.lexicon.build.sources import own_list
from jidhr.lexicon.build.spelling import SHADDA, citation_form, unvowelled
from jidhr.lexicon.format import Takes, WordClass, fits

_SUBJECTS = {"ت": "1s", "تي": "2fs", "توا": "2mp", "نا": "1p"}
_IMPERFECT = [
    *[("ي", "", "3ms"), ("ت", "", "3fs"), ("ت", "", "2ms"), ("أ", "", "1s"), ("ن", "", "1p")],
    *[("ت", "ي", "2fs"), ("ت", "ين", "2fs"), ("ن", "وا", "1p"), ("ي", "ن", "3fp")],
    *[("ي", "وا", "3mp"), ("ي", "ون", "3mp"), ("ت", "وا", "2mp"), ("ت", "ون", "2mp")],
    *[("ي", "و", "3mp"), ("ت", "و", "2mp"), ("ن", "و", "1p")],
]
_WEAK_ENDS = "ىاي"


def _with_ending(stem: str, ending: str) -> str:
    return stem[:-1] + ending if ending and stem[-1] in _WEAK_ENDS else stem + ending


def _perfects(vowelled: str) -> Iterator[tuple[str, str]]:
    """Yield each form of the perfect with its person: شاف and شفت, حط and حطيت, حكى and حكيت."""
    stem = before_subject = unvowelled(vowelled)
    if stem[-1] in _WEAK_ENDS or SHADDA in vowelled[-2:]:
        before_subject = stem.rstrip(_WEAK_ENDS) + "ي"
        yield stem.rstrip(_WEAK_ENDS) + "ات", "3fs"
    elif len(stem) == 3 and stem[1] == "ا":
        before_subject = stem[0] + stem[2]
    yield from [(stem, "3ms"), (_with_ending(stem, "ت"), "3fs"), (_with_ending(stem, "وا"), "3mp")]
    yield from ((before_subject + ending, person) for ending, person in _SUBJECTS.items())


def conjugate(lemma: str, imperfect: str, *perfects: str) -> list[Shape]:
    """Return a verb's forms, which are much the same in all the dialects."""

    def shape(spelled: str, tense: WordClass, person: str, requires: int = 0) -> Shape:
        features, tags = verb_features(tense, person), (f"dialect {tense.name.lower()}",)
        return Shape(spelled, tense, Takes.PRONOUN, 0, "", tags, features, requires)

    shapes = [
        shape(spelled, WordClass.PERFECT, person)
        for stem in (lemma, *perfects)
        for spelled, person in _perfects(stem)
    ]
    shapes += [
        shape(
            (prefix + _with_ending(imperfect, ending)).replace("أا", "آ"), WordClass.IMPERFECT, who
        )
        for prefix, ending, who in _IMPERFECT
    ]
    if len(imperfect) > 2 or imperfect[-1] not in _WEAK_ENDS:
        shapes.append(shape(imperfect, WordClass.IMPERFECT, "1s", Takes.ELISION))  # بشوف
        shapes.append(shape("ا" + imperfect, WordClass.IMPERFECT, "1s"))
        shapes += [
            shape(_with_ending(imperfect, ending), WordClass.IMPERATIVE, person)
            for ending, person in (("", "2ms"), ("ي", "2fs"), ("وا", "2mp"))
        ]
    return shapes


def _verbs() -> Iterator[Word]:
    for lemma, root, *stems in (x.split(":") for x in own_list("dialects")["verbs"].split()):
        yield Sense(root, lemma, WordClass.PERFECT, "dialect"), conjugate(lemma, *stems)


def _nouns(group: str, upos: str) -> Iterator[Word]:
    for entry in own_list("dialects")[group].split():
        lemma, root, plural = [*entry.split(":"), "", ""][:3]
        lemma, word_class = citation_form(lemma, is_verb=False), WordClass.NOUN
        shapes = noun_shapes(lemma, root, word_class, "singular", is_adjective=upos == "ADJ")
        shapes += noun_shapes(plural, root, word_class, "broken_plural")[:1] if plural else []
        if fits(unvowelled(lemma)):
            yield Sense(root, lemma, word_class, "dialect", upos=upos), shapes


def _after_a_clitic(shape: Shape) -> Shape:
    """A dialect's clitic makes a dialect's word likelier: يحب is from أحب, but بيحب from حب."""
    tags = (*shape.tags, "dialect word with a dialect clitic")
    return shape._replace(tags=tags, requires=shape.requires | Takes.DIALECT)


def dialect_paradigms() -> Paradigms:
    """Return the dialects' verbs, nouns, adjectives and function words."""
    words = [*_verbs(), *_nouns("nouns", "NOUN"), *_nouns("adjectives", "ADJ")]
    words += listed_function_words(own_list("dialects"))
    return Paradigms.of(
        (sense._replace(kind="dialect"), [*shapes, *map(_after_a_clitic, shapes)])
        for sense, shapes in words
    )
