"""Gives the spellings of one borrowed word one lemma: that of the commonest.

Arabic has no fixed way to write a foreign g or a foreign vowel. The shorter a word is, the likelier
it is that one letter makes another word of it (كوبا, جوبا), so each rule has a least length.
"""

import re
from collections.abc import Iterator

from jidhr.lexicon.build.paradigms import Paradigms, Sense, Shape
from jidhr.lexicon.build.sources import web_frequencies
from jidhr.lexicon.build.spelling import unvowelled
from jidhr.lexicon.format import Takes, WordClass

# What is written, what may stand for it, and the least length of the word that results.
_RULES = [
    (re.compile(written), meant, length)
    for written, meant, length in [
        ("غ", "ج", 5),  # غارسيا
        ("(?<=ن)ك(?=ل)|(?<=ن)غ", "ج", 5),  # إنكلترا
        ("(?<=.)[كغ]", "ج", 8),  # بنكلاديش
        ("وو(?=.)", "و", 4),  # داوود
        ("(?<=[^اوي])[وي](?=[^اوي]..)", "", 6),  # كومبيوتر
        ("(?<=.[^اوي])[وي](?=[^اوي]..)", "", 5),  # تليفون
        ("(?<=^او[^اوي])و(?=[^اوي].)", "", 5),  # أوروبا
        ("غ(.+)غ", r"ج\1ج", 4),  # غوغل
        ("(?<=.[^اوي])ير(?=[^اوي].)", "ري", 6),  # أميركا
        ("^([^م].*[^ي])ة$", r"\1ا", 6),  # بولندة, but no participle
    ]
]
_SEATS = str.maketrans("أإآ", "ااا")
_LONG_WORD = 6  # From this length on, an alif's hamza tells no words apart: أفريقيا, إفريقيا.
_NAME_EXCESS = 2.5  # how many times as often as an adjective a name stands without the article


def _share(word: str) -> float:
    return web_frequencies("ar").get(word, 0)


def _respellings(word: str) -> Iterator[str]:
    for pattern, meant, length in _RULES:
        for found in pattern.finditer(word):
            if (
                len(other := word[: found.start()] + found.expand(meant) + word[found.end() :])
                >= length
            ):
                yield other


def _is_borrowed(sense: Sense) -> bool:
    return not sense.root and sense.word_class >= WordClass.NAME


def usual_spellings(shares: dict[str, float]) -> dict[str, str]:
    """Return, for each of some words that is a rarer spelling of another, the commonest one."""
    usual: dict[str, str] = {}
    for word in shares:
        for other in filter(shares.__contains__, _respellings(word)):
            rarer, commoner = sorted((word, other), key=lambda each: (shares[each], each))
            usual[rarer] = max(usual.get(rarer, commoner), commoner, key=shares.__getitem__)
    for word in usual:
        while usual[word] in usual:
            usual[word] = usual[usual[word]]
    return usual


def with_usual_spellings(senses: list[Sense]) -> list[Sense]:
    """Return the senses, each borrowed one under the lemma of its commonest spelling."""
    lemmas: dict[str, str] = {}  # by their letters, with no hamza on an alif

    def letters(sense: Sense) -> str:
        return unvowelled(sense.lemma).translate(_SEATS)

    def use(lemma: str) -> float:
        return _share(unvowelled(lemma)) + _share("ال" + unvowelled(lemma))

    # A listed word, which has vowels, goes before one from the web.
    for sense in sorted(
        filter(_is_borrowed, senses), key=lambda s: (s.kind == "web", -use(s.lemma))
    ):
        lemmas.setdefault(letters(sense), sense.lemma)
    usual = usual_spellings({word: use(lemma) for word, lemma in lemmas.items()})

    def respelled(sense: Sense) -> Sense:
        word = letters(sense) if _is_borrowed(sense) else ""
        if word not in usual and len(word) < _LONG_WORD:
            return sense
        lemma = lemmas[usual.get(word, word)]
        return (
            sense if unvowelled(lemma) == unvowelled(sense.lemma) else sense._replace(lemma=lemma)
        )

    return list(map(respelled, senses))


def names_like_adjectives(senses: list[Sense]) -> Paradigms:
    """Return the names in يا that are often spelled as their own adjective is: سورية, not روسية."""

    def is_name(base: str) -> bool:
        feminine, masculine = (
            _share(word) / (_share("ال" + word) or 1) for word in (base + "ة", base)
        )
        return _share(base + "ة") > _share(base + "ا") / 5 and feminine > _NAME_EXCESS * masculine

    def spelled(base: str) -> Shape:
        return Shape(
            base + "ة",
            WordClass.NAME,
            Takes.PREPOSITION,
            0,
            "",
            ("noun singular", "as its adjective"),
        )

    names = ((s, unvowelled(s.lemma)) for s in senses if s.kind == "name")
    return Paradigms.of(
        (sense, [spelled(name[:-1])])
        for sense, name in names
        if name.endswith("يا") and len(name) > 4 and _share(name) > 1e-5 and is_name(name[:-1])
    )
