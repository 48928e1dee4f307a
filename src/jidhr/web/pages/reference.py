"""The page about the API, with an example of each call that runs on this server."""

import json
import shlex
from typing import Any, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from jidhr.sources import Index
from jidhr.web.pages.rendering import language_of, render
from jidhr.web.site import Site, ThisSite

router = APIRouter()


class Call(NamedTuple):
    """A route, and its example as a command and as the page's script sends it."""

    name: str
    method: str
    path: str
    description: str
    settings: dict[str, Any]
    command: str
    address: str
    body: str


@router.get("/api")
async def reference_page(request: Request, site: ThisSite) -> Response:
    described, t = request.app.openapi(), language_of(request)
    examples = t.example("api") | await site.computing.run(_own_examples, site)
    origin, root = f"{request.url.scheme}://{request.url.netloc}", request.scope["root_path"]
    calls = []
    for path, methods in described["paths"].items():
        for method, route in methods.items():
            name, url = route["operationId"], shlex.quote(f"{origin}{root}{path}")
            example = examples.get(name, {})
            if method == "post":
                address, body = root + path, json.dumps(example, ensure_ascii=False)
                options = ["-H 'Content-Type: application/json'", f"-d {shlex.quote(body)}"]
            else:
                address, body = f"{root}{path}?{urlencode(example)}", ""
                pairs = (shlex.quote(f"{key}={value}") for key, value in example.items())
                options = [f"--data-urlencode {pair}" for pair in pairs]
                url = f"-G {url}" if example else url
            command = " \\\n  ".join([f"curl {url}", *options])
            about = route["description"], _settings(route, described)
            calls.append(Call(name, method.upper(), root + path, *about, command, address, body))
    return render(request, "api", calls=calls)


def _own_examples(site: Site) -> dict[str, Any]:
    """Ask for a document that this server has."""
    for offer in map(site.offer, site.source_names()):
        if isinstance(offer.source, Index) and (document := next(iter(offer.source), None)):
            return {"document": {"id": document.id, "source": offer.name}}
    return {}


def _settings(route: dict[str, Any], described: dict[str, Any]) -> dict[str, Any]:
    if "requestBody" not in route:
        return {each["name"]: each["schema"] for each in route.get("parameters", [])}
    reference = route["requestBody"]["content"]["application/json"]["schema"]["$ref"]
    return dict(described["components"]["schemas"][reference.split("/")[-1]]["properties"])
