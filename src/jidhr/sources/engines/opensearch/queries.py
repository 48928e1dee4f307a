"""Writes a parsed query in OpenSearch's query language.

Every part is a multi_match, which takes stray punctuation as text, where query_string fails.
"""

from collections.abc import Sequence
from typing import Any

from jidhr.sources.query import Clause, Part

Json = dict[str, Any]

TITLE_WEIGHT = 0.5
# The subfield of light stems, which find the words that `jidhr dictionary` parts or misses.
STEMS = "stems"
STEMS_WEIGHT = 0.5


def text_query(
    clauses: Sequence[Clause], title: str, texts: Sequence[str], *, every_word: bool
) -> Json:
    """Match what is demanded and nothing that is excluded, with every other word or with any."""
    weights = {title: TITLE_WEIGHT} | dict.fromkeys(texts, 1.0)
    # OpenSearch passes over a field that the index lacks.
    weights |= {f"{name}.{STEMS}": weight * STEMS_WEIGHT for name, weight in weights.items()}
    fields = [f"{name}^{weight}" for name, weight in weights.items()]
    wanted = [clause for clause in clauses if clause.sign != "-"]
    demanded = [clause for clause in wanted if every_word or clause.is_demanded]
    excluded = [part for clause in clauses if clause.sign == "-" for part in clause.parts]
    parts = [part for clause in wanted for part in clause.parts]
    scored = [_scoring(part, fields) for part in parts]
    return {
        "bool": {
            "must": any_of(scored) if scored else {"match_all": {}},
            "filter": [_demand(clause, fields) for clause in demanded],
            "must_not": [_holding(part, fields) for part in excluded],
        }
    }


def any_of(queries: Sequence[Json]) -> Json:
    """Match what one of these does. OpenSearch itself takes an empty list for everything."""
    return {"bool": {"should": list(queries)}} if queries else {"match_none": {}}


def _scoring(part: Part, fields: Sequence[str]) -> Json:
    kind = {"type": "phrase", "tie_breaker": 1} if part.is_phrase else {"type": "most_fields"}
    return {"multi_match": {"query": part.text, "fields": fields, **kind}}


def _demand(clause: Clause, fields: Sequence[str]) -> Json:
    if len(clause.parts) > 1:
        return any_of([_holding(part, fields) for part in clause.parts])
    # The analyser leaves nothing of a stop word, and by default nothing matches no document.
    return _holding(clause.parts[0], fields, zero_terms_query="all")


def _holding(part: Part, fields: Sequence[str], **options: str) -> Json:
    kind = {"type": "phrase"} if part.is_phrase else {"operator": "and"}
    return {"multi_match": {"query": part.text, "fields": fields, **kind, **options}}
