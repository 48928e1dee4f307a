"""Puts the pages, the API and their guard together."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from platformdirs import user_data_path

from jidhr import __version__
from jidhr.sources.choice import SourceSpec
from jidhr.web import api, assets, pages
from jidhr.web.guard import Guard, host_names, origin_names, own_path, root_path
from jidhr.web.pages.rendering import render
from jidhr.web.replies import FAILURES, JsonReply, failure_of
from jidhr.web.site import Site

if TYPE_CHECKING:
    from jidhr.classification import Classifier


def create_app(
    sources: Iterable[SourceSpec] = (),
    model: "str | os.PathLike[str] | Classifier | None" = None,
    *,
    show: Iterable[str] = (),
    workspace: bool | str | os.PathLike[str] = False,
    allowed_hosts: Iterable[str] = (),
    allowed_origins: Iterable[str] = (),
    path: str = "",
) -> FastAPI:
    """Return the page and the API as an ASGI app. Without sources or a model, it uses the sample.

    Visitors see a document's id, title, url and text, and the columns that `show` names.
    It answers to localhost and `allowed_hosts`. Pages at `allowed_origins` may call it and frame
    it. `path` is where a proxy mounts it, such as /jidhr. `workspace` lets visitors keep their own
    collections and models: in that folder or, if it is True, in the user's data folder.
    """
    hosts, origins, root = host_names(allowed_hosts), origin_names(allowed_origins), root_path(path)
    app = FastAPI(
        title="jidhr",
        summary="Arabic roots, document classification and search-result clustering",
        version=__version__,
        redirect_slashes=False,  # Behind a proxy, a redirect would name the wrong host.
        docs_url=None,  # Both of these load scripts from another site.
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.site = Site(sources, model, show, _workspace_folder(workspace))
    app.include_router(api.router)
    app.include_router(pages.router, include_in_schema=False)
    app.include_router(assets.router, include_in_schema=False)
    app.add_api_route("/healthz", healthz)
    app.add_api_route("/healthz", healthz, methods=["HEAD"], include_in_schema=False)
    for kind in FAILURES:
        app.add_exception_handler(kind, _refuse)
    if origins:
        app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=["GET", "POST"])
    expects_proxy = bool(origins or root or hosts != host_names([]))
    app.add_middleware(Guard, hosts, origins, root, expects_proxy)
    return app


def _workspace_folder(setting: bool | str | os.PathLike[str]) -> str | os.PathLike[str] | None:
    if setting is True:
        return user_data_path("jidhr", appauthor=False) / "workspace"
    return setting or None


async def healthz() -> dict[str, str]:
    """Say that the server is up."""
    return {"status": "ok"}


async def _refuse(request: Request, error: Exception) -> Response:
    failure = failure_of(error)
    if own_path(request.scope).startswith("/api/"):
        return JsonReply({"error": failure.message}, failure.status, failure.headers)
    return render(request, "failure", failure)
