"""Offers a corrected query, made of the words of the collection's own titles and texts."""

import re
from collections import Counter
from functools import partial
from itertools import product

import numpy as np

from jidhr.sources.index.kernels.layout import BY_LEMMA, IS_UNKNOWN, Array
from jidhr.sources.index.kernels.spelling import count_edits, near_outlines, outline_words
from jidhr.sources.index.ranking import Ranking
from jidhr.sources.index.snapshot import Snapshot
from jidhr.sources.index.wanted import Wanted
from jidhr.text import BARE, KEYS, Words, scan

_SHORTEST, _LONGEST = 3, 30
_TWO_SLIPS_FROM = 7  # letters
# A word that the collection has is taken for a typo only if it is this rare, and out of
# vocabulary, and another is so many times as common.
_RARE, _TIMES_AS_COMMON = 3, 20

# The usual Arabic layout, as typed on QWERTY and on AZERTY keys. Shift gives the hamzas.
_ARABIC_KEYS = [*"ذضصثقفغعهخحجدشسيبلاتنمكطئءؤر", "لا", *"ىةوزظأإآ", "لأ", "لإ", "لآ"]
_LAYOUTS = [
    str.maketrans(dict(zip(keys, _ARABIC_KEYS, strict=True)))
    for keys in (
        "`qwertyuiop[]asdfghjkl;'zxcvbnm,./HYNGTB",
        "²azertyuiop^$qsdfghjklmùwxcvbn,;:!HYNGTB",
    )
]
_LATIN_CHUNK = re.compile(r"""[^\s"“”„«»+\-\u0600-\u06ff]*[a-zA-Z][^\s"“”„«»+\-\u0600-\u06ff]*""")


def suggest(snapshot: Snapshot, query: str, wanted: Wanted, frequencies: Array) -> str | None:
    """Return the query with its likely slips mended, or None. Each word has its `frequencies`."""
    counts = {word: int(frequencies[word, BY_LEMMA]) for word in wanted.scored}
    if any(not count and _LATIN_CHUNK.search(wanted.words[word]) for word, count in counts.items()):
        found = {wanted.words[word] for word, count in counts.items() if count}
        if switched := _switched(snapshot, query, found):
            return switched
    corrections = {}
    for word, count in counts.items():
        is_unknown = bool(wanted.traits[word] & IS_UNKNOWN)
        if count <= _RARE * is_unknown and not wanted.is_stop_word[word]:
            typed = wanted.words[word]
            if better := _nearest(snapshot, typed, is_unknown, count * _TIMES_AS_COMMON):
                corrections[typed] = better
    if not corrections:
        return None
    tokens, mended = scan([query]), query
    places = zip(tokens.words.tolist(), tokens.starts.tolist(), tokens.ends.tolist(), strict=True)
    for typed, start, end in reversed(list(places)):
        if typed in corrections:
            mended = mended[:start] + corrections[typed] + mended[end:]
    return mended if mended != query else None


def _switched(snapshot: Snapshot, query: str, found: set[str]) -> str | None:
    """Return the query as if typed on the Arabic layout, if the collection then has its words.

    Latin words that are `found` stay as they are, unless that does not help.
    """

    def switch(kept: set[str], layout: dict[int, str], chunk: re.Match[str]) -> str:
        typed = chunk[0]
        if typed == "OR" or typed.lower() in kept:
            return typed
        shifted = typed if typed.isupper() else typed.translate(layout)  # or else Caps Lock is on
        return shifted.lower().translate(layout)

    attempts = product((found, set[str]()), _LAYOUTS)
    switched = (_LATIN_CHUNK.sub(partial(switch, *attempt), query) for attempt in attempts)
    return next((each for each in dict.fromkeys(switched) if _has_words(snapshot, each)), None)


def _has_words(snapshot: Snapshot, query: str) -> bool:
    wanted = Wanted(query)
    frequencies = Ranking(snapshot, wanted, roots=False).frequencies
    return bool(wanted.scored and frequencies[wanted.scored, BY_LEMMA].all())


def _nearest(snapshot: Snapshot, typed: str, is_unknown: bool, least_count: int) -> str | None:
    """Return the commonest word at one edit, or else, from a long and unknown word, at two."""
    folded = Words.of([typed]).respelled(KEYS)
    letters = folded.units[: folded.ends[0]]
    if not _SHORTEST <= len(letters) <= _LONGEST or not typed[0].isalpha():
        return None
    outline = int(outline_words(folded.units, folded.starts, folded.ends)[0])
    may_slip_twice = is_unknown and not least_count and len(letters) >= _TWO_SLIPS_FROM
    for edits in range(1, 2 + may_slip_twice):
        counts: Counter[str] = Counter()
        for _, terms, span in snapshot.parts:
            near = np.flatnonzero(near_outlines(terms.outlines, outline, edits))
            words = terms.words(near)
            keys = words.respelled(KEYS)
            is_near = count_edits(letters, keys.units, keys.starts, keys.ends) == edits
            spelled = words[is_near].respelled(BARE).tolist()
            for word, written in zip(near[is_near].tolist(), spelled, strict=True):
                own = terms.postings[terms.posting_bounds[word] : terms.posting_bounds[word + 1]]
                counts[written] += int(snapshot.is_live[span][own["document"]].sum())
        if counts and max(counts.values()) > least_count:
            return min(counts, key=lambda written: (-counts[written], written))
    return None
