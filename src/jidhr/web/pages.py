"""The pages. Each works without scripts, and keeps what the visitor typed when it fails."""

import re
from collections.abc import Awaitable
from functools import partial
from pathlib import PureWindowsPath
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile

from jidhr.classification import Model
from jidhr.sources import Index
from jidhr.text import tokenize
from jidhr.web.findings import arrange
from jidhr.web.limits import MAX_CLASSIFIED, check_limit
from jidhr.web.marks import pieces
from jidhr.web.rendering import render
from jidhr.web.replies import FAILURES, failure_of
from jidhr.web.site import ThisSite
from jidhr.web.uploads import Upload, label_table
from jidhr.web.words import compare_stemmers, read_words

_LABELS_SHOWN = 8
_DOWNLOADS = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

router = APIRouter()


async def _pasted(request: Request, text: Annotated[str, Form()] = "") -> str:
    return (text or request.query_params.get("text", "")).replace("\r\n", "\n")


Pasted = Annotated[str, Depends(_pasted)]


@router.api_route("/", methods=["GET", "HEAD"])
async def search_page(
    request: Request,
    site: ThisSite,
    q: str = "",
    source: str = "",
    algorithm: str = "graph",
    limit: int = 100,
    roots: bool = False,
    cluster: str = "",
) -> Response:
    async def found() -> Response:
        search = q, name, limit
        results = site.recent.recall(search) if cluster else None
        if results is None:
            results = await site.search(q, name, limit, roots)
            if not is_index:
                site.recent.keep(search, results)
        findings = await site.computing.run(
            arrange, results, q, algorithm=algorithm, roots=roots, key=cluster
        )
        return await site.computing.run(page, findings=findings, warnings=results.warnings)

    name = site.source_name(source)
    is_index = isinstance(site.sources[name], Index)
    roots = roots and is_index
    page = partial(
        render,
        request,
        "search",
        asked={"q": q.strip(), "source": name, "algorithm": algorithm, "limit": limit},
        roots=roots,
        sources=list(site.sources),
        is_index=is_index,
        is_sample=site.is_sample(name),
        findings=None,
    )
    return await _or_failure(found(), page) if q.strip() else page()


@router.api_route("/words", methods=["GET", "POST"])
async def words_page(request: Request, site: ThisSite, text: Pasted) -> Response:
    def analysed() -> Response:
        readings = read_words(text)
        return page(readings=readings, answers=compare_stemmers(list(readings)))

    page = partial(render, request, "words", text=text, readings=None)
    return await _or_failure(site.computing.run(analysed), page) if text.strip() else page()


@router.api_route("/classify", methods=["GET", "POST"])
async def classify_page(request: Request, site: ThisSite, text: Pasted) -> Response:
    def classified() -> Response:
        return page(**_verdict(site.model(), text))

    page = partial(render, request, "classify", text=text, model=site.own_model, prediction=None)
    return await _or_failure(site.classifying.run(classified), page) if text.strip() else page()


@router.post("/classify/table")
async def labelled_table(
    request: Request,
    site: ThisSite,
    file: UploadFile,
    column: Annotated[str, Form()] = "",
    sheet: Annotated[str, Form()] = "",
    format: Annotated[Literal["xlsx", "csv"], Form()] = "xlsx",
) -> Response:
    def labelled() -> Response:
        name = PureWindowsPath(file.filename or "").name[-100:] or "table"
        upload = Upload(name, file.file.read(), column or None, sheet or None, format)
        stem = re.sub(r"\.\w+(\.gz)?$", "", name)
        saved_as = quote(f"{stem}-labelled.{format}", errors="replace")
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{saved_as}"}
        return Response(label_table(site.model(), upload), 200, headers, _DOWNLOADS[format])

    page = partial(render, request, "classify", text="", model=site.own_model, prediction=None)
    return await _or_failure(site.uploading.run(labelled), page)


@router.get("/api")
async def api_page(request: Request) -> Response:
    return render(request, "api", description=request.app.openapi())


async def _or_failure(answer: Awaitable[Response], page: partial[Response]) -> Response:
    try:
        return await answer
    except FAILURES as error:
        return page(failure_of(error))


def _verdict(model: Model, text: str) -> dict[str, Any]:
    check_limit(len(text), MAX_CLASSIFIED, "characters")
    (prediction,) = model.classify([text], top=_LABELS_SHOWN)
    evidence = model.explain(text)
    # The model gives each word where it first occurs; the page marks its repeats too.
    words = {word.text for word in evidence}
    repeats = [(start, end) for word, start, end, _ in tokenize(text) if word in words]
    spans = [*repeats, *((word.start, word.end) for word in evidence)]
    marked = pieces(text, {"query": spans})
    return {"prediction": prediction, "evidence": evidence, "marked": marked}
