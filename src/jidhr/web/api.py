"""The JSON API. Each route hands its work to a lane, and so keeps the event loop free."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request

from jidhr import clustering
from jidhr.clustering.results import ResultLike
from jidhr.errors import InputError
from jidhr.morphology import tag_texts
from jidhr.sources import parse_where
from jidhr.sources.query import wanted_text
from jidhr.web import schemas
from jidhr.web.limits import MAX_RESULTS, MAX_TAGGED, check_limit
from jidhr.web.replies import JsonReply
from jidhr.web.site import site_of
from jidhr.web.words import arabic_tokens, read_words, stemmer

router = APIRouter(prefix="/api", responses={"default": {"model": schemas.Refusal}})


# Routes are tried in order, so the quickest come first. They take the request, since a dependency
# would cost as much as stemming a tweet.
@router.post("/stem", response_model=schemas.StemAnswer)
async def stem(request: Request, asked: schemas.StemRequest) -> JsonReply:
    """Turn each text into its stems, lemmas or roots."""

    def answer() -> JsonReply:
        return JsonReply({"terms": stemmer(*settings).terms(asked.texts)})

    settings = asked.stemmer, asked.stop_words
    return await site_of(request).computing.run_on(asked.texts, settings, answer)


@router.post("/classify", response_model=schemas.ClassifyAnswer)
async def classify(request: Request, asked: schemas.ClassifyRequest) -> JsonReply:
    """Label each text. One with no word that the model knows gets the label null."""

    def answer() -> JsonReply:
        model = site.model(asked.model)
        found = model.classify(asked.texts, top=asked.top, min_probability=asked.min_probability)
        predictions = [
            {
                "label": each.label,
                "labels": each.labels,
                "probability": each.probability,
                "top": [{"label": name, "probability": share} for name, share in each.top],
                "evidence": [e._asdict() for e in model.explain(text)] if asked.explain else [],
            }
            for text, each in zip(asked.texts, found, strict=True)
        ]
        return JsonReply({"predictions": predictions})

    site = site_of(request)
    if asked.model:  # It may have to be read from the disk.
        return await site.classifying.run(answer)
    return await site.classifying.run_on(asked.texts, asked.explain, answer)


@router.post("/tag", response_model=schemas.TagAnswer)
async def tag(request: Request, asked: schemas.TagRequest) -> JsonReply:
    """Read each word in its sentence: its lemma, root, part of speech, features and segments."""

    def answer() -> JsonReply:
        found = [[word._asdict() for word in words] for words in tag_texts(texts)]
        return JsonReply({"texts": found} if asked.text is None else {"words": found[0]})

    if (asked.text is None) == (asked.texts is None):
        raise InputError("Give either text or texts.")
    texts = asked.texts or [] if asked.text is None else [asked.text]
    check_limit(sum(map(len, texts)), MAX_TAGGED, "characters")
    return await site_of(request).computing.run_on(texts, "tag", answer)


@router.post("/analyze", response_model=schemas.AnalyzeAnswer)
async def analyze(request: Request, asked: schemas.AnalyzeRequest) -> JsonReply:
    """Give the readings of each Arabic word of a text, likeliest first."""

    def answer() -> JsonReply:
        tokens = arabic_tokens(asked.text)
        readings = {
            word: [reading._asdict() for reading in its]
            for word, its in read_words([token.text for token in tokens]).items()
        }
        words = [
            {"text": text, "start": start, "end": end, "readings": readings.get(text, [])}
            for text, start, end, _ in tokens
        ]
        return JsonReply({"words": words})

    return await site_of(request).computing.run(answer)


@router.get("/search", response_model=schemas.SearchAnswer)
async def search(request: Request, asked: Annotated[schemas.SearchRequest, Query()]) -> JsonReply:
    """Search one of the server's sources, and group the results."""

    def answer() -> JsonReply:
        groups: dict[str, Any] = {"clusters": [], "leftovers": list(range(len(results)))}
        if asked.clusters:
            settings = {"algorithm": asked.algorithm, "max_clusters": asked.max_clusters}
            groups = _groups(results, query=wanted_text(asked.q), **settings)
        records = [clustering.result_record(result) for result in results]
        about = {
            key: getattr(results, key) for key in ("total", "facets", "suggestion", "warnings")
        }
        return JsonReply({"results": records, **groups, **about})

    check_limit(asked.limit, MAX_RESULTS, "results")
    site = site_of(request)
    offer = site.offer(asked.source)
    results = await offer.lane.run(
        offer.search,
        asked.q,
        asked.limit,
        offset=asked.offset,
        where=parse_where(asked.where),
        sort=asked.sort,
        facets=asked.facets,
        roots=asked.roots,
    )
    return await site.computing.run(answer)


@router.get("/document", response_model=schemas.Document)
async def document(
    request: Request, asked: Annotated[schemas.DocumentRequest, Query()]
) -> JsonReply:
    """Give a whole document, by the id of its result."""
    offer = site_of(request).offer(asked.source)
    found = await offer.lane.run(offer.document, asked.id)
    record = {key: getattr(found, key) for key in ("id", "title", "url", "text")}
    return JsonReply(record | ({"fields": found.fields} if found.fields else {}))


@router.get("/sources", response_model=schemas.SourcesAnswer)
async def sources(request: Request) -> JsonReply:
    """List the sources that can be searched, the default first."""
    return JsonReply({"sources": site_of(request).source_names()})


@router.post("/cluster", response_model=schemas.ClusterAnswer)
async def cluster(request: Request, asked: schemas.ClusterRequest) -> JsonReply:
    """Group results of your own under readable labels."""
    return await site_of(request).computing.run(lambda: JsonReply(_groups(**dict(asked))))


def _groups(results: Sequence[ResultLike], **settings: Any) -> dict[str, Any]:
    clusters = clustering.cluster(results, **settings)
    return {
        "clusters": [clustering.cluster_record(each) for each in clusters],
        "leftovers": clustering.leftovers(results, clusters),
    }
