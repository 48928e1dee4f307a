"""The words that the dictionaries list, with what each says of their roots and frequency."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from jidhr.lexicon.build.function_words import is_particle
from jidhr.lexicon.build.paradigms import Sense
from jidhr.lexicon.build.sources import (
    Corpus,
    alkhalil_list,
    alkhalil_map,
    arramooz,
    supplement,
    web_frequencies,
)
from jidhr.lexicon.build.spelling import (
    DAMMA,
    FATHA,
    KASRA,
    SHADDA,
    as_root,
    citation_form,
    skeleton,
    unvowelled,
)
from jidhr.lexicon.format import HAMZAS, WordClass, fits
from jidhr.text.clitics import ARTICLE

_NEWS_CLASSES = dict.fromkeys(["noun", "adj", "adj_comp", "adj_num", "noun_quant"], WordClass.NOUN)
_NEWS_CLASSES |= {"verb": WordClass.PERFECT, "noun_prop": WordClass.NAME}
_NEWS_TAGS = {
    "adj": "ADJ",
    "adj_comp": "ADJ",
    "adj_num": "ADJ",
    "noun": "NOUN",
    "noun_quant": "NOUN",
}
_PARTICIPLE_III = re.compile(f"^(م{DAMMA}.{FATHA}ا.){KASRA}(.{FATHA}ة)$")
_UNDERCOUNTED = 0.2  # a word's share of the news, against its share of the web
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

    def as_labelled(self) -> "Headword":
        """Return it as a corpus would have it, where all but the verbs are nouns."""
        return (
            self if self.word_class == WordClass.PERFECT else Headword(self.lemma, WordClass.NOUN)
        )


Labelled = dict[tuple[str, Headword], float]  # how often each written word has each headword


@dataclass
class Dictionary:
    """Everything that is known of lemmas apart from AlKhalil's formulas."""

    roots: dict[Headword, set[str]] = field(default_factory=lambda: defaultdict(set))
    singulars: dict[str, str] = field(default_factory=dict)
    other_plurals: set[tuple[str, str]] = field(default_factory=set)  # each with a singular
    news_shares: dict[Headword, float] = field(default_factory=lambda: defaultdict(float))
    modern_shares: dict[Headword, float] = field(default_factory=lambda: defaultdict(float))
    tag_shares: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    spellings: dict[Headword, str] = field(default_factory=dict)  # with all their vowels
    names: set[Headword] = field(default_factory=set)
    corrections: dict[str, str] = field(default_factory=dict)  # a root, or none, by skeleton
    refilings: dict[str, str] = field(default_factory=dict)  # a vowelled lemma, by skeleton
    misread: set[str] = field(default_factory=set)
    merged_roots: dict[str, str] = field(default_factory=dict)

    def add_spelling(self, lemma: str, word_class: WordClass) -> Headword:
        """Return a vowelled lemma's headword, and keep the fullest spelling that it has had."""
        word = Headword(skeleton(lemma), word_class)
        spelled = citation_form(lemma, is_verb=word_class == WordClass.PERFECT)
        self.spellings[word] = max(self.spellings.get(word, ""), spelled, key=len)
        return word

    def headword(self, lemma: str) -> Headword:
        """Return the headword of a lemma in AlKhalil's corpus, which has no tags."""
        noun, verb = (Headword(skeleton(lemma), c) for c in (WordClass.NOUN, WordClass.PERFECT))
        if lemma.endswith((FATHA, FATHA + SHADDA)):  # So do a few nouns, such as بَيْنَ.
            is_verb = verb in self.news_shares or (
                verb in self.roots and noun not in self.news_shares
            )
        elif noun in self.news_shares or verb in self.news_shares:
            is_verb = lemma[-1] in "ىا" and self.news_shares.get(verb, 0) > self.news_shares.get(
                noun, 0
            )
        else:
            is_verb = lemma[-1] in "ىا" and verb in self.roots
        return (
            verb
            if is_verb
            else noun._replace(lemma=skeleton(self.refilings.get(noun.lemma, lemma)))
        )

    def refiled(self, sense: Sense) -> Sense:
        """Return a sense under the lemma that the supplement gives it, if that is another."""
        lemma = self.refilings.get(skeleton(sense.lemma))
        return (
            sense._replace(lemma=lemma) if lemma and sense.word_class == WordClass.NOUN else sense
        )

    def corrected(self, sense: Sense) -> Sense:
        """Return a sense under the root that the supplement gives it, if that is another."""
        root = self.merged_roots.get(sense.root, sense.root)
        if root and sense.word_class != WordClass.PERFECT:
            root = self.corrections.get(skeleton(sense.lemma)) or root
        return sense if root == sense.root else sense._replace(root=root)

    def labelled(self, corpus: Corpus) -> Labelled:
        """Return a corpus by headword, without the verbs that it takes other words for."""
        words = {lemma: self.headword(lemma) for lemma in {lemma for _, lemma in corpus} if lemma}
        labelled: Labelled = defaultdict(float)
        for (written, lemma), count in corpus.items():
            word = words.get(lemma)
            if word and not (word.lemma in self.misread and word.word_class == WordClass.PERFECT):
                labelled[written, word] += count
        return labelled

    def has_feminine_noun(self, sense: Sense) -> bool:
        """Return whether a word's feminine is also a noun in its own right: شعبية, جوهرة."""
        return Headword(skeleton(sense.lemma) + "ة", WordClass.NOUN) in self.news_shares

    def all_names(self) -> set[Headword]:
        """Return the names in any list."""
        return {w for w in [*self.names, *self.news_shares] if w.word_class == WordClass.NAME}

    def headwords(self) -> list[Headword]:
        """Return every listed word that the lexicon can hold, in a fixed order."""
        listed = {*self.roots, *self.news_shares, *self.modern_shares, *self.names}
        return sorted(word for word in listed if fits(unvowelled(word.lemma)))


def is_plural_of(plural: str, single: str) -> bool:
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
            if is_plural_of(plural, noun):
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
        if plural not in singulars and fits(unvowelled(single)) and is_plural_of(plural, single):
            dictionary.singulars[plural] = single
    dictionary.other_plurals = {
        (plural, single)
        for plural, single in pairs
        if share(single) > 0
        and dictionary.singulars.get(plural) != single
        and is_plural_of(plural, single)
        and not re.search("(?:ات|ون|ى)$", plural)
        and unvowelled(plural).removesuffix("ة") != unvowelled(single)
    }


def _add_alkhalil(dictionary: Dictionary) -> None:
    grammars = alkhalil_list("NonDerived.Propernoun.PartOfSpeech.list")
    for row in alkhalil_list("NonDerived.Propernoun.Voweled.list"):
        is_name = grammars[int(row["pos"]) - 1]["type"] == "اسم علم"
        word_class = WordClass.NAME if is_name else WordClass.NOUN
        dictionary.names.add(dictionary.add_spelling(row["lemma"], word_class))
    for lemma, share in alkhalil_map("MSA-LEMMA.ALL-train").items():
        word_class = dictionary.headword(lemma).word_class
        dictionary.modern_shares[dictionary.add_spelling(lemma, word_class)] += share


def _add_feminine_nouns(dictionary: Dictionary) -> None:
    """The news counts مزرعة as مزرع. Give each such noun its part, by how often each is written.

    It takes less to convince where a dictionary has the feminine, or the masculine is no adjective.
    """
    web, news = web_frequencies("ar"), dictionary.news_shares
    query = "select vocalized from nouns where wordtype like '%:جامد' or wordtype like '%:مصدر'"
    things = {skeleton(noun.strip()) for [noun] in arramooz("arabicdictionary", query)}
    for lemma, tags in list(dictionary.tag_shares.items()):
        masculine, bare = Headword(lemma, WordClass.NOUN), unvowelled(lemma)
        if tags["NOUN"] <= tags["ADJ"] or masculine not in news or lemma.endswith(("ة", "ى", "ا")):
            continue
        without, with_teh = (web.get(x, 0) + web.get(ARTICLE + x, 0) for x in (bare, bare + "ة"))
        part = with_teh / (with_teh + without + 1e-7)
        spelled = dictionary.spellings[masculine] + FATHA + "ة"
        verbal_noun = _PARTICIPLE_III.sub(rf"\1{FATHA}\2", spelled)  # مُقَاطَعَة is counted as مُقَاطِع.
        if Headword(skeleton(verbal_noun), WordClass.NOUN) in dictionary.roots:
            spelled = verbal_noun
        feminine = Headword(skeleton(spelled), WordClass.NOUN)
        least = 0.1 if feminine in dictionary.roots else 0.3 if lemma in things else 0.85
        if part > least and news.get(feminine, 0) < with_teh * _UNDERCOUNTED:
            moved = int(tags["NOUN"] * part)
            tags["NOUN"] -= moved
            dictionary.tag_shares[feminine.lemma]["NOUN"] += moved
            news[dictionary.add_spelling(spelled, WordClass.NOUN)] += moved / _NEWS_WORDS
            news[masculine] -= moved / _NEWS_WORDS


def _add_supplement(dictionary: Dictionary) -> None:
    for number in supplement("NUM"):  # The news' list leaves them out.
        word, bare = dictionary.add_spelling(number, WordClass.NOUN), unvowelled(number)
        share = sum(web_frequencies("ar").get(written, 0) for written in (bare, ARTICLE + bare))
        dictionary.news_shares[word] = max(dictionary.news_shares[word], share)
        dictionary.tag_shares[word.lemma]["NOUN"] += int(share * _NEWS_WORDS)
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
    for old, lemma in (pair.split(":") for pair in supplement("lemmas")):
        dictionary.refilings[skeleton(old)] = lemma
        before, after = (dictionary.add_spelling(x, WordClass.NOUN) for x in (old, lemma))
        dictionary.roots.setdefault(before, set())
        for shares in (dictionary.news_shares, dictionary.modern_shares):
            shares[after] += shares.pop(before, 0)
    for lemma, root in (pair.split(":") for pair in supplement("verb_roots")):
        dictionary.roots[Headword(skeleton(lemma), WordClass.PERFECT)].add(root)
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
    _add_feminine_nouns(dictionary)
    for table in (dictionary.roots, dictionary.news_shares, dictionary.modern_shares):
        for word in [word for word in table if is_particle(word.lemma)]:
            del table[word]
    dictionary.names = {word for word in dictionary.names if not is_particle(word.lemma)}
    _add_supplement(dictionary)
    return dictionary
