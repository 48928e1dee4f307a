"""A model of the workspace: training it, how good it is, and the rows that look mislabelled."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, Response

from jidhr.web.jobs import Job
from jidhr.web.pages.collections import ThisCollection
from jidhr.web.pages.groups import PAGE_SIZE, Paging
from jidhr.web.pages.rendering import go_to, render
from jidhr.web.replies import TableFormat, download, table_download
from jidhr.web.site import ThisSite, ThisWorkspace
from jidhr.web.workspace import work
from jidhr.web.workspace.store import SavedModel

_SEPARATORS = {"automatic": None, "several": ",", "one": ""}

router = APIRouter(prefix="/data")


async def _model(workspace: ThisWorkspace, id: str) -> SavedModel:
    return workspace.model(id)


ThisModel = Annotated[SavedModel, Depends(_model)]


@router.post("/collections/{id}/models")
async def train(
    request: Request,
    workspace: ThisWorkspace,
    collection: ThisCollection,
    label: Annotated[str, Form()],
    labels: Annotated[Literal["automatic", "several", "one"], Form()] = "automatic",
) -> Response:
    def trained(job: Job) -> str:
        with workspace.new_folder(SavedModel) as folder:
            settings = collection.files, collection.reading | {"label": label}, _SEPARATORS[labels]
            summary = job.run(partial(work.train, *settings, folder))
            name = f"{collection.name} - {label}"
            workspace.save(
                SavedModel(folder=folder, name=name, collection=collection.id, summary=summary)
            )
        return f"data/models/{folder.name}"

    task = workspace.queue.start("training", collection.id, trained)
    return go_to(request, f"data/tasks/{task.job.id}")


@router.get("/models/{id}")
async def model_page(
    request: Request, workspace: ThisWorkspace, model: ThisModel, page: int = 1
) -> Response:
    suspects = workspace.suspects(model)
    paging = Paging.of(page, len(suspects))
    own = (each for each in workspace.searchable().values() if each.id == model.collection)
    return render(
        request,
        "model",
        model=model,
        collection=next(own, None),
        suspects=suspects[paging.start : paging.start + PAGE_SIZE],
        count=len(suspects),
        paging=paging,
    )


@router.get("/models/{id}/download")
async def model_file(site: ThisSite, model: ThisModel) -> Response:
    return download(f"{model.name}.jidhr", await site.filing.run(model.file.read_bytes))


@router.get("/models/{id}/suspects.{format}")
async def suspects_file(
    site: ThisSite, workspace: ThisWorkspace, model: ThisModel, format: TableFormat
) -> Response:
    name, columns = f"{model.name}-suspects.{format}", work.SUSPECT_COLUMNS
    return await site.filing.run(table_download, name, columns, workspace.suspects(model))


@router.post("/models/{id}/delete")
async def delete_model(
    request: Request, site: ThisSite, workspace: ThisWorkspace, model: ThisModel
) -> Response:
    await site.computing.run(workspace.delete, model)
    return go_to(request, "data")
