"""Fills the pages' templates."""

from collections.abc import Awaitable
from functools import partial
from typing import Any
from urllib.parse import quote, urlencode

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from jidhr import __version__, sample
from jidhr.clustering import ALGORITHMS
from jidhr.formats import cell_text
from jidhr.stemmers import ROOT_METHODS
from jidhr.web import limits
from jidhr.web.assets import EDITION
from jidhr.web.guard import own_path
from jidhr.web.pages.language import Language, direction
from jidhr.web.replies import FAILURES, Failure, failure_of
from jidhr.web.site import site_of

Page = partial[Response]  # `render`, given all that a page needs to show a failure

_templates = Environment(
    loader=PackageLoader("jidhr.web"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters.update(direction=direction, cell=cell_text, number="{:,}".format, zip=zip)
_templates.globals.update(
    version=__version__,
    limits=limits,
    algorithms=ALGORITHMS,
    root_methods=ROOT_METHODS,
    sample_queries=sample.QUERIES,
)


def address(request: Request, path: str, /, **state: Any) -> str:
    """Return a page's address in the visitor's language. Settings that are empty are left out."""
    settings = {"lang": request.query_params.get("lang")} | state
    wanted = {key: value for key, value in settings.items() if value}
    if wanted.get("lang") != "en":
        wanted.pop("lang", None)
    query = urlencode(wanted, doseq=True, errors="replace")
    return f"{request.scope['root_path']}/{quote(path, errors='replace')}?{query}".removesuffix("?")


def go_to(request: Request, path: str, /, **state: Any) -> Response:
    """Send the visitor on to another page."""
    return RedirectResponse(address(request, path, **state), 303)


def language_of(request: Request) -> Language:
    """Return the language that the address asks for."""
    return Language(request.query_params.get("lang", ""))


def render(request: Request, page: str, failure: Failure | None = None, **context: Any) -> Response:
    """Return a page, with `failure` if there is one."""
    root, query = request.scope["root_path"], request.query_params
    html = _templates.get_template(f"{page}.html").render(
        context,
        page=page,
        failure=failure,
        t=language_of(request),
        address=partial(address, request),
        path=own_path(request.scope).lstrip("/") if request.method == "GET" else "",
        query={key: query.getlist(key) for key in query},
        has_workspace=site_of(request).workspace is not None,
        root=root,
        static=f"{root}/static/{EDITION}",
    )
    status, headers = (failure.status, failure.headers) if failure else (200, None)
    return Response(html.encode(errors="replace"), status, headers, "text/html")


async def or_failure(answer: Awaitable[Response], page: Page) -> Response:
    """Return the answer or, if it fails, the page with the cause."""
    try:
        return await answer
    except FAILURES as error:
        return page(failure_of(error))
