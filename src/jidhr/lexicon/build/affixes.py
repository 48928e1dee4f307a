"""The proclitics and the endings that a stem may carry, and the tries that find them."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jidhr.lexicon.build.data import Weights
from jidhr.lexicon.format import (
    AFFIX,
    BEFORE_LETTERS,
    HAMZAS,
    IMPOSSIBLE,
    NODE,
    Takes,
    WordClass,
    pack,
)

_W = WordClass
_VERBS = frozenset({_W.PERFECT, _W.IMPERFECT, _W.IMPERATIVE})
_LISTED_NOUNS = frozenset({_W.NOUN, _W.NAME, _W.FOREIGN, _W.WEB})
_NOUNS = _LISTED_NOUNS | {_W.UNKNOWN}
_LISTED = frozenset(WordClass) - {_W.UNKNOWN}
_ALL = frozenset(WordClass)


class Affix(NamedTuple):
    """Letters at one end of a word, and what they say of the stem."""

    typed: str
    label: str  # the clitic, as `analyze` shows it
    classes: frozenset[WordClass]
    tags: tuple[str, ...] = ()
    needs: int = 0
    restored: str = ""
    shared: int = 0

    def features(self, word_class: WordClass) -> list[str]:
        """Return its features for the ranker: each tag alone, and with the stem's class."""
        name = (_W.FOREIGN if word_class == _W.WEB else word_class).name.lower()
        return [*self.tags, *(f"{tag} + {name}" for tag in self.tags)]


def _clitic(typed: str, classes: frozenset[WordClass], needs: int = 0, tag: str = "") -> Affix:
    return Affix(typed, typed, classes, (f"proclitic {tag or typed}",) * bool(typed), needs)


def _join(first: Affix, second: Affix) -> Affix:
    typed = (first.typed + second.typed).replace("لال", "لل")
    classes, needs = first.classes & second.classes, first.needs | second.needs
    return Affix(typed, typed, classes, first.tags + second.tags, needs)


def proclitics() -> Iterator[Affix]:
    """Yield each run of question mark, conjunction, preposition or particle, and article."""
    nothing, article = _clitic("", _ALL), _clitic("ال", _NOUNS, Takes.ARTICLE)
    governed = _LISTED_NOUNS | {_W.PARTICLE}
    prepositions = [_clitic(letter, governed, Takes.PREPOSITION) for letter in "بكل"]
    bodies = [nothing, article, *prepositions]
    bodies += [_join(each._replace(classes=_NOUNS), article) for each in prepositions]
    bodies += [
        _clitic("ل", _LISTED - {_W.IMPERATIVE, _W.FOREIGN, _W.WEB}, tag="ل of emphasis or purpose"),
        _clitic("لب", frozenset({_W.NOUN}), Takes.PREPOSITION),
        _clitic("س", frozenset({_W.IMPERFECT})),
        _clitic("يا", frozenset({_W.NOUN, _W.NAME, _W.PARTICLE})),
        *(_clitic(x, _VERBS - {_W.IMPERATIVE}, tag="negation") for x in ("لا", "ما")),
        *(_clitic(x, frozenset({_W.IMPERFECT}), tag="of dialect") for x in "بحه"),
    ]
    conjunctions = [nothing, _clitic("و", _ALL), _clitic("ف", _ALL)]
    questions = [nothing, _clitic("أ", _VERBS - {_W.IMPERATIVE} | {_W.NOUN, _W.PARTICLE})]
    for question, conjunction, body in product(questions, conjunctions, bodies):
        run = _join(_join(question, conjunction), body)
        if run.typed == "ف":  # Too many names start so.
            run = run._replace(classes=_LISTED)
        if not (question.typed and len(body.typed) > 1 and not body.needs & Takes.ARTICLE):
            yield run
        if run.typed.endswith("لل"):  # للغة has lost a lam.
            lent = run._replace(classes=_LISTED_NOUNS, shared=1)
            yield lent._replace(tags=(*run.tags, "shared lam"))
        elif body is article and not question.typed:  # So has the Quran's اليل.
            yield run._replace(classes=frozenset({_W.NOUN}), shared=1, tags=(*run.tags, "lost lam"))


def _pronouns() -> Iterator[Affix]:
    def pronoun(typed: str, classes: frozenset[WordClass], tag: str) -> Affix:
        return Affix(typed, typed, classes, ("pronoun", f"pronoun {tag}"), Takes.PRONOUN)

    third = ["ه", "ها", "هما", "هم", "هن"]
    yield from (pronoun(x, _LISTED, x) for x in [*third, "ك", "كما", "كم", "كن", "نا"])
    for yeh, slip in (("ي", ()), ("ى", ("ending with maqsura",))):
        for mine in (pronoun("", _LISTED_NOUNS | {_W.PARTICLE}, "ي"), pronoun("ن", _VERBS, "ني")):
            typed, label = mine.typed + yeh, mine.typed + "ي"
            yield mine._replace(typed=typed, label=label, tags=mine.tags + slip)
    for first, second in product(["ني", "نا", "ك", "كما", "كمو"], third):
        yield pronoun(first + second, _VERBS, "pair")


def endings() -> Iterator[Affix]:
    """Yield each enclitic with each change that it makes to a stem, and the other endings."""
    yield Affix("", "", _ALL)
    changes = [
        ("ت", "ة", _LISTED_NOUNS),  # مدرسته
        ("ا", "ى", _LISTED - {_W.PARTICLE}),  # رماه
        ("آ", "أى", _VERBS),  # رآه
        ("ي", "ى", frozenset({_W.PARTICLE})),  # عليه
        ("و", "وا", _VERBS),  # كتبوه
        ("تمو", "تم", frozenset({_W.PERFECT})),  # كتبتموه
    ]
    for pronoun in _pronouns():
        yield pronoun
        for typed, restored, classes in changes:
            yield pronoun._replace(
                typed=typed + pronoun.typed,
                classes=classes & pronoun.classes,
                tags=(*pronoun.tags, f"{typed} for {restored}"),
                restored=restored,
            )
    for typed, restored, classes in [
        ("ت", "ة", frozenset({_W.NOUN})),  # the Quran's رحمت
        ("وة", "اة", frozenset({_W.NOUN})),  # and its الصلوة
        ("ا", "ى", _VERBS | {_W.NOUN}),  # الأقصا
        ("ئ", "يء", frozenset({_W.NOUN})),  # شئ
        ("ىء", "ئ", _VERBS | {_W.NOUN}),  # شاطىء
        ("يء", "ئ", _VERBS | {_W.NOUN}),
        ("و", "وا", _VERBS),  # كتبو
        ("وا", "و", frozenset({_W.NOUN, _W.IMPERFECT})),  # يدعوا
    ]:
        yield Affix(typed, "", classes, (f"last {typed} for {restored}",), restored=restored)
    for typed, restored in (("ن", ""), ("ون", "وا")):  # the Quran's فاتقون
        yield Affix(typed, "ني", _VERBS, ("shortened ني",), Takes.PRONOUN, restored)
    for name in ("الله", "لله"):  # الحمدلله
        yield Affix(name, name, _VERBS | {_W.NOUN}, ("run into الله",))
    for typed, restored in product(
        ["ي", "ى", "ية", "يه", "يا", "يات", "يون", "يين"], ["", "ة", "ا"]
    ):
        tags = ("nisba", f"nisba {typed}", f"nisba from {restored or 'a consonant'}")
        classes = _LISTED_NOUNS - {_W.NOUN} if restored == "ا" else _LISTED_NOUNS
        yield Affix(typed, "", classes, tags, Takes.NISBA, restored)


@cache
def affixes() -> tuple[list[Affix], int]:
    """Return the proclitics and then the endings, each sorted, and where the endings begin."""
    first, second = (
        sorted((affix for affix in some if affix.classes), key=lambda affix: affix.typed)
        for some in (proclitics(), endings())
    )
    return first + second, len(first)


_COMMON_PROCLITICS = re.compile("([وف]?)(?:([بك]?ا|ل)(ل)|([بكلس]))?")
_COMMON_ENCLITIC = re.compile("(?<=..)(?:هما|ها|هم|هن|كم|نا|ني|[هكي])$")
_RESTORED = {"ت": "ة", "ا": "ى", "و": "وا", "ي": "ى"}


def cut_affixes(word: str) -> set[str]:
    """Return what the stem of a word may be, allowing for the common affixes alone."""
    found = _COMMON_PROCLITICS.match(word)
    assert found is not None
    starts = {0, found.end(1), found.end(), found.end(1) + (found[2] in ("ل", "با", "كا"))}
    tails = {word}
    if enclitic := _COMMON_ENCLITIC.search(word):
        host = word[: enclitic.start()]
        tails |= {host, host[:-1] + _RESTORED.get(host[-1], host[-1])}
    return {tail[start:] for tail in tails for start in starts if len(tail) - start > 1}


def compile_affixes(weights: Weights) -> tuple[NDArray[Any], NDArray[Any], NDArray[np.str_]]:
    """Return the affixes, the nodes of their tries, and their labels."""
    listed, first_ending = affixes()
    rows, nodes = np.zeros(len(listed), AFFIX), np.zeros(sum(len(a.typed) for a in listed), NODE)
    count = 2
    for number, (affix, row) in enumerate(zip(listed, rows, strict=True)):
        row["needs"], row["shared"] = affix.needs, affix.shared
        row["excludes"] = Takes.PRONOUN if affix.needs & Takes.ARTICLE else 0
        row["restored_length"] = len(affix.restored)
        row["restored_key"], row["restored_spelling"] = pack(affix.restored)
        row["restored_hamzas"] = sum(letter in HAMZAS for letter in affix.restored)
        row["scores"] = [
            sum(weights.get(name, 0) for name in affix.features(word_class))
            if word_class in affix.classes
            else IMPOSSIBLE
            for word_class in WordClass
        ]
        row["top_score"] = row["scores"].max()
        node = int(number >= first_ending)
        for letter in reversed(affix.typed) if node else affix.typed:
            following = nodes[node]["next"]
            if not following[ord(letter) - BEFORE_LETTERS]:
                following[ord(letter) - BEFORE_LETTERS], count = count, count + 1
            node = following[ord(letter) - BEFORE_LETTERS]
        nodes[node]["first"] = nodes[node]["first"] if nodes[node]["stop"] else number
        nodes[node]["stop"] = number + 1
    labels = np.array([affix.label for affix in listed])
    return rows, nodes[:count], labels
