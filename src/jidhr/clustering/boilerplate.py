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


def without_site_names(results: Sequence[Result], query: str) -> list[str]:
    """Return the titles, less a last part that one site adds to several different ones."""
    titles = [result.title for result in results]
    endings = defaultdict(list)
    for index, title in enumerate(titles):
        parts = _SEPARATOR.split(title)
        if len(parts) > 1 and not (query and query.casefold() in parts[-1].casefold()):
            host = _HOST.search(results[index].url)
            endings[host and host[0], parts[-1]].append(index)
    for (_, ending), indexes in endings.items():
        if len({titles[index] for index in indexes}) > 1:
            for index in indexes:
                titles[index] = titles[index].removesuffix(ending)
    return titles


def find_listed(terms: Indexes, is_word: Mask, parts: Indexes, end: int, start: int) -> Indexes:
    """Return the tokens before `end` that spell one of the phrases listed from token `start` on.

    `parts` numbers the text or the phrase that each token is in.
    """
    said, listed = np.flatnonzero(is_word[:end]), start + np.flatnonzero(is_word[start:])
    said_terms = terms[said]
    is_unsaid = ~np.isin(terms[listed], said_terms, kind="table")
    found = [said[:0]]
    for part in set(parts[listed].tolist()).difference(parts[listed[is_unsaid]].tolist()):
        phrase = terms[listed[parts[listed] == part]].tolist()
        matches = np.flatnonzero(said_terms[: max(len(said) - len(phrase) + 1, 0)] == phrase[0])
        for offset, term in enumerate(phrase[1:], 1):
            matches = matches[said_terms[matches + offset] == term]
        found += [said[matches + offset] for offset in range(len(phrase))]
    return np.concatenate(found)
