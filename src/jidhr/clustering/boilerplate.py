"""Words that a site puts on all its pages, which say nothing about any one of them."""

import re
from collections import defaultdict
from collections.abc import Sequence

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
