"""The clitics: short words that are written as part of their neighbour."""

from collections.abc import Iterable
from itertools import product

CONJUNCTIONS = ("و", "ف")
PREPOSITIONS = ("ب", "ك", "ل")
ARTICLE = "ال"
# Each pronoun's person, then m or f if it has a gender, then s, d or p for its number.
PRONOUN_PERSONS = {
    "ه": "3ms",
    "ها": "3fs",
    "هما": "3d",
    "هم": "3mp",
    "هن": "3fp",
    "ك": "2s",
    "كما": "2d",
    "كم": "2mp",
    "كن": "2fp",
    "نا": "1p",
    "ي": "1s",
    "ني": "1s",
}
DIALECT_PRONOUN_PERSONS = {"و": "3ms", "ج": "2fs", "كي": "2fs", "كو": "2p", "كوا": "2p"}
# These follow any word. "My" is ي, and "me" after a verb is ني.
PRONOUNS = tuple(pronoun for pronoun, person in PRONOUN_PERSONS.items() if person != "1s")


def prefixed(proclitic: str, word: str) -> str:
    """Return a word after a proclitic. ل swallows the article's alif, and one of three lams."""
    if proclitic.endswith("ل") and not proclitic.endswith(ARTICLE) and word.startswith(ARTICLE):
        return proclitic + "ل" + word.removeprefix(ARTICLE).removeprefix("ل")
    return proclitic + word


def attach(
    proclitics: Iterable[str], words: Iterable[str], enclitics: Iterable[str] = ("",)
) -> set[str]:
    """Return each word between each proclitic and each enclitic."""
    return {
        prefixed(proclitic, word) + enclitic
        for proclitic, word, enclitic in product(proclitics, words, enclitics)
    }


def with_particles(words: Iterable[str]) -> set[str]:
    """Return each word alone, and after a conjunction, a preposition or both."""
    return attach(("", *CONJUNCTIONS), attach(("", *PREPOSITIONS), words))
