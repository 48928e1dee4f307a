"""Finds the broken plurals that no dictionary ties to their singular."""

import re
from collections import defaultdict
from collections.abc import Iterator

from jidhr.lexicon.build.dictionary import Dictionary, Labelled, is_plural_of
from jidhr.lexicon.build.sources import web_frequencies
from jidhr.lexicon.build.spelling import SHADDA, unvowelled
from jidhr.lexicon.format import WordClass, fits, pack
from jidhr.text.clitics import ARTICLE

_RAREST_WRITTEN = 1.5e-7  # with the article, on the web
_FEWEST_LABELLED = 4
# A singular, with C for a consonant and ~ for a shadda, and the plurals that it regularly has.
_REGULAR = [
    (re.compile(singular.replace("C", "([^اآةى~])")), plurals.split())
    for singular, plurals in [
        ("CCC", r"أ\1\2ا\3 \1\2و\3"),
        ("CC~", r"أ\1\2ا\2 \1\2و\2"),
        ("CCCCة?", r"\1\2ا\3\4"),
        ("CCCCي~", r"\1\2ا\3\4ة"),
        ("CCC[اوي]Cة?", r"\1\2ا\3ي\4"),
        ("CC[اي]Cة", r"\1\2ائ\3"),
        ("CCاC", r"أ\1\2\3ة"),
        ("CCيC", r"\1\2ا\3 \1\2\3اء"),
        ("CاCCة?", r"\1وا\2\3"),
        ("CاCوC", r"\1وا\2ي\3"),
    ]
]
_SOUND_ENDING = re.compile("(?:ات|ون|ين|ان|ية|ي)$")


def regular_plurals(singular: str) -> list[str]:
    """Return the unvowelled plurals that a vowelled singular's pattern allows."""
    outline = unvowelled(singular.replace(SHADDA, "~"))
    matches = ((pattern.fullmatch(outline), plurals) for pattern, plurals in _REGULAR)
    return [found.expand(plural) for found, plurals in matches if found for plural in plurals]


def unlisted_plurals(dictionary: Dictionary, corpus: Labelled) -> Iterator[tuple[str, str, str]]:
    """Yield each plural with its singular's skeleton, and with the tag for how it was found."""
    yield from ((*pair, "listed plural") for pair in sorted(dictionary.other_plurals))
    nouns = [word for word in dictionary.news_shares if word.word_class != WordClass.PERFECT]
    web = web_frequencies("ar")
    explained: dict[str, float] = defaultdict(float)
    for word in nouns:
        explained[unvowelled(word.lemma)] += dictionary.news_shares[word]
    # A word in its own right is no plural, unless it is far too rare for how often it is written.
    lemmas = {word for word, share in explained.items() if share > web.get(ARTICLE + word, 0) / 4}
    for (written, word), count in corpus.items():
        plural, single = written.removeprefix(ARTICLE), unvowelled(word.lemma)
        if (
            count >= _FEWEST_LABELLED
            and word.word_class == WordClass.NOUN
            and word in dictionary.news_shares
            and plural != written
            and plural not in lemmas
            and fits(plural)
            and fits(single)
            and pack(plural.removesuffix("ة"))[0] != pack(single.removesuffix("ة"))[0]
            and not _SOUND_ENDING.search(plural)
            and is_plural_of(plural, single)
        ):
            yield plural, word.lemma, "labelled plural"
    for word in nouns:
        for plural in regular_plurals(word.lemma) if word.word_class == WordClass.NOUN else ():
            if plural not in lemmas and web.get(ARTICLE + plural, 0) >= _RAREST_WRITTEN:
                yield plural, word.lemma, "guessed plural"
