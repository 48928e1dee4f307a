"""The workspace's first page, and the pages of a collection: upload, preview, download, delete."""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO, Annotated

from fastapi import APIRouter, Depends, Request, Response
from starlette.datastructures import UploadFile

from jidhr.errors import InputError
from jidhr.formats.plain import is_text_name
from jidhr.web import limits
from jidhr.web.jobs import Job
from jidhr.web.pages.forms import reading_of, stem_of
from jidhr.web.pages.rendering import go_to, or_failure, render
from jidhr.web.replies import download, failure_of
from jidhr.web.site import ThisSite, ThisWorkspace
from jidhr.web.workspace import work
from jidhr.web.workspace.store import Collection, Workspace, scratch

_UNSAFE = re.compile(
    r'[\x00-\x1f<>:"|?*\ud800-\udfff]|^-|^(?=(con|prn|aux|nul|com\d|lpt\d)\b)', re.I
)
_LONGEST_NAME = 60  # characters of up to four bytes, and a file system takes 255

router = APIRouter(prefix="/data")


async def _collection(workspace: ThisWorkspace, id: str) -> Collection:
    return workspace.collection(id)


ThisCollection = Annotated[Collection, Depends(_collection)]


@router.get("")
async def workspace_page(request: Request, workspace: ThisWorkspace) -> Response:
    return _first_page(request, workspace)()


@router.post("/collections")
async def upload(request: Request, site: ThisSite, workspace: ThisWorkspace) -> Response:
    async def kept() -> Response:
        async with request.form(max_files=limits.MAX_COLLECTION_FILES) as form:
            given = [each for each in form.getlist("file") if isinstance(each, UploadFile)]
            files = dict(_placed(given))
            collection = await site.filing.run(
                workspace.add_collection, _name(files), files.items()
            )
        return go_to(request, f"data/collections/{collection.id}/columns")

    return await or_failure(kept(), _first_page(request, workspace))


@router.get("/collections/{id}")
async def collection_page(
    request: Request, workspace: ThisWorkspace, collection: ThisCollection
) -> Response:
    if task := workspace.queue.working_on(collection.id):
        return go_to(request, f"data/tasks/{task.job.id}")
    if not collection.edition:
        return go_to(request, f"data/collections/{collection.id}/columns")
    models = [model for model in workspace.models() if model.collection == collection.id]
    return render(request, "collection", collection=collection, models=models)


@router.get("/collections/{id}/columns")
async def columns_page(request: Request, site: ThisSite, collection: ThisCollection) -> Response:
    async def previewed() -> Response:
        is_changed = "name" in request.query_params
        reading = reading_of(request.query_params) if is_changed else collection.reading
        look = partial(work.preview, collection.files, reading)
        found = await site.filing.run(Job().run, look, limits.MAX_UPLOAD_SECONDS)
        problem = found.problem and failure_of(found.problem)
        return page(preview=found, problem=problem, reading=reading)

    name = request.query_params.get("name", collection.name)
    page = partial(render, request, "columns", collection=collection, name=name, preview=None)
    return await or_failure(previewed(), page)


@router.post("/collections/{id}/columns")
async def read_collection(
    request: Request, workspace: ThisWorkspace, collection: ThisCollection
) -> Response:
    def read(job: Job) -> str:
        with scratch(collection.folder) as folder:
            summary = job.run(partial(work.index, collection.files, reading, folder))
            changes = {"name": name, "reading": reading, "summary": summary, "topics": ""}
            workspace.update(collection, edition=folder.name, **changes)
        return f"data/collections/{collection.id}"

    form = await request.form()
    name = " ".join(str(form.get("name", "")).split())[:_LONGEST_NAME] or collection.name
    reading = reading_of(form)
    task = workspace.queue.start("reading", collection.id, read)
    task.choices = {key: list(map(str, form.getlist(key))) for key in form}
    return go_to(request, f"data/tasks/{task.job.id}")


@router.get("/collections/{id}/download")
async def collection_file(site: ThisSite, collection: ThisCollection) -> Response:
    def packed() -> Response:
        paths = sorted(path for path in collection.files.rglob("*") if path.is_file())
        if len(paths) == 1:
            return download(paths[0].name, paths[0].read_bytes())
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for path in paths:
                archive.write(path, path.relative_to(collection.files))
        return download(f"{collection.name}.zip", content.getvalue())

    return await site.filing.run(packed)


@router.post("/collections/{id}/delete")
async def delete_collection(
    request: Request, site: ThisSite, workspace: ThisWorkspace, collection: ThisCollection
) -> Response:
    await site.computing.run(workspace.delete, collection)
    return go_to(request, "data")


def _first_page(request: Request, workspace: Workspace) -> partial[Response]:
    return partial(
        render,
        request,
        "data",
        queue=workspace.queue,
        collections=workspace.collections(),
        models=workspace.models(),
    )


def _placed(uploads: list[UploadFile]) -> Iterator[tuple[Path, IO[bytes]]]:
    """Give each file a safe path of its own. A folder's subfolders stay, since they are labels."""
    taken: set[str] = set()
    for upload in uploads:
        parts = [part for part in re.split(r"[/\\]", upload.filename or "") if part.strip(". ")]
        if not parts or any(part.startswith((".", "~$")) for part in parts):
            continue  # An empty box, or a file that the system keeps hidden.
        *folders, name = (_UNSAFE.sub("_", part[-_LONGEST_NAME:].strip(". ")) for part in parts)
        path, copies = Path(*folders[1:2], name), 1
        while str(path).casefold() in taken:
            copies += 1
            path = path.with_name(f"{copies}-{name}")
        taken.add(str(path).casefold())
        yield path, upload.file


def _name(files: dict[Path, IO[bytes]]) -> str:
    """Return what to call a new collection, or refuse files that do not make one."""
    if not files:
        raise InputError("Choose a file first.", code="no_file")
    tables = [path.name for path in files if not is_text_name(path.name)]
    if 0 < len(tables) < len(files):
        message = f"Upload either tables or text files, but not both: {tables[0]} is no text file."
        raise InputError(message, code="mixed_files", name=tables[0])
    first = stem_of(min(files).name)
    return first if len(files) == 1 else f"{first} +{len(files) - 1}"
