"""Makes an engine's titles and snippets plain text, and tells which of them are Arabic."""

import re
from html import escape

from selectolax.lexbor import LexborHTMLParser

from jidhr.records import Result

_BLOCKS = (
    "article aside blockquote br dd div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 header hr "
    "li main nav ol p pre section table tbody td th thead tr ul"
).split()
_OTHER_ELEMENTS = (
    "a abbr audio b bdi bdo body center cite code del em font head html i iframe img ins link mark "
    "meta q s script small source span strong style sub sup time title u video"
).split()
_ATTRIBUTE = r"""\s[\w:-]++(?:=(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++))?+"""
# In a<b and c>d no attribute has a value, so it is no tag.
_TAG = rf"</?(?:{'|'.join(_BLOCKS + _OTHER_ELEMENTS)})(?:(?=[^<>=]*+=)(?:{_ATTRIBUTE})++)? ?/?>"
_MARKUP = re.compile(rf"{_TAG}|<!--[^<>]*-->|&#?[a-z0-9]+;", re.IGNORECASE)
_MARKUP_OR_SIGN = re.compile(rf"{_MARKUP.pattern}|(?P<sign>[<&])", re.IGNORECASE)
_LETTER = re.compile(r"[^\W\d_]")
_ARABIC_SCRIPT = re.compile("[\u0621-\u064a\u0671-\u06d5\ufb50-\ufdfb\ufe80-\ufefc]")
_ARABIC_SIGN = re.compile(r"\bال|[ةيكىإأ]")
# Persian, Urdu, Pashto and Kurdish share the script, but add these letters.
_NEIGHBOURS_SIGN = re.compile("[پچژگکیٹڈڑںھہےښځڅړېۍڕڵێۆە]")


def one_line(text: object) -> str:
    """Return plain text as it is, with single spaces between the words."""
    return "" if text is None else " ".join(str(text).encode(errors="replace").decode().split())


def without_markup(markup: object) -> str:
    """Drop HTML's tags and resolve its entities. Any other < or &, as in a<b, is text."""
    text = one_line(markup)
    if not _MARKUP.search(text):
        return text
    escaped = _MARKUP_OR_SIGN.sub(lambda found: escape(found["sign"] or "") or found[0], text)
    page = LexborHTMLParser(f"<body>{escaped}")
    page.strip_tags(["script", "style"])
    # Only blocks part words: an engine may highlight half of a word with an inline tag.
    for block in page.css(", ".join(_BLOCKS)):
        block.insert_before(" ")
        block.insert_after(" ")
    return one_line(page.text())


def web_result(url: object, title: str, snippet: str) -> Result:
    """Make a result of a web engine's hit, whose address is its id too."""
    return Result(one_line(url), one_line(url), title, snippet)


def is_arabic(text: str) -> bool:
    """Tell Arabic, with some Latin names or Persian letters in it, from other languages."""
    in_script = len(_ARABIC_SCRIPT.findall(text))
    if in_script * 4 <= len(_LETTER.findall(text)):
        return False
    return len(_NEIGHBOURS_SIGN.findall(text)) <= 3 * len(_ARABIC_SIGN.findall(text))
