"""Puts the pages, the API and their guard together."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware

from jidhr import __version__
from jidhr.sources.choice import SourceSpec
from jidhr.web import api, assets, pages
from jidhr.web.guard import Guard, host_names, origin_names, root_path
from jidhr.web.rendering import render
from jidhr.web.replies import FAILURES, JsonReply, failure_of
from jidhr.web.site import Site

if TYPE_CHECKING:
    from jidhr.classification import Classifier


def create_app(
    sources: Iterable[SourceSpec] = (),
    model: "str | os.PathLike[str] | Classifier | None" = None,
    *,
    show: Iterable[str] = (),
    allowed_hosts: Iterable[str] = (),
    allowed_origins: Iterable[str] = (),
    path: str = "",
) -> FastAPI:
    """Return the page and the API as an ASGI app. Without sources or a model, it uses the sample.

    Visitors see a document's id, title, url and text, and the columns that `show` names.
    It answers to localhost and `allowed_hosts`. Pages at `allowed_origins` may call it and frame
    it. `path` is where a proxy mounts it, such as /jidhr.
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
    app.state.site = Site(sources, model, show)
    app.include_router(api.router)
    app.include_router(pages.router, include_in_schema=False)
    app.include_router(assets.router, include_in_schema=False)
    app.add_api_route("/healthz", healthz)
    app.add_api_route("/healthz", healthz, methods=["HEAD"], include_in_schema=False)
    for kind in FAILURES:
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=["GET", "POST"])
    app.add_middleware(Guard, hosts=hosts, origins=origins, root=root)
    return app


async def healthz() -> dict[str, str]:
    """Say that the server is up."""
    return {"status": "ok"}


async def _refuse(request: Request, error: Exception) -> Response:
    failure = failure_of(error)
    if request.scope["path"].removeprefix(request.scope["root_path"]).startswith("/api/"):
        return JsonReply({"error": failure.message}, failure.status, failure.headers)
    return render(request, "failure", failure)
