"""Makes an engine's titles and snippets plain text, and tells which of them are Arabic."""

import re
from collections.abc import Mapping
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from jidhr.records import Result

_BLOCKS = "br, p, div, li, tr, td, th, dt, dd, h1, h2, h3, h4, h5, h6"
_LETTER = re.compile(r"[^\W\d_]")
_ARABIC_SCRIPT = re.compile("[\u0621-\u064a\u0671-\u06d5\ufb50-\ufdfb\ufe80-\ufefc]")
_ARABIC_SIGN = re.compile(r"\bال|[ةيكىإأ]")
# Persian, Urdu, Pashto and Kurdish share the script, but add these letters.
_NEIGHBOURS_SIGN = re.compile("[پچژگکیٹڈڑںھہےښځڅړېۍڕڵێۆە]")


def plain_text(markup: object) -> str:
    """Drop the tags, resolve the entities, and leave single spaces between the words."""
    text = "" if markup is None else str(markup).encode(errors="replace").decode()
    if "<" in text or "&" in text:
        page = LexborHTMLParser(f"<body>{text}")
        page.strip_tags(["script", "style"])
        # Only blocks part words: an engine may highlight half of a word with an inline tag.
        for block in page.css(_BLOCKS):
            block.insert_before(" ")
            block.insert_after(" ")
        text = page.text()
    return " ".join(text.split())


def web_result(hit: Mapping[str, Any], *, snippet: str) -> Result:
    """Make a result of a web engine's hit, whose snippet is under the key `snippet`."""
    url = str(hit.get("url") or "")
    return Result(url, url, plain_text(hit.get("title")), plain_text(hit.get(snippet)))


def is_arabic(text: str) -> bool:
    """Tell Arabic, with some Latin names or Persian letters in it, from other languages."""
    in_script = len(_ARABIC_SCRIPT.findall(text))
    if in_script * 4 <= len(_LETTER.findall(text)):
        return False
    return len(_NEIGHBOURS_SIGN.findall(text)) <= 3 * len(_ARABIC_SIGN.findall(text))
