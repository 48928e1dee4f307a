"""The shapes of the API's requests and answers, from which its OpenAPI description is made."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from jidhr.clustering import ALGORITHMS
from jidhr.sources import MAX_QUERY
from jidhr.stemmers import METHODS
from jidhr.web.limits import MAX_ANALYSED, MAX_ITEMS, MAX_RESULTS

Algorithm = Annotated[str, Field(json_schema_extra={"enum": list(ALGORITHMS)})]
Texts = Annotated[list[str], Field(max_length=MAX_ITEMS)]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")  # A misspelt setting must not pass unnoticed.


class SearchRequest(BaseModel):
    q: str = Field(description=f"Words and quoted phrases, up to {MAX_QUERY:,} characters.")
    source: str = Field("", description="A name from /api/sources. The default is the first.")
    limit: int = Field(100, description=f"The most results to fetch, up to {MAX_RESULTS:,}.")
    roots: bool = Field(False, description="In an index, find words of the same roots too.")
    algorithm: Algorithm = "graph"
    max_clusters: int | None = None


class ClusterRequest(_Request):
    results: list[str | dict[str, Any]] = Field(
        max_length=MAX_RESULTS, description="Strings, or objects with a title or a snippet."
    )
    query: str = Field("", max_length=MAX_QUERY)
    algorithm: Algorithm = "graph"
    max_clusters: int | None = None
    ignore: list[str] = Field([], max_length=100, description="Phrases to keep out of labels.")


class AnalyzeRequest(_Request):
    text: str = Field(description=f"A word or running text, up to {MAX_ANALYSED:,} characters.")


class StemRequest(_Request):
    texts: Texts
    stemmer: str = Field("stem", json_schema_extra={"enum": list(METHODS)})
    stop_words: bool = Field(True, description="Whether to drop stop words.")


class ClassifyRequest(_Request):
    texts: Texts
    top: int = Field(1, description="How many of the likeliest labels to give.")
    min_probability: float = Field(0.0, description="A less likely label is null.")
    explain: bool = Field(False, description="Whether to give the words that decided.")


class Result(BaseModel):
    id: str
    url: str
    title: str = Field(description="Plain text, like the snippet: escape it in a page.")
    snippet: str
    fields: dict[str, Any]


class Cluster(BaseModel):
    label: str
    phrases: list[str]
    members: list[int] = Field(description="Indexes into the results.")
    score: float
    children: list["Cluster"]


class ClusterAnswer(BaseModel):
    clusters: list[Cluster]
    leftovers: list[int] = Field(description="The indexes of the results that are in no cluster.")


class SearchAnswer(ClusterAnswer):
    results: list[Result]
    warnings: list[str] = Field(description="Why the answer is partial, if it is.")


class Reading(BaseModel):
    root: str | None
    lemma: str
    stem: str
    pattern: str | None
    pos: str
    proclitic: str
    enclitic: str
    probability: float


class Span(BaseModel):
    text: str
    start: int = Field(description="An offset in code points, like the end.")
    end: int


class Word(Span):
    readings: list[Reading]


class AnalyzeAnswer(BaseModel):
    words: list[Word]


class StemAnswer(BaseModel):
    terms: list[list[str]]


class Evidence(Span):
    weight: float


class Guess(BaseModel):
    label: str | int | float | bool | None
    probability: float


class Prediction(Guess):
    top: list[Guess]
    evidence: list[Evidence]


class ClassifyAnswer(BaseModel):
    predictions: list[Prediction]


class SourcesAnswer(BaseModel):
    sources: list[str]


class Refusal(BaseModel):
    error: str = Field(description="One sentence that names the cause.")
