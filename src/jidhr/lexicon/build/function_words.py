"""The function words, which have no root."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from jidhr.lexicon.build.paradigms import Paradigms, Sense, Shape
from jidhr.lexicon.build.sources import own_list
from jidhr.lexicon.build.spelling import skeleton, unvowelled
from jidhr.lexicon.format import Takes, WordClass
from jidhr.lexicon.grammar import UPOS, feature_code, person_code
from jidhr.text.clitics import ARTICLE, prefixed

# What the words of each group take, and what they cannot go without.
_GROUPS = {
    "plain": (0, 0),
    "with_pronoun": (Takes.PRONOUN, 0),
    "before_pronoun": (Takes.PRONOUN, Takes.PRONOUN),
    "with_preposition": (Takes.PREPOSITION, 0),
    "with_both": (Takes.PRONOUN | Takes.PREPOSITION, 0),
}
_ENTRY = re.compile(r"([^=/*]+)(?:=([^/*]+))?(?:/(\w+))?(?:\*(.+))?")


def listed_function_words(tables: dict[str, Any]) -> Iterator[tuple[Sense, list[Shape]]]:
    """Yield the words of tables that are laid out as those in function_words.toml."""
    for upos in filter(tables.__contains__, UPOS):
        for group, entries in tables[upos].items():
            takes, requires = _GROUPS[group]
            for written, lemma, person, share in (_ENTRY.findall(x)[0] for x in entries.split()):
                features = feature_code(Polarity="Neg") if person == "neg" else person_code(person)
                shape = Shape(written, WordClass.PARTICLE, takes, 0, "", (), features, requires)
                shapes = [shape]
                if takes & Takes.PREPOSITION and written.startswith(ARTICLE):  # للذي
                    shapes.append(shape._replace(spelled=prefixed("ل", written), takes=0))
                sense = Sense("", lemma or written, WordClass.PARTICLE, "particle")
                yield sense._replace(template=written, upos=upos, share=float(share or 1)), shapes


@cache
def _spellings() -> tuple[set[str], set[str]]:
    """Return the letters that only ever spell a function word, and the skeletons of them all."""
    tables = own_list("function_words")
    words = {sense.template for sense, _ in listed_function_words(tables)}
    bare = set(map(unvowelled, words)) - set(tables["homographs"].split())
    return bare, set(map(skeleton, words))


def is_particle(lemma: str) -> bool:
    """Return whether a vowelled lemma is a particle, which lists often file as a noun or a verb."""
    bare, skeletons = _spellings()
    return unvowelled(lemma) in bare or skeleton(lemma) in skeletons


def function_word_paradigms() -> Paradigms:
    """Return each function word, once for each of its tags."""
    return Paradigms.of(listed_function_words(own_list("function_words")))
