"""The page that labels a pasted text, or a whole table."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import anyio
from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile

from jidhr.classification import Model
from jidhr.text import tokenize
from jidhr.web import limits, uploads
from jidhr.web.jobs import Answer, Job, Report
from jidhr.web.pages.forms import Pasted, file_name, reading_of, stem_of
from jidhr.web.pages.marks import pieces
from jidhr.web.pages.rendering import Page, language_of, or_failure, render
from jidhr.web.replies import FAILURES, JsonReply, TableFormat, download, failure_of
from jidhr.web.site import Site, ThisSite

_LABELS_SHOWN = 8

router = APIRouter()


async def _page(request: Request, site: ThisSite, model: str = "") -> Page:
    return partial(
        render,
        request,
        "classify",
        text="",
        model=model,
        models=site.workspace.models() if site.workspace else [],
        is_sample=not (model or site.own_model),
        prediction=None,
        preview=None,
    )


ThisPage = Annotated[Page, Depends(_page)]


@router.api_route("/classify", methods=["GET", "POST"])
async def classify_page(site: ThisSite, page: ThisPage, text: Pasted, model: str = "") -> Response:
    def classified() -> Response:
        return page(**_verdict(site.model(model), text))

    page = partial(page, text=text)
    return await or_failure(site.classifying.run(classified), page) if text.strip() else page()


@router.post("/classify/preview")
async def table_preview(
    request: Request, site: ThisSite, page: ThisPage, file: UploadFile, model: str = ""
) -> Response:
    async def previewed() -> Response:
        reading = reading_of(await request.form())
        uses_title = (await site.classifying.run(site.model, model)).uses_title
        work = partial(uploads.preview, await _upload(file), reading | {"label": False})
        found = await _run(request, site, Job(), work)
        problem = found.problem and failure_of(found.problem)
        return page(preview=found, problem=problem, reading=reading, uses_title=uses_title)

    return await or_failure(previewed(), page)


@router.post("/classify/table")
async def labelled_table(
    request: Request,
    site: ThisSite,
    page: ThisPage,
    file: UploadFile,
    format: Annotated[TableFormat, Form()] = "xlsx",
    ticket: Annotated[str, Form(max_length=64)] = "",
    model: str = "",
) -> Response:
    job = site.labelling[ticket] = Job()
    try:
        upload, reading = await _upload(file), reading_of(await request.form())
        chosen = await site.classifying.run(site.model, model)
        work = partial(uploads.label, chosen, upload, reading, format)
        labelled = await _run(request, site, job, work)
    except FAILURES as error:
        return page(failure_of(error))
    finally:
        site.labelling.pop(ticket, None)
    return download(f"{stem_of(upload.name)}-labelled.{format}", labelled)


@router.get("/classify/progress")
async def labelling_progress(request: Request, site: ThisSite, ticket: str) -> Response:
    job = site.labelling.get(ticket) if ticket else None
    return JsonReply({"status": language_of(request).progress(job.progress) if job else None})


async def _upload(file: UploadFile) -> uploads.Upload:
    await file.seek(0)
    return uploads.Upload(file_name(file.filename), await file.read())


async def _run(request: Request, site: Site, job: Job, work: Callable[[Report], Answer]) -> Answer:
    """Run a job, and cancel it if the visitor leaves or presses Cancel."""

    async def watch() -> None:
        while not await request.is_disconnected():
            await anyio.sleep(0.2)
        job.cancel()

    async with anyio.create_task_group() as group:
        group.start_soon(watch)
        try:
            return await site.filing.run(job.run, work, limits.MAX_UPLOAD_SECONDS)
        except FAILURES as error:  # A task group would wrap it.
            failure = error
        finally:
            group.cancel_scope.cancel()
    raise failure


def _verdict(model: Model, text: str) -> dict[str, Any]:
    limits.check_limit(len(text), limits.MAX_CLASSIFIED, "characters")
    (prediction,) = model.classify([text], top=_LABELS_SHOWN)
    evidence = model.explain(text)
    # The model gives each word where it first occurs; the page marks its repeats too.
    words = {word.text for word in evidence}
    repeats = [(start, end) for word, start, end, _ in tokenize(text) if word in words]
    spans = [*repeats, *((word.start, word.end) for word in evidence)]
    return {
        "prediction": prediction,
        "evidence": evidence,
        "marked": pieces(text, {"query": spans}),
        "is_multilabel": model.is_multilabel,
    }
