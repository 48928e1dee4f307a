"""The JSON API. Each route hands its work to a lane, and so keeps the event loop free."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Query

from jidhr import clustering
from jidhr.clustering.results import ResultLike
from jidhr.web import schemas
from jidhr.web.replies import JsonReply
from jidhr.web.site import ThisSite
from jidhr.web.words import arabic_tokens, read_words, stemmer

router = APIRouter(prefix="/api", responses={"default": {"model": schemas.Refusal}})


@router.get("/search", response_model=schemas.SearchAnswer)
async def search(site: ThisSite, asked: Annotated[schemas.SearchRequest, Query()]) -> JsonReply:
    """Search one of the server's sources, and group the results."""

    def answer() -> JsonReply:
        groups = _groups(
            results, query=asked.q, algorithm=asked.algorithm, max_clusters=asked.max_clusters
        )
        records = [clustering.result_record(result) for result in results]
        return JsonReply({"results": records, **groups, "warnings": results.warnings})

    results = await site.search(asked.q, asked.source, asked.limit, asked.roots)
    return await site.computing.run(answer)


@router.get("/sources", response_model=schemas.SourcesAnswer)
async def sources(site: ThisSite) -> JsonReply:
    """List the sources that can be searched, the default first."""
    return JsonReply({"sources": list(site.sources)})


@router.post("/cluster", response_model=schemas.ClusterAnswer)
async def cluster(site: ThisSite, asked: schemas.ClusterRequest) -> JsonReply:
    """Group results of your own under readable labels."""
    return await site.computing.run(lambda: JsonReply(_groups(**dict(asked))))


@router.post("/analyze", response_model=schemas.AnalyzeAnswer)
async def analyze(site: ThisSite, asked: schemas.AnalyzeRequest) -> JsonReply:
    """Give the readings of each Arabic word of a text, likeliest first."""

    def answer() -> JsonReply:
        readings = read_words(asked.text)
        words = [
            {"text": text, "start": start, "end": end}
            | {"readings": [reading._asdict() for reading in readings.get(text, ())]}
            for text, start, end, _ in arabic_tokens(asked.text)
        ]
        return JsonReply({"words": words})

    return await site.computing.run(answer)


@router.post("/stem", response_model=schemas.StemAnswer)
async def stem(site: ThisSite, asked: schemas.StemRequest) -> JsonReply:
    """Turn each text into its stems, lemmas or roots."""

    def answer() -> JsonReply:
        return JsonReply({"terms": stemmer(asked.stemmer, asked.stop_words).terms(asked.texts)})

    return await site.computing.run(answer)


@router.post("/classify", response_model=schemas.ClassifyAnswer)
async def classify(site: ThisSite, asked: schemas.ClassifyRequest) -> JsonReply:
    """Label each text. One with no word that the model knows gets the label null."""

    def answer() -> JsonReply:
        model = site.model()
        found = model.classify(asked.texts, top=asked.top, min_probability=asked.min_probability)
        predictions = [
            {
                "label": label,
                "probability": probability,
                "top": [{"label": name, "probability": share} for name, share in top],
                "evidence": [e._asdict() for e in model.explain(text)] if asked.explain else [],
            }
            for text, (label, probability, top) in zip(asked.texts, found, strict=True)
        ]
        return JsonReply({"predictions": predictions})

    return await site.classifying.run(answer)


def _groups(results: Sequence[ResultLike], **settings: Any) -> dict[str, Any]:
    clusters = clustering.cluster(results, **settings)
    return {
        "clusters": [clustering.cluster_record(each) for each in clusters],
        "leftovers": clustering.leftovers(results, clusters),
    }
