"""The words that the dictionaries list, with what each says of their roots and frequency."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from jidhr.compiler.data import alkhalil_list, alkhalil_map, arramooz, supplement
from jidhr.compiler.spelling import FATHA, SHADDA, as_root, skeleton, unvowelled
from jidhr.layout import WordClass, fits

_NEWS_CLASSES = dict.fromkeys(["noun", "adj", "adj_comp", "adj_num", "noun_quant"], WordClass.NOUN)
_NEWS_CLASSES |= {"verb": WordClass.PERFECT, "noun_prop": WordClass.NAME}
_NEWS_WORDS = 1e9  # about the size of the corpus behind Arramooz's counts


class Headword(NamedTuple):
    """A lemma's skeleton, and whether it is a NOUN, a PERFECT verb or a NAME."""

    lemma: str
    word_class: WordClass


@dataclass
class Dictionary:
    """Everything that is known of lemmas apart from AlKhalil's formulas."""

    roots: dict[Headword, set[str]] = field(default_factory=lambda: defaultdict(set))
    singulars: dict[str, str] = field(default_factory=dict)
    news_shares: dict[Headword, float] = field(default_factory=lambda: defaultdict(float))
    modern_shares: dict[Headword, float] = field(default_factory=lambda: defaultdict(float))
    names: set[Headword] = field(default_factory=set)
    corrections: dict[str, str] = field(default_factory=dict)  # a root, or none, by skeleton

    def is_verb(self, lemma: str) -> bool:
        """Return whether a lemma of AlKhalil's corpus, which is not tagged, is a verb."""
        if not lemma.endswith(("ى", "ا", FATHA, FATHA + SHADDA)):
            return False
        noun, verb = (Headword(skeleton(lemma), c) for c in (WordClass.NOUN, WordClass.PERFECT))
        if noun in self.news_shares or verb in self.news_shares:
            return self.news_shares.get(verb, 0) > self.news_shares.get(noun, 0)
        return verb in self.roots

    def headwords(self) -> list[Headword]:
        """Return every listed word that the lexicon can hold, in a fixed order."""
        listed = {*self.roots, *self.news_shares, *self.modern_shares, *self.names}
        return sorted(word for word in listed if fits(unvowelled(word.lemma)))


def _add_arramooz(dictionary: Dictionary) -> None:
    def roots(listed: str) -> set[str]:
        return set(map(as_root, re.findall("[ء-ي]+", listed or "")))

    nouns = arramooz("arabicdictionary", "select vocalized, root, single from nouns order by id")
    for noun, root, _ in nouns:
        dictionary.roots[Headword(skeleton(noun.strip()), WordClass.NOUN)] |= roots(root)
    for verb, root in arramooz("arabicdictionary", "select vocalized, root from verbs"):
        dictionary.roots[Headword(skeleton(verb.strip()), WordClass.PERFECT)] |= roots(root)
    for word, kind, count in arramooz(
        "wordfreq", "select vocalized, word_type, freq from wordfreq"
    ):
        if kind in _NEWS_CLASSES:
            headword = Headword(skeleton(word), _NEWS_CLASSES[kind])
            dictionary.news_shares[headword] += count / _NEWS_WORDS

    def share(noun: str) -> float:
        return dictionary.news_shares.get(Headword(noun, WordClass.NOUN), 0)

    pairs = [(skeleton(noun), skeleton(single.strip())) for noun, _, single in nouns if single]
    listings = Counter(skeleton(noun) for noun, _, single in nouns if not single)
    for plural, single in sorted(pairs, key=lambda pair: share(pair[1])):
        if not listings[plural] and fits(unvowelled(single)):
            dictionary.singulars[plural] = single


def _add_alkhalil(dictionary: Dictionary) -> None:
    grammars = alkhalil_list("NonDerived.Propernoun.PartOfSpeech.list")
    for row in alkhalil_list("NonDerived.Propernoun.Voweled.list"):
        is_name = grammars[int(row["pos"]) - 1]["type"] == "اسم علم"
        word_class = WordClass.NAME if is_name else WordClass.NOUN
        dictionary.names.add(Headword(skeleton(row["lemma"]), word_class))
    for lemma, share in alkhalil_map("MSA-LEMMA.ALL-train").items():
        word_class = WordClass.PERFECT if dictionary.is_verb(lemma) else WordClass.NOUN
        dictionary.modern_shares[Headword(skeleton(lemma), word_class)] += share


def read_dictionary() -> Dictionary:
    """Return what Arramooz, AlKhalil's lists and jidhr's supplement say."""
    dictionary = Dictionary()
    _add_arramooz(dictionary)
    _add_alkhalil(dictionary)
    added = supplement()
    dictionary.corrections = {skeleton(word): "" for word in added["rootless"] + added["loanwords"]}
    dictionary.names.update(Headword(skeleton(word), WordClass.NOUN) for word in added["loanwords"])
    for word, root in (pair.split(":") for pair in added["roots"]):
        is_verb = word.endswith(FATHA)
        dictionary.corrections[skeleton(word)] = root
        headword = Headword(skeleton(word), WordClass.PERFECT if is_verb else WordClass.NOUN)
        dictionary.roots[headword] = {root}
    return dictionary
