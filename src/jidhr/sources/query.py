"""The syntax of a query, which every source shares: words, "phrases", +, - and OR."""

import re
from typing import Literal, NamedTuple, cast

Sign = Literal["", "+", "-"]

_QUOTE = '"“”„«»'
# Editors put direction marks around a sign or OR, to show it in its place among Arabic words.
_DIRECTION_MARKS = dict.fromkeys(
    [0x061C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
)
_PART = re.compile(
    rf"(?:(?<!\S)(?P<sign>[-+])(?=[^\W_]|[{_QUOTE}]))?"
    rf"(?:[{_QUOTE}](?P<phrase>[^{_QUOTE}]*)[{_QUOTE}]|(?P<word>[^\s{_QUOTE}]+))"
)
# Arabic sets an aside between hyphens: قال -رحمه الله- إن.
_ASIDE = re.compile(r"(?<!\S)-(?=\w[^-]*[^\s-]-(?![\w-]))")
_QUESTION_WORD = re.compile(
    r"\s*(?:(?:في|فى|إلى|الى|على|عن|من|منذ) )?[وف]?"
    r"(?:هل|متى|متي|[أا]ين|كيف|ب?كم|[لب]?ماذا|ب?[أا]ي|ما|ماه[وي]|من|منهو"
    r"|who|what|when|where|which|why|how) ",
    re.IGNORECASE,
)


class Part(NamedTuple):
    """A word as it was typed, with any punctuation, or the words between quotation marks."""

    text: str
    is_phrase: bool = False


class Clause(NamedTuple):
    """A part, or several joined by OR. A `sign` demands it (+) or excludes it (-)."""

    parts: tuple[Part, ...]
    sign: Sign = ""


def parse_query(query: str) -> list[Clause]:
    """Split a query into clauses. No text is a syntax error: what is no operator is punctuation.

    A sign counts at the start of a word or before a phrase. OR counts between two parts, unless
    one of them is excluded.
    """
    typed = [
        Clause((part,), cast(Sign, found["sign"] or ""))
        for found in _PART.finditer(_ASIDE.sub("", query.translate(_DIRECTION_MARKS)))
        if (part := Part(found["word"] or found["phrase"], not found["word"]))
        and any(map(str.isalnum, part.text))
    ]
    clauses: list[Clause] = []
    joins = False
    for clause in typed:
        if clause == Clause((Part("OR"),)) and len(typed) > 1:
            joins = bool(clauses)
            continue
        if joins and "-" not in (clause.sign, clauses[-1].sign):
            before = clauses.pop()
            clause = Clause(before.parts + clause.parts, before.sign or clause.sign)
        clauses.append(clause)
        joins = False
    return clauses


def wanted_text(query: str) -> str:
    """Return the words of a query without its operators and without what it excludes."""
    clauses = parse_query(query)
    return " ".join(part.text for clause in clauses if clause.sign != "-" for part in clause.parts)


def is_question(query: str) -> bool:
    """Tell a question, whose answer need not repeat all of its words, from a list of keywords."""
    return query.rstrip().endswith(("?", "؟")) or bool(_QUESTION_WORD.match(query))
