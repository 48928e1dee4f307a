"""Words that a site puts on all its pages, which say nothing about any one of them."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from jidhr.clustering.arrays import Indexes, Mask
from jidhr.records import Result

BOILERPLATE = (
    "ويكيبيديا",
    "الموسوعة الحرة",
    "اقرأ المزيد",
    "اقرأ أيضا",
    "اضغط هنا",
    "الصفحة الرئيسية",
    "جميع الحقوق محفوظة",
    "تسجيل الدخول",
    "wikipedia",
    "free encyclopedia",
    "read more",
    "click here",
    "home page",
    "all rights reserved",
)

_SEPARATOR = re.compile(r"\s[-|–—»·]\s")
_HOST = re.compile(r"(?<=//)[^/]*")


def _site(url: str) -> str:
    host = _HOST.search(url)
    return host[0] if host else ""


def without_site_names(results: Sequence[Result], query: str) -> list[str]:
    """Return the titles, less the parts that one site adds to several different ones.

    A part with the query in it stays. Without a query to go by, so does the first part.
    """
    titles = [result.title for result in results]
    parted = {at: _SEPARATOR.split(t) for at, t in enumerate(titles) if _SEPARATOR.search(t)}
    sites, uses = {at: _site(results[at].url) for at in parted}, defaultdict(set)
    for at, parts in parted.items():
        for part in parts if query else parts[1:]:
            if not (query and query.casefold() in part.casefold()):
                uses[sites[at], part].add(titles[at])
    for at, parts in parted.items():
        titles[at] = " | ".join(part for part in parts if len(uses[sites[at], part]) < 2)
    return titles


def find_listed(terms: Indexes, is_word: Mask, parts: Indexes, end: int, start: int) -> Indexes:
    """Return the tokens before `end` that spell one of the phrases listed from token `start` on.

    `parts` numbers the text or the phrase that each token is in.
    """
    said, listed = np.flatnonzero(is_word[:end]), start + np.flatnonzero(is_word[start:])
    said_terms = terms[said]
    is_said = np.zeros(terms.max() + 1, np.bool_)
    is_said[said_terms] = True
    is_unsaid = ~is_said[terms[listed]]
    found = [said[:0]]
    for part in set(parts[listed].tolist()).difference(parts[listed[is_unsaid]].tolist()):
        phrase = terms[listed[parts[listed] == part]].tolist()
        matches = np.flatnonzero(said_terms[: max(len(said) - len(phrase) + 1, 0)] == phrase[0])
        for offset, term in enumerate(phrase[1:], 1):
            matches = matches[said_terms[matches + offset] == term]
        found += [said[matches + offset] for offset in range(len(phrase))]
    return np.concatenate(found)
