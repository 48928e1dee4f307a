"""Finds the roots of listed nouns and names that AlKhalil's formulas do not derive."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from jidhr.lexicon.build.dictionary import Dictionary, Headword
from jidhr.lexicon.build.paradigms import Paradigms
from jidhr.lexicon.build.spelling import DAMMA, FATHA, SHADDA, fill, skeleton, unvowelled
from jidhr.lexicon.format import RADICALS, WordClass

# An ending that makes a new word, and what it may have replaced: مشكلة, غذائي, صحفي, معنوي.
_ENDINGS = [
    (f"ي{SHADDA}?ة?", ["", "ة", "اء"]),
    (f"اتي{SHADDA}?ة?|ات", ["", "ة"]),
    (f"\u064e?وي{SHADDA}?ة?", ["ى", "ة", "ا", "ي"]),
    (f"ائي{SHADDA}?ة?", ["اء", "اية"]),
    (f"اني{SHADDA}ة?", [""]),
    ("ة|ون|ين", [""]),
]
SERVANT = re.compile("عبد(?:ال.{2,}|ربه)")  # عبدالله is written as one word.
_DIMINUTIVE = re.compile(f"(.){DAMMA}(.){FATHA}ي(.)ة?")
_NISBA = re.compile("يّة?$")
_PLACE_ENDINGS = ("", "ا", "يا", "ة", "ية", "و")


def _bases(lemma: str) -> Iterator[str]:
    for ending, replaced in _ENDINGS:
        if found := re.search(f"(?:{ending})$", lemma):
            yield from (skeleton(lemma[: found.start()] + letters) for letters in replaced)


class Etymology:
    """Tells a listed word's roots from the derived words that it is spelled like or built on."""

    def __init__(self, derived: Paradigms, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self.known_roots = {sense.root for sense in derived.senses} - {RADICALS}
        self._roots: dict[str, set[str]] = defaultdict(set)  # by skeleton
        self._bare_roots: dict[str, set[str]] = defaultdict(set)  # by unvowelled spelling
        self._regular = set()
        for sense in derived.senses:
            if sense.root == RADICALS:
                self._regular.add(re.sub(r"\d", "(.)", unvowelled(sense.template)))
            elif sense.word_class == WordClass.NOUN:
                self._add(sense.lemma, sense.root)
        self.plurals = set()
        is_plural = np.array(["noun broken_plural" in shape.tags for shape in derived.shapes])
        for row in np.flatnonzero(is_plural[derived.shape_of_row]).tolist():
            root, single, *_ = derived.senses[derived.sense_of_row[row]]
            plural = fill(derived.shapes[derived.shape_of_row[row]].spelled, root)
            self.plurals.add((unvowelled(plural), skeleton(single)))
            self._add(plural, root)
        for word, roots in dictionary.roots.items():
            for root in roots & self.known_roots if word.word_class == WordClass.NOUN else ():
                self._add(word.lemma, root)
        self._places: dict[str, float] = {}
        self._places = {
            unvowelled(word.lemma): share
            for word, share in sorted(dictionary.news_shares.items(), key=lambda item: item[1])
            if word.word_class == WordClass.NAME and not self.roots(word)
        }

    def _add(self, noun: str, root: str) -> None:
        self._roots[skeleton(noun)].add(root)
        self._bare_roots[unvowelled(noun)].add(root)

    def is_rootless(self, word: Headword) -> bool:
        """Return whether a word only looks derived, as سوري does, being from سوريا."""
        corrections = self._dictionary.corrections
        if word.lemma in corrections:
            return not corrections[word.lemma]
        if not (nisba := _NISBA.search(word.lemma)):
            return False
        base = word.lemma[: nisba.start()]
        if any(skeleton(base + ending) in corrections for ending in _PLACE_ENDINGS):
            return not any(corrections.get(skeleton(base + ending)) for ending in _PLACE_ENDINGS)
        if len(unvowelled(base)) < 3:
            return False
        place = max(self._places.get(unvowelled(base) + ending, 0) for ending in _PLACE_ENDINGS)
        masculine = Headword(base + "ي" + SHADDA, WordClass.NOUN)
        return place > 0.2 * self._dictionary.news_shares.get(masculine, 1e-6)

    def roots(self, word: Headword) -> set[str]:
        """Return the roots that a noun or a name may have, by the best evidence that there is."""
        if self.is_rootless(word):
            return set()
        spellings = [word.lemma, *_bases(word.lemma)]
        for spelling in spellings:
            if spelling in self._dictionary.corrections:
                return {self._dictionary.corrections[spelling]} - {""}
        if SERVANT.fullmatch(unvowelled(word.lemma)):
            return {"عبد"}
        if listed := self._dictionary.roots.get(word, set()) & self.known_roots:
            return listed
        for spelling in spellings:
            if spelling in self._roots:
                return self._roots[spelling]
        # Foreign names often have the letters of an Arabic word, so there the vowels must agree.
        if word.word_class == WordClass.NAME:
            diminutive = _DIMINUTIVE.fullmatch(word.lemma)
            return {"".join(diminutive.groups())} & self.known_roots if diminutive else set()
        for bare in map(unvowelled, spellings):
            if len(bare) > 2 and (roots := self._bare_roots.get(bare) or self._regular_roots(bare)):
                return roots
        return set()

    def _regular_roots(self, bare: str) -> set[str]:
        matches = (re.fullmatch(pattern, bare) for pattern in self._regular if len(bare) > 4)
        return {"".join(match.groups()) for match in matches if match} & self.known_roots
