"""The page that follows long work, and cancels it."""

from fastapi import APIRouter, Request, Response

from jidhr.web.pages.rendering import go_to, render
from jidhr.web.site import ThisWorkspace

router = APIRouter(prefix="/data/tasks/{id}")


@router.get("")
async def task_page(request: Request, workspace: ThisWorkspace, id: str) -> Response:
    task = workspace.queue.task(id)
    if task.show:
        return go_to(request, task.show)
    collection = workspace.collection(task.collection)
    if task.job.is_cancelled:
        return go_to(request, f"data/collections/{collection.id}")
    return render(request, "task", task.failure, task=task, collection=collection)


@router.post("/cancel")
async def cancel(request: Request, workspace: ThisWorkspace, id: str) -> Response:
    workspace.queue.task(id).job.cancel()
    return go_to(request, f"data/tasks/{id}")
