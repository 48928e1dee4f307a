"""Offers a corrected query, made of the words of the collection's own titles and texts."""

import re
from collections import Counter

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
    if _LATIN_CHUNK.search(query) and (switched := _switched(snapshot, query, wanted, counts)):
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
    found = zip(tokens.words.tolist(), tokens.starts.tolist(), tokens.ends.tolist(), strict=True)
    for typed, start, end in reversed(list(found)):
        if typed in corrections:
            mended = mended[:start] + corrections[typed] + mended[end:]
    return mended if mended != query else None


def _switched(snapshot: Snapshot, query: str, wanted: Wanted, counts: dict[int, int]) -> str | None:
    """Return the query as if it had been typed on the Arabic layout, if that finds its words."""
    is_mixed = any(not word.isascii() and word.isalpha() for word in wanted.words)
    found = {wanted.words[word] for word, count in counts.items() if count}
    if not is_mixed and counts and len(found) == len(counts) and _reach(snapshot, wanted):
        return None

    def switch(chunk: re.Match[str], layout: dict[int, str]) -> str:
        typed = chunk[0]
        if typed == "OR" or (is_mixed and typed.lower() in found):
            return typed
        return (
            (typed.lower() if typed.isupper() else typed)
            .translate(layout)
            .lower()
            .translate(layout)
        )

    for layout in _LAYOUTS:
        switched = _LATIN_CHUNK.sub(lambda chunk: switch(chunk, layout), query)  # noqa: B023
        if switched != query and _reach(snapshot, Wanted(switched)):
            return switched
    return None


def _reach(snapshot: Snapshot, wanted: Wanted) -> bool:
    """Tell whether the collection has each word of a query, and a document that matches it."""
    ranking = Ranking(snapshot, wanted, roots=False)
    has_words = ranking.frequencies[wanted.scored, BY_LEMMA].all()
    return bool(wanted.scored and has_words and ranking.is_match.any())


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
                counts[written] += np.count_nonzero(snapshot.is_live[span][own["document"]])
        if counts and max(counts.values()) > least_count:
            return min(counts, key=lambda written: (-counts[written], written))
    return None
