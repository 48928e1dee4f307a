"""Words that a site puts on all its pages, which say nothing about any one of them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from jidhr._native.kernel import lean_kernel
from jidhr.clustering.arrays import Indexes, Mask
from jidhr.clustering.results import Passage

BOILERPLATE = (
    "ويكيبيديا",
    "الموسوعة الحرة",
    "اقرأ المزيد",
    "اقرأ أيضا",
    "اضغط هنا",
    "الصفحة الرئيسية",
    "جميع الحقوق محفوظة",
    "تسجيل الدخول",
    "RT",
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


def without_site_names(results: Sequence[Passage], query: str) -> list[str]:
    """Return the titles, less the parts that one site adds to several different ones.

    A part with the query in it stays. Without a query to go by, so does the first part.
    """
    titles = [title for title, _, _ in results]
    parted = {at: _SEPARATOR.split(t) for at, t in enumerate(titles) if _SEPARATOR.search(t)}
    sites, uses = {at: _site(results[at][2]) for at in parted}, defaultdict(set)
    for at, parts in parted.items():
        for part in parts if query else parts[1:]:
            if not (query and query.casefold() in part.casefold()):
                uses[sites[at], part].add(titles[at])
    for at, parts in parted.items():
        titles[at] = " | ".join(part for part in parts if len(uses[sites[at], part]) < 2)
    return titles


@lean_kernel
def blank_listed(terms: Any, is_word: Mask, phrase_bounds: Indexes, end: int, heads: Mask) -> None:
    """Clear `is_word` where the tokens before `end` spell a phrase, whatever its punctuation.

    The phrases are runs of later tokens. `heads` is room for a mark on each term.
    """
    for at in range(phrase_bounds[0], phrase_bounds[-1]):
        heads[terms[at]] |= is_word[at]
    for start in range(end):
        for phrase in range(len(phrase_bounds) - 1 if heads[terms[start]] else 0):
            at, is_match = start, is_word[start]
            for listed in range(phrase_bounds[phrase], phrase_bounds[phrase + 1]):
                if is_word[listed] and is_match:
                    while at < end and not is_word[at]:
                        at += 1
                    is_match, at = at < end and terms[at] == terms[listed], at + 1
            for token in range(start, at if is_match else start):
                is_word[token] = False
