"""Fills the pages' templates."""

from functools import cache
from typing import Any
from urllib.parse import urlencode

from fastapi import Request, Response
from jinja2 import Environment, PackageLoader, StrictUndefined

from jidhr import __version__, sample
from jidhr.clustering import ALGORITHMS
from jidhr.stemmers import ROOT_METHODS
from jidhr.web import limits
from jidhr.web.assets import EDITION
from jidhr.web.language import Language
from jidhr.web.replies import Failure

_templates = Environment(
    loader=PackageLoader("jidhr.web"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(
    version=__version__,
    limits=limits,
    algorithms=ALGORITHMS,
    root_methods=ROOT_METHODS,
    sample_queries=sample.QUERIES,
)


def render(request: Request, page: str, failure: Failure | None = None, **context: Any) -> Response:
    """Return a page in the language that the address asks for, with `failure` if there is one."""

    @cache  # Each result links to its cluster.
    def address(path: str, **state: Any) -> str:
        settings = {"lang": language.code} | state
        wanted = {key: value for key, value in settings.items() if value}
        if wanted["lang"] == "ar":
            del wanted["lang"]
        return f"{root}/{path}?{urlencode(wanted, errors='replace')}".removesuffix("?")

    language, root = Language(request.query_params.get("lang", "")), request.scope["root_path"]
    html = _templates.get_template(f"{page}.html").render(
        context,
        page=page,
        failure=failure,
        t=language,
        address=address,
        root=root,
        static=f"{root}/static/{EDITION}",
    )
    status, headers = (failure.status, failure.headers) if failure else (200, None)
    return Response(html.encode(errors="replace"), status, headers, "text/html")
