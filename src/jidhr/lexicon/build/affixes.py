"""The proclitics and the endings that a stem may carry, and the tries that find them."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product, starmap
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jidhr.lexicon.build.sources import Weights
from jidhr.lexicon.format import (
    AFFIX,
    BEFORE_LETTERS,
    HAMZAS,
    IMPOSSIBLE,
    NODE,
    Takes,
    WordClass,
    fits,
    pack,
)
from jidhr.lexicon.grammar import Clitic, feature_code, person_code
from jidhr.text.clitics import (
    ARTICLE,
    CONJUNCTIONS,
    DIALECT_PRONOUN_PERSONS,
    PREPOSITIONS,
    PRONOUN_PERSONS,
    PRONOUNS,
    prefixed,
    with_particles,
)

_W = WordClass
_VERBS = frozenset({_W.PERFECT, _W.IMPERFECT, _W.IMPERATIVE})
_LISTED_NOUNS = frozenset({_W.NOUN, _W.NAME, _W.FOREIGN, _W.WEB})
_NOUNS = _LISTED_NOUNS | {_W.UNKNOWN}
_LISTED = frozenset(WordClass) - {_W.UNKNOWN}
_ALL = frozenset(WordClass)
_NEGATIVE = feature_code(Polarity="Neg")


class Affix(NamedTuple):
    """Letters at one end of a word, and what they say of the stem."""

    typed: str
    clitics: tuple[Clitic, ...]  # as they are rightly spelled
    classes: frozenset[WordClass]
    tags: tuple[str, ...] = ()
    needs: int = 0
    restored: str = ""
    shared: int = 0
    grammar: int = 0  # the code of the features that it gives the stem
    offers: int = 0  # besides what it needs
    requires: int = 0  # of the other affix

    @property
    def label(self) -> str:
        """Its clitics, as the table of labels holds them: `ل/ADP/0 ه/PRON/3344`."""
        return " ".join("/".join(map(str, clitic)) for clitic in self.clitics)

    def features(self, word_class: WordClass) -> list[str]:
        """Return its features for the ranker: each tag alone, and with the stem's class."""
        name = (_W.FOREIGN if word_class == _W.WEB else word_class).name.lower()
        return [*self.tags, *(f"{tag} + {name}" for tag in self.tags)]


_NOTHING = Affix("", (), _ALL)


def _clitic(
    typed: str, upos: str, classes: frozenset[WordClass], needs: int = 0, tag: str = ""
) -> Affix:
    return Affix(typed, (Clitic(typed, upos),), classes, (f"proclitic {tag or typed}",), needs)


def _join(first: Affix, second: Affix) -> Affix:
    typed, clitics = prefixed(first.typed, second.typed), second.clitics
    if len(typed) < len(first.typed + second.typed):  # The article has lost its alif.
        clitics = (clitics[0]._replace(letters="ل"),)
    return Affix(
        typed,
        first.clitics + clitics,
        first.classes & second.classes,
        first.tags + second.tags,
        first.needs | second.needs,
        shared=second.shared,
        grammar=first.grammar | second.grammar,
        offers=first.offers | second.offers,
        requires=first.requires | second.requires,
    )


def _dialect_proclitics(prepositions: list[Affix], article: Affix) -> Iterator[Affix]:
    def clitic(typed: str, upos: str, classes: frozenset[WordClass], tag: str = "") -> Affix:
        needs = Takes.PREPOSITION * (upos == "ADP")
        return _clitic(typed, upos, classes, needs, f"of dialect {tag or typed}")

    imperfect, elides = frozenset({_W.IMPERFECT}), Takes.ASPECT | Takes.ELISION
    aspects = [clitic(x, "PART", imperfect)._replace(offers=elides) for x in "بحه"]
    aspects += [clitic(x, "PART", imperfect)._replace(offers=Takes.ASPECT) for x in ("ك", "كا")]
    yield from aspects
    yield from (clitic(x, "PART", imperfect, "rare") for x in ("غ", "غا", "تا", "رح", "عم"))
    yield _join(clitic("عم", "PART", imperfect, "rare"), aspects[0])
    yield clitic("م", "PART", imperfect, "rare")._replace(typed="من", shared=1)  # منعرف
    yield clitic("ش", "PRON", _VERBS - {_W.IMPERATIVE} | {_W.NOUN}, "rare")  # شتبي
    hosts = _VERBS - {_W.IMPERATIVE} | {_W.NOUN, _W.PARTICLE}
    for letters, aspect in product(("م", "ما"), [_NOTHING, *aspects]):
        negation = clitic(letters, "PART", hosts, "before ش")._replace(requires=Takes.NEGATION)
        yield _join(negation, aspect)
    yield from (_join(clitic("ما", "PART", hosts), aspect) for aspect in aspects)
    on = clitic("ع", "ADP", _LISTED_NOUNS)
    this = _join(clitic("ه", "DET", _LISTED_NOUNS, "هال"), article)
    yield from (on, this, _join(clitic("ع", "ADP", _LISTED_NOUNS, "عال"), article))
    yield from (_join(each, this) for each in [*prepositions, on._replace(tags=())])


def proclitics() -> Iterator[Affix]:
    """Yield each run of question mark, conjunction, preposition or particle, and article."""
    article = _clitic(ARTICLE, "DET", _NOUNS, Takes.ARTICLE)
    article = article._replace(grammar=feature_code(Definite="Def"))
    governed = _LISTED_NOUNS | {_W.PARTICLE}
    prepositions = [_clitic(x, "ADP", governed, Takes.PREPOSITION) for x in PREPOSITIONS]
    bodies = [_NOTHING, article, *prepositions]
    bodies += [_join(each._replace(classes=_NOUNS), article) for each in prepositions]
    after_lam = _LISTED - {_W.IMPERATIVE, _W.FOREIGN, _W.WEB}
    emphatic_bi = _clitic("لب", "ADP", frozenset({_W.NOUN}), Takes.PREPOSITION)
    bodies += [
        _clitic("ل", "PART", after_lam, tag="ل of emphasis or purpose"),
        emphatic_bi._replace(clitics=(Clitic("ل", "PART"), Clitic("ب", "ADP"))),
        _clitic("س", "PART", frozenset({_W.IMPERFECT})),
        _clitic("يا", "PART", frozenset({_W.NOUN, _W.NAME, _W.PARTICLE})),
        *(_clitic(x, "PART", _VERBS - {_W.IMPERATIVE}, tag="negation") for x in ("لا", "ما")),
    ]
    conjunctions = [_NOTHING, *(_clitic(x, "CCONJ", _ALL) for x in CONJUNCTIONS)]
    asked = _VERBS - {_W.IMPERATIVE} | {_W.NOUN, _W.PARTICLE}
    questions = [_NOTHING, _clitic("أ", "PART", asked)]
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
    yield from starmap(_join, product(conjunctions, _dialect_proclitics(prepositions, article)))


def _pronoun(letters: str) -> Clitic:
    person = (PRONOUN_PERSONS | DIALECT_PRONOUN_PERSONS)[letters.replace("كمو", "كم")]
    return Clitic(letters, "PRON", person_code(person))


def _pronouns() -> Iterator[Affix]:
    def pronoun(classes: frozenset[WordClass], *parts: str) -> Affix:
        tags = ("pronoun", f"pronoun {parts[0] if len(parts) == 1 else 'pair'}")
        return Affix("".join(parts), tuple(map(_pronoun, parts)), classes, tags, Takes.PRONOUN)

    yield from (pronoun(_LISTED, letters) for letters in PRONOUNS)
    for mine in (pronoun(_LISTED_NOUNS | {_W.PARTICLE}, "ي"), pronoun(_VERBS, "ني")):
        yield mine
        yield mine._replace(typed=mine.typed[:-1] + "ى", tags=(*mine.tags, "ending with maqsura"))
    third = [letters for letters in PRONOUNS if PRONOUN_PERSONS[letters][0] == "3"]
    for pair in product(["ني", "نا", "ك", "كما", "كمو"], third):
        yield pronoun(_VERBS, *pair)


def _dialect_enclitics(standard: list[Affix]) -> Iterator[Affix]:
    """Yield the dialects' pronouns, ل with any pronoun, and the ش of negation after all those."""

    def enclitic(classes: frozenset[WordClass], tag: str, *clitics: Clitic) -> Affix:
        typed = "".join(clitic.letters for clitic in clitics)
        return Affix(typed, clitics, classes, (f"dialect {tag}",), Takes.PRONOUN)

    hosts, own = _VERBS | {_W.NOUN, _W.PARTICLE}, [*DIALECT_PRONOUN_PERSONS]
    objects = [enclitic(hosts, f"pronoun {x}", _pronoun(x)) for x in sorted(own)]
    objects += [
        enclitic(hosts - {_W.PARTICLE}, "dative", Clitic("ل", "ADP"), _pronoun(letters))
        for letters in sorted([*own, *PRONOUN_PERSONS.keys() - {"ني", "هما", "كما"}])
    ]
    yield from objects
    not_ = enclitic(hosts, "ش", Clitic("ش", "PART", _NEGATIVE))
    not_ = not_._replace(grammar=_NEGATIVE, offers=Takes.NEGATION)
    yield not_._replace(classes=_VERBS)
    for pronoun in [*objects, *(x for x in standard if len(x.tags) == 2 and len(x.clitics) == 1)]:
        yield _join(pronoun._replace(tags=("dialect pronoun before ش",)), not_)


def endings() -> Iterator[Affix]:
    """Yield each enclitic with each change that it makes to a stem, and the other endings."""
    yield _NOTHING
    changes = [
        ("ت", "ة", _LISTED_NOUNS),  # مدرسته
        ("ا", "ى", _LISTED - {_W.PARTICLE}),  # رماه
        ("آ", "أى", _VERBS),  # رآه
        ("ي", "ى", frozenset({_W.PARTICLE})),  # عليه
        ("و", "وا", _VERBS),  # كتبوه
        ("تمو", "تم", frozenset({_W.PERFECT})),  # كتبتموه
    ]
    pronouns = [*_pronouns()]
    for pronoun in [*pronouns, *_dialect_enclitics(pronouns)]:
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
        yield Affix(typed, (), classes, (f"last {typed} for {restored}",), restored=restored)
    for typed, restored in (("ن", ""), ("ون", "وا")):  # the Quran's فاتقون
        yield Affix(
            typed,
            (_pronoun("ني")._replace(letters="ن"),),
            _VERBS,
            ("shortened ني",),
            Takes.PRONOUN,
            restored,
        )
    for name in ("الله", "لله"):  # الحمدلله
        yield Affix(name, (Clitic(name, "PROPN"),), _VERBS | {_W.NOUN}, ("run into الله",))
    nisbas = {"ي": "ms", "ى": "ms", "ية": "fs", "يه": "fs", "يا": "ms", "يات": "fp"}
    nisbas |= {"يون": "mp", "يين": "mp"}
    for (typed, person), restored in product(nisbas.items(), ["", "ة", "ا"]):
        tags = ("nisba", f"nisba {typed}", f"nisba from {restored or 'a consonant'}")
        classes = _LISTED_NOUNS - {_W.NOUN} if restored == "ا" else _LISTED_NOUNS
        yield Affix(typed, (), classes, tags, Takes.NISBA, restored, grammar=person_code(person))


@cache
def affixes() -> tuple[list[Affix], int]:
    """Return the proclitics and then the endings, each sorted, and where the endings begin."""
    first, second = (
        sorted((affix for affix in some if affix.classes), key=lambda affix: affix.typed)
        for some in (proclitics(), endings())
    )
    return first + second, len(first)


_COMMON_PROCLITICS = with_particles(["", ARTICLE]) | {x + "س" for x in ["", *CONJUNCTIONS]}
_COMMON_ENCLITIC = re.compile(f"(?<=..)(?:{'|'.join(PRONOUN_PERSONS)})$")
_RESTORED = {"ت": "ة", "ا": "ى", "و": "وا", "ي": "ى"}


def cut_affixes(word: str) -> set[str]:
    """Return what the stem of a word may be, allowing for the common affixes alone."""
    starts = [start for start in range(5) if word[:start] in _COMMON_PROCLITICS]
    tails = {word}
    if enclitic := _COMMON_ENCLITIC.search(word):
        host = word[: enclitic.start()]
        tails |= {host, host[:-1] + _RESTORED.get(host[-1], host[-1])}
    return {tail[start:] for tail in tails for start in starts if len(tail) - start > 1}


@cache
def packed_cuts(word: str) -> list[tuple[int, int]]:
    """Return the key and the spelling of each stem that `cut_affixes` gives, longest first."""
    return sorted(map(pack, cut_affixes(word)), reverse=True) if fits(word) else []


def compile_affixes(weights: Weights) -> tuple[NDArray[Any], NDArray[Any], NDArray[np.str_]]:
    """Return the affixes, the nodes of their tries, and their labels."""
    listed, first_ending = affixes()
    rows, nodes = np.zeros(len(listed), AFFIX), np.zeros(sum(len(a.typed) for a in listed), NODE)
    count = 2
    for number, (affix, row) in enumerate(zip(listed, rows, strict=True)):
        row["needs"], row["shared"], row["features"] = affix.needs, affix.shared, affix.grammar
        row["is_dialect"], row["requires"] = "dialect" in " ".join(affix.tags), affix.requires
        row["offers"] = affix.needs | affix.offers | Takes.DIALECT * bool(row["is_dialect"])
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
