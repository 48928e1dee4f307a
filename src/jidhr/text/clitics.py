"""The one table of Standard Arabic's clitics: the particles and pronouns that join a word."""

from collections.abc import Iterable
from itertools import product

CONJUNCTIONS = ("و", "ف")
PREPOSITIONS = ("ب", "ل", "ك")
ARTICLE = "ال"
THIRD_PERSON = ("ه", "ها", "هما", "هم", "هن")
# The first person singular is left out, since it changes with its host: كتابي, but ضربني.
PRONOUNS = (*THIRD_PERSON, "ك", "كما", "كم", "كن", "نا")


def attach(
    prefixes: Iterable[str], words: Iterable[str], suffixes: Iterable[str] = ("",)
) -> set[str]:
    """Return each word with each prefix and each suffix, as the three are written together."""
    return {
        # ل swallows the article's alif, and one of three lams: للذي, للذين.
        ("لل" + word[2:].removeprefix("ل") if prefix + word[:2] == "لال" else prefix + word) + end
        for prefix, word, end in product(prefixes, words, suffixes)
    }


def with_particles(words: Iterable[str]) -> set[str]:
    """Return each word alone, and after a conjunction, a preposition or both."""
    return attach(("", *CONJUNCTIONS), attach(("", *PREPOSITIONS), words))
