"""Writes what a query wants, read as the embedded index reads it, in OpenSearch's language.

Every part is a multi_match, which takes stray punctuation as text, where query_string fails.
"""

from collections.abc import Sequence
from typing import Any

from jidhr.sources.index.wanted import Wanted
from jidhr.sources.query import Clause, Part

Json = dict[str, Any]

TITLE_WEIGHT = 0.5
# The subfield of light stems, which find the words that `jidhr dictionary` parts or misses.
STEMS = "stems"
STEMS_WEIGHT = 0.5


def text_query(wanted: Wanted, title: str, texts: Sequence[str], *, every_word: bool) -> Json:
    """Match what is required and nothing that is excluded, with every other word or with some."""
    weights = {title: TITLE_WEIGHT} | dict.fromkeys(texts, 1.0)
    # OpenSearch passes over a field that the index lacks.
    weights |= {f"{name}.{STEMS}": weight * STEMS_WEIGHT for name, weight in weights.items()}
    fields = [f"{name}^{weight}" for name, weight in weights.items()]
    parts = [part for each in wanted.required + wanted.optional for part in each.clause.parts]
    words = any_of([_match(part.text, fields, type="most_fields") for part in parts])
    if not (wanted.required or wanted.is_keywords):
        # A third of a long query's words make a match, so that `total` means something.
        words["bool"]["minimum_should_match"] = max(1, len(wanted.optional) // 3)
    demanded = wanted.required + wanted.optional * every_word
    excluded = [part for each in wanted.excluded for part in each.clause.parts]
    return {
        "bool": {
            "must": words if parts else {"match_all": {}},
            "should": [_holding(part, fields) for part in parts if part.is_phrase],
            "filter": [_demand(each.clause, fields) for each in demanded],
            "must_not": [_holding(part, fields) for part in excluded],
        }
    }


def any_of(queries: Sequence[Json]) -> Json:
    """Match what one of these does. OpenSearch itself takes an empty list for everything."""
    return {"bool": {"should": list(queries)}} if queries else {"match_none": {}}


def _demand(clause: Clause, fields: Sequence[str]) -> Json:
    if len(clause.parts) > 1:
        return any_of([_holding(part, fields) for part in clause.parts])
    # The analyser leaves nothing of a stop word, and by default nothing matches no document.
    return _holding(clause.parts[0], fields, zero_terms_query="all")


def _holding(part: Part, fields: Sequence[str], **options: str) -> Json:
    kind = {"type": "phrase"} if part.is_phrase else {"operator": "and"}
    return _match(part.text, fields, **kind, **options)


def _match(text: str, fields: Sequence[str], **options: str) -> Json:
    return {"multi_match": {"query": text, "fields": fields, **options}}
