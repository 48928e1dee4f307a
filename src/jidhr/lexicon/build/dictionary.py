"""The words that the dictionaries list, with what each says of their roots and frequency."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from jidhr.lexicon.build.function_words import is_particle
from jidhr.lexicon.build.paradigms import Sense
from jidhr.lexicon.build.sources import Corpus, alkhalil_list, alkhalil_map, arramooz, supplement
from jidhr.lexicon.build.spelling import FATHA, SHADDA, as_root, citation_form, skeleton, unvowelled
from jidhr.lexicon.format import HAMZAS, WordClass, fits

_NEWS_CLASSES = dict.fromkeys(["noun", "adj", "adj_comp", "adj_num", "noun_quant"], WordClass.NOUN)
_NEWS_CLASSES |= {"verb": WordClass.PERFECT, "noun_prop": WordClass.NAME}
_NEWS_TAGS = {
    "adj": "ADJ",
    "adj_comp": "ADJ",
    "adj_num": "ADJ",
    "noun": "NOUN",
    "noun_quant": "NOUN",
}
_NEWS_WORDS = 1e9  # about the size of the corpus behind Arramooz's counts


class Headword(NamedTuple):
    """A lemma's skeleton, and whether it is a NOUN, a PERFECT verb or a NAME."""

    lemma: str
    word_class: WordClass

    @classmethod
    def of(cls, sense: Sense) -> "Headword":
        """Return the headword that the dictionaries would list a sense under."""
        is_noun = sense.word_class == WordClass.FOREIGN
        return cls(skeleton(sense.lemma), WordClass.NOUN if is_noun else sense.word_class)


@dataclass
class Dictionary:
    """Everything that is known of lemmas apart from AlKhalil's formulas."""

    roots: dict[Headword, set[str]] = field(default_factory=lambda: defaultdict(set))
    singulars: dict[str, str] = field(default_factory=dict)
    news_shares: dict[Headword, float] = field(default_factory=lambda: defaultdict(float))
    modern_shares: dict[Headword, float] = field(default_factory=lambda: defaultdict(float))
    tag_shares: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    spellings: dict[Headword, str] = field(default_factory=dict)  # with all their vowels
    names: set[Headword] = field(default_factory=set)
    corrections: dict[str, str] = field(default_factory=dict)  # a root, or none, by skeleton
    misread: set[str] = field(default_factory=set)
    merged_roots: dict[str, str] = field(default_factory=dict)

    def add_spelling(self, lemma: str, word_class: WordClass) -> Headword:
        """Return a vowelled lemma's headword, and keep the fullest spelling that it has had."""
        word = Headword(skeleton(lemma), word_class)
        spelled = citation_form(lemma, is_verb=word_class == WordClass.PERFECT)
        self.spellings[word] = max(self.spellings.get(word, ""), spelled, key=len)
        return word

    def is_verb(self, lemma: str) -> bool:
        """Return whether a lemma of AlKhalil's corpus, which is not tagged, is a verb."""
        if not lemma.endswith(("ى", "ا", FATHA, FATHA + SHADDA)):
            return False
        noun, verb = (Headword(skeleton(lemma), c) for c in (WordClass.NOUN, WordClass.PERFECT))
        if noun in self.news_shares or verb in self.news_shares:
            return self.news_shares.get(verb, 0) > self.news_shares.get(noun, 0)
        return verb in self.roots

    def corrected(self, sense: Sense) -> Sense:
        """Return a sense under the root that the supplement gives it, if that is another."""
        root = self.merged_roots.get(sense.root, sense.root)
        if root and sense.word_class != WordClass.PERFECT:
            root = self.corrections.get(skeleton(sense.lemma)) or root
        return sense if root == sense.root else sense._replace(root=root)

    def trusted(self, corpus: Corpus) -> Corpus:
        """Return a corpus without the verbs that it takes other words for."""
        return Counter(
            {
                (word, lemma): count
                for (word, lemma), count in corpus.items()
                if not (skeleton(lemma) in self.misread and self.is_verb(lemma))
            }
        )

    def all_names(self) -> set[Headword]:
        """Return the names in any list."""
        return {w for w in [*self.names, *self.news_shares] if w.word_class == WordClass.NAME}

    def headwords(self) -> list[Headword]:
        """Return every listed word that the lexicon can hold, in a fixed order."""
        listed = {*self.roots, *self.news_shares, *self.modern_shares, *self.names}
        return sorted(word for word in listed if fits(unvowelled(word.lemma)))


def _is_plural_of(plural: str, single: str) -> bool:
    """Arramooz has some wrong pairs, and notes among its plurals. A true pair shares consonants."""
    inner = re.sub("(?:ات|ان|ون|ين)$", "", unvowelled(plural))
    return _consonants(inner) <= _consonants(single) <= _consonants(plural)


def _consonants(word: str) -> set[str]:
    return set(unvowelled(word)).difference(HAMZAS + "ويىة")


def _add_arramooz(dictionary: Dictionary) -> None:
    def roots(listed: str) -> set[str]:
        return set(map(as_root, re.findall("[ء-ي]+", listed or "")))

    query = "select vocalized, root, single, broken_plural from nouns order by id"
    nouns = [
        (dictionary.add_spelling(noun.strip(), WordClass.NOUN).lemma, *rest)
        for noun, *rest in arramooz("arabicdictionary", query)
    ]
    pairs = [(noun, skeleton(single.strip())) for noun, _, single, _ in nouns if single]
    for noun, root, _, plurals in nouns:
        dictionary.roots[Headword(noun, WordClass.NOUN)] |= roots(root)
        for plural in map(skeleton, re.findall("[ء-\u0652]{5,}", plurals or "")):
            if _is_plural_of(plural, noun):
                pairs.append((plural, noun))
                dictionary.roots[Headword(plural, WordClass.NOUN)] |= roots(root)
    for verb, root in arramooz("arabicdictionary", "select vocalized, root from verbs"):
        dictionary.roots[Headword(skeleton(verb.strip()), WordClass.PERFECT)] |= roots(root)
    for word, kind, count in arramooz(
        "wordfreq", "select vocalized, word_type, freq from wordfreq"
    ):
        if kind in _NEWS_CLASSES:
            headword = dictionary.add_spelling(word, _NEWS_CLASSES[kind])
            if kind in _NEWS_TAGS:
                dictionary.tag_shares[headword.lemma][_NEWS_TAGS[kind]] += count
            dictionary.news_shares[headword] += count / _NEWS_WORDS

    def share(noun: str) -> float:
        return dictionary.news_shares.get(Headword(noun, WordClass.NOUN), 0)

    singulars = {noun for noun, _, single, _ in nouns if not single}
    for plural, single in sorted(pairs, key=lambda pair: share(pair[1])):
        if plural not in singulars and fits(unvowelled(single)) and _is_plural_of(plural, single):
            dictionary.singulars[plural] = single


def _add_alkhalil(dictionary: Dictionary) -> None:
    grammars = alkhalil_list("NonDerived.Propernoun.PartOfSpeech.list")
    for row in alkhalil_list("NonDerived.Propernoun.Voweled.list"):
        is_name = grammars[int(row["pos"]) - 1]["type"] == "اسم علم"
        word_class = WordClass.NAME if is_name else WordClass.NOUN
        dictionary.names.add(dictionary.add_spelling(row["lemma"], word_class))
    for lemma, share in alkhalil_map("MSA-LEMMA.ALL-train").items():
        word_class = WordClass.PERFECT if dictionary.is_verb(lemma) else WordClass.NOUN
        dictionary.modern_shares[dictionary.add_spelling(lemma, word_class)] += share


def _add_supplement(dictionary: Dictionary) -> None:
    listed = defaultdict(list)
    for word in dictionary.headwords():
        if word.word_class != WordClass.PERFECT:
            listed[unvowelled(word.lemma)].append(word.lemma)
    rootless = [f"{word}:" for word in supplement("rootless") + supplement("loanwords")]
    for written, root in (pair.split(":") for pair in rootless + supplement("roots")):
        for lemma in listed.get(written, [skeleton(written)]):
            dictionary.corrections[lemma] = root
            if Headword(lemma, WordClass.NAME) not in dictionary.news_shares:
                dictionary.roots[Headword(lemma, WordClass.NOUN)] = {root} - {""}
    dictionary.misread = set(map(skeleton, supplement("misread_verbs")))
    for verb in (Headword(lemma, WordClass.PERFECT) for lemma in dictionary.misread):
        dictionary.news_shares.pop(verb, None)
        dictionary.modern_shares.pop(verb, None)
    dictionary.merged_roots = dict(pair.split(":") for pair in supplement("merged_roots"))
    for plural, single in (pair.split(":") for pair in supplement("plurals")):
        for lemma in listed.get(plural, [plural]):
            dictionary.singulars[lemma] = listed.get(single, [single])[0]
            dictionary.roots.setdefault(Headword(lemma, WordClass.NOUN), set())
            dictionary.news_shares.pop(Headword(lemma, WordClass.NAME), None)


def read_dictionary() -> Dictionary:
    """Return what Arramooz, AlKhalil's lists and jidhr's supplement say."""
    dictionary = Dictionary()
    _add_arramooz(dictionary)
    _add_alkhalil(dictionary)
    for table in (dictionary.roots, dictionary.news_shares, dictionary.modern_shares):
        for word in [word for word in table if is_particle(word.lemma)]:
            del table[word]
    dictionary.names = {word for word in dictionary.names if not is_particle(word.lemma)}
    _add_supplement(dictionary)
    return dictionary
