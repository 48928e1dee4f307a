"""Decides which requests reach the app, and tells browsers to trust nothing in a page but ours."""

import re
from collections.abc import Iterable
from functools import lru_cache

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jidhr.errors import InputError
from jidhr.text import listed
from jidhr.web.limits import MAX_BODY_BYTES, MAX_COLLECTION_BYTES, MAX_UPLOAD_BYTES
from jidhr.web.replies import JsonReply, TooLarge

Headers = dict[str, str]

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
_HOST = r"(?P<name>[a-z0-9._-]+|\[[0-9a-f:.]+\])(?::[0-9]{1,5})?"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'self'"
)
_PROXY_HEADERS = {"forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip"}
_FORM_BYTES = 2**16  # what a form wraps around its file


def host_names(hosts: Iterable[str]) -> set[str]:
    """Return the names that the server answers to, which `*` among them makes any."""
    names = set(_LOOPBACK_NAMES)
    for host in listed(hosts, "host names"):
        if not (name := "*" if host == "*" else _name_of(host)):
            raise InputError(f"A host name looks like example.org, in ASCII, not {host!r}.")
        names.add(name)
    return names


def origin_names(origins: Iterable[str]) -> list[str]:
    """Return other sites' origins as browsers write them."""
    names = []
    for origin in listed(origins, "origins"):
        name = origin.lower().removesuffix("/")
        if not re.fullmatch(f"https?://{_HOST}", name):
            raise InputError(f"An origin looks like https://example.org, not {origin!r}.")
        names.append(name.removesuffix(":443" if name.startswith("https") else ":80"))
    return names


def root_path(path: str) -> str:
    """Return where the app is mounted, with a slash before it and none after."""
    root = f"/{path.strip('/')}".rstrip("/")
    if not re.fullmatch(r"(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*", root):
        raise InputError(f"A path looks like /tools/jidhr, in ASCII, not {path!r}.")
    return root


class Guard:
    """Refuses other host names, other sites' pages, and bodies over the limit.

    It also marks the requests that may use the workspace. Those through a proxy may not, unless
    the operator `expects_proxy`.
    """

    def __init__(
        self, app: ASGIApp, hosts: set[str], origins: list[str], root: str, expects_proxy: bool
    ) -> None:
        self._app, self._hosts, self._origins, self._root = app, hosts, origins, root
        self._expects_proxy = expects_proxy
        self._headers, self._workspace_headers = _headers(origins), _headers([])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = self._workspace_headers if is_workspace else self._headers
                message["headers"] = [*message.get("headers", ()), *added]
            await send(message)

        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        # Routes match with or without the root, so a proxy may keep it or strip it.
        scope["root_path"] = self._root or scope.get("root_path", "")
        if scope["path"] == scope["root_path"]:
            scope["path"] += "/"
        path = own_path(scope)
        headers = {name.decode("latin-1"): it.decode("latin-1") for name, it in scope["headers"]}
        is_from_elsewhere = _is_from_elsewhere(scope["method"], headers)
        is_workspace = path.startswith("/data")
        is_trusted = not is_from_elsewhere and self._is_direct(headers)
        scope["jidhr.is_trusted"] = is_trusted
        has_workspace = is_trusted and scope["app"].state.site.workspace
        limited = _limited(receive, int(headers.get("content-length", 0)), path, has_workspace)
        app = self._refusal(headers, is_from_elsewhere, is_workspace) or self._app
        return await app(scope, limited, send_guarded)

    def _refusal(
        self, headers: Headers, is_from_elsewhere: bool, is_workspace: bool
    ) -> JsonReply | None:
        # Any site can point a name of its own at 127.0.0.1, and then read what answers there.
        if "*" not in self._hosts and _name_of(headers.get("host", "")) not in self._hosts:
            message = "This server does not answer to that host name: see --allow-host."
            return JsonReply({"error": message}, 400)
        if is_from_elsewhere and is_workspace:
            return JsonReply({"error": "Other sites' pages cannot use the workspace."}, 403)
        if is_from_elsewhere and headers.get("origin") not in self._origins:
            message = "This server does not answer other sites' pages: see --allow-origin."
            return JsonReply({"error": message}, 403)
        return None

    def _is_direct(self, headers: Headers) -> bool:
        """Say whether a request came as the operator meant, by a name that no other site has."""
        if not (self._expects_proxy or _PROXY_HEADERS.isdisjoint(headers)):
            return False
        name = _name_of(headers.get("host", "")) or ""
        return name in self._hosts or bool(re.fullmatch(r"[0-9.]+|\[.*", name))


def own_path(scope: Scope) -> str:
    """Return a request's path below where the app is mounted."""
    path: str = scope["path"]
    root = scope["root_path"]
    return path.removeprefix(root) if path.startswith(f"{root}/") else path


def _headers(framers: list[str]) -> list[tuple[bytes, bytes]]:
    return [
        (b"content-security-policy", " ".join([_POLICY, *framers]).encode()),
        (b"referrer-policy", b"same-origin"),  # The address holds the visitor's query.
        (b"x-content-type-options", b"nosniff"),
    ]


@lru_cache(64)
def _name_of(host: str) -> str | None:
    match = re.fullmatch(_HOST, host.lower())
    return match["name"] if match else None


def _is_from_elsewhere(method: str, headers: Headers) -> bool:
    """Say whether another site's page made the request, other than by a link to ours."""
    site = headers.get("sec-fetch-site")
    if site in ("same-origin", "none"):
        return False
    if origin := headers.get("origin"):
        return origin.partition("://")[2] != headers.get("host", "").lower()
    return site is not None and (method, headers.get("sec-fetch-mode")) != ("GET", "navigate")


def _limited(receive: Receive, stated: int, path: str, has_workspace: bool) -> Receive:
    """Return a `receive` that stops at the limit, or at once if the stated length is over it."""
    limit, received = MAX_BODY_BYTES, 0
    if path in ("/classify/table", "/classify/preview"):
        limit = MAX_UPLOAD_BYTES + _FORM_BYTES
    elif path == "/data/collections" and has_workspace:
        limit = MAX_COLLECTION_BYTES + _FORM_BYTES

    async def receive_within_limit() -> Message:
        nonlocal received
        if stated <= limit:
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
        raise TooLarge(limit)

    return receive_within_limit
