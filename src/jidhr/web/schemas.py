"""The shapes of the API's requests and answers, from which its OpenAPI description is made."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

from jidhr.clustering import ALGORITHMS
from jidhr.errors import InputError
from jidhr.sources import MAX_QUERY
from jidhr.stemmers import METHODS
from jidhr.web.limits import MAX_ANALYSED, MAX_ITEMS, MAX_RESULTS, MAX_TAGGED

Algorithm = Annotated[str, Field(json_schema_extra={"enum": list(ALGORITHMS)})]
Texts = Annotated[list[str], Field(max_length=MAX_ITEMS)]


SourceName = Annotated[
    str, Field(description="A name from /api/sources. The default is the first.")
]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _check_names(cls, given: Any) -> Any:
        """A misspelt setting must not pass unnoticed."""
        if isinstance(given, dict) and (unknown := given.keys() - cls.model_fields.keys()):
            raise InputError(
                f"There is no parameter {min(unknown)!r:.60}. "
                f"The parameters are: {', '.join(cls.model_fields)}."
            )
        return given


class SearchRequest(_Request):
    q: str = Field(
        "",
        description=f'Words, "phrases", -excluded, +demanded and OR; up to {MAX_QUERY:,} '
        "characters. It may be empty if there is a filter, a sort or a facet.",
    )
    source: SourceName = ""
    limit: int = Field(100, description=f"The most results to fetch, up to {MAX_RESULTS:,}.")
    offset: int = Field(0, description="How many results to skip.")
    where: list[str] = Field(
        [], max_length=100, description="COLUMN=VALUE or COLUMN=FROM..TO. May be repeated."
    )
    sort: str = Field("", description="A column, with - before it to descend.")
    facets: list[str] = Field(
        [], max_length=100, description="A column to count the matches by. May be repeated."
    )
    roots: bool = Field(False, description="In an index, find words of the same roots too.")
    clusters: bool = Field(True, description="Whether to group the results.")
    algorithm: Algorithm = "graph"
    max_clusters: int | None = Field(None, description="The most clusters to give.")


class DocumentRequest(_Request):
    id: str = Field(description="A result's id.")
    source: SourceName = ""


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


class TagRequest(_Request):
    text: str | None = Field(None, description=f"Running text, up to {MAX_TAGGED:,} characters.")
    texts: Texts | None = Field(None, description="Several texts, in place of text.")


class StemRequest(_Request):
    texts: Texts
    stemmer: str = Field("stem", json_schema_extra={"enum": list(METHODS)})
    stop_words: bool = Field(True, description="Whether to drop stop words.")


class ClassifyRequest(_Request):
    texts: Texts
    top: int = Field(1, description="How many of the likeliest labels to give.")
    min_probability: float = Field(0.0, description="A less likely label is null.")
    explain: bool = Field(False, description="Whether to give the words that decided.")
    model: str = Field("", description="The id of a model in the workspace, from its address.")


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
    total: int | None = Field(description="How many documents match, if the source can tell.")
    facets: dict[str, dict[str, int]] = Field(description="The matches for each value of a column.")
    suggestion: str | None = Field(description="A query that may have been meant.")
    warnings: list[str] = Field(description="Why the answer is partial, if it is.")


class Document(BaseModel):
    id: str
    title: str
    url: str
    text: str
    fields: dict[str, Any] = Field({}, description="The shown columns; absent if there are none.")


class Reading(BaseModel):
    root: str | None
    lemma: str
    stem: str
    pattern: str | None
    pos: str
    proclitic: str
    enclitic: str
    probability: float
    vowelled: str
    upos: str
    features: dict[str, str]


class Span(BaseModel):
    text: str
    start: int = Field(description="An offset in code points, like the end.")
    end: int


class Word(Span):
    readings: list[Reading]


class AnalyzeAnswer(BaseModel):
    words: list[Word]


class TaggedWord(Span):
    root: str | None
    lemma: str
    vowelled: str = Field(description="The lemma with its vowels.")
    upos: str = Field(description="From Universal Dependencies, like the features.")
    features: dict[str, str]
    segments: list[str] = Field(description="Joined, they spell the word.")
    segment_upos: list[str]
    host: int = Field(description="The index of the segment that the lemma describes.")


class TagAnswer(BaseModel):
    words: list[TaggedWord] = Field([], description="Given for text.")
    texts: list[list[TaggedWord]] = Field([], description="Given for texts.")


class StemAnswer(BaseModel):
    terms: list[list[str]]


class Evidence(Span):
    weight: float


class Guess(BaseModel):
    label: str | int | float | bool | None
    probability: float


class Prediction(Guess):
    labels: list[str | int | float | bool] = Field(description="All that are given, if several.")
    top: list[Guess]
    evidence: list[Evidence]


class ClassifyAnswer(BaseModel):
    predictions: list[Prediction]


class SourcesAnswer(BaseModel):
    sources: list[str]


class Refusal(BaseModel):
    error: str = Field(description="One sentence that names the cause.")
