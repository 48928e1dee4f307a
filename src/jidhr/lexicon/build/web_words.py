"""Finds the words that are often written on the web but are in no dictionary: mostly names.

Knowing them tells بايدن, which only looks prefixed, from بليفربول, which is.
"""

import re
from collections import defaultdict
from collections.abc import Callable

from jidhr.lexicon.build.affixes import cut_affixes
from jidhr.lexicon.build.etymology import SERVANT
from jidhr.lexicon.build.paradigms import ANY_AFFIX, Paradigms, Sense, Shape
from jidhr.lexicon.build.sources import web_frequencies
from jidhr.lexicon.format import Takes, WordClass, fits
from jidhr.text.clitics import ARTICLE, CONJUNCTIONS, PREPOSITIONS, with_particles

_RAREST = 8e-8
_ARTICLE = re.compile(f"(?:{'|'.join(sorted(with_particles([ARTICLE])))})(?=...)")


def _without_proclitics(word: str, shares: dict[str, float]) -> str:
    share = shares.get(word, 0)
    if article := _ARTICLE.match(word):
        bare = word[article.end() :]
        if article[0] != "ال":
            return _without_proclitics("ال" + bare, shares)
        # A name such as الكسندر is never seen without its ال.
        return bare if shares.get(bare, 0) + shares.get("لل" + bare, 0) > share / 30 else word
    if len(word) > 3 and word[0] in CONJUNCTIONS + PREPOSITIONS and shares.get(word[1:], 0) > share:
        return _without_proclitics(word[1:], shares)
    return word


def web_paradigms(is_common_stem: Callable[[str], bool]) -> tuple[Paradigms, dict[str, float]]:
    """Return the web's words that no common stem explains, and their shares of running text."""
    written = web_frequencies("ar")
    shares: dict[str, float] = defaultdict(float)
    for word, share in written.items():
        if share < _RAREST:
            break
        if len(word) < 3 or not fits(word) or re.search(r"(.)\1\1|اا", word):
            continue
        if SERVANT.fullmatch(word) or not any(map(is_common_stem, cut_affixes(word))):
            shares[_without_proclitics(word, written)] += share

    def word_of(word: str) -> tuple[Sense, list[Shape]]:
        sense = Sense("", word, WordClass.WEB, "web")
        if SERVANT.fullmatch(word):
            sense = Sense("عبد", word, WordClass.NAME, "arab_name")
        return sense, [Shape(word, sense.word_class, ANY_AFFIX | Takes.NISBA, len(word), "", ())]

    return Paradigms.of(map(word_of, shares)), shares
