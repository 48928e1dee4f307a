"""A collection's topics: finding them, reading through them, and taking them away."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from jidhr.records import Document, Result
from jidhr.web.jobs import Job
from jidhr.web.pages.collections import ThisCollection
from jidhr.web.pages.groups import PAGE_SIZE, Paging, arrange
from jidhr.web.pages.hits import hits
from jidhr.web.pages.rendering import go_to, language_of, render
from jidhr.web.replies import TableFormat, download
from jidhr.web.site import ThisSite, ThisWorkspace
from jidhr.web.workspace import work
from jidhr.web.workspace.store import scratch

_OPENING_WORDS = 40

router = APIRouter(prefix="/data/collections/{id}")


@router.post("/topics")
async def find_topics(
    request: Request,
    workspace: ThisWorkspace,
    collection: ThisCollection,
    count: Annotated[int | None, Form()] = None,
) -> Response:
    def find(job: Job) -> str:
        with scratch(collection.folder) as folder:
            settings = collection.files, collection.reading, count, page
            job.run(partial(work.find_topics, *settings, folder))
            workspace.update(collection, topics=folder.name)
        return f"data/collections/{collection.id}/topics"

    page = {"title": collection.name, "language": language_of(request).code}
    task = workspace.queue.start("topics", collection.id, find)
    return go_to(request, f"data/tasks/{task.job.id}")


@router.get("/topics")
async def topics_page(
    request: Request,
    site: ThisSite,
    workspace: ThisWorkspace,
    collection: ThisCollection,
    cluster: str = "",
    page: int = 1,
) -> Response:
    def shown() -> Response:
        (ids, topics), offer = workspace.topics(collection), site.offer(collection.name)
        groups = arrange(topics, len(ids), cluster)
        count = len(groups.chosen.members)
        paging = Paging.of(page, count)
        members = groups.chosen.members[paging.start : paging.start + PAGE_SIZE]
        openings = [_opening(offer.document(ids[member])) for member in members]
        found = hits(openings, members, groups, "", roots=False)
        context = {"groups": groups, "count": count, "paging": paging, "hits": found}
        return render(request, "topics", None, collection=collection, **context)

    if not collection.topics:
        return go_to(request, f"data/collections/{collection.id}")
    return await site.computing.run(shown)


@router.get("/topics.html")
async def topics_report(
    site: ThisSite, workspace: ThisWorkspace, collection: ThisCollection
) -> Response:
    page = workspace.topics_folder(collection) / work.TOPICS_PAGE
    return download(f"{collection.name}-topics.html", await site.filing.run(page.read_bytes))


@router.get("/topics.{format}")
async def topics_file(
    site: ThisSite, workspace: ThisWorkspace, collection: ThisCollection, format: TableFormat
) -> Response:
    name, folder = f"{collection.name}-topics.{format}", workspace.topics_folder(collection)
    write = partial(work.with_topics, collection.files, collection.reading, folder, name)
    return download(name, await site.filing.run(Job().run, write))


def _opening(document: Document) -> Result:
    words = document.text.split(maxsplit=_OPENING_WORDS)
    snippet = " ".join(words[:_OPENING_WORDS] + ["…"] * (len(words) > _OPENING_WORDS))
    return Result(str(document.id), document.url, document.title, snippet, document.fields)
