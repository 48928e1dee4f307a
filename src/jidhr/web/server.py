"""Listens on a port, and runs the app there."""

import errno
import os
import socket
import threading
from collections.abc import Callable, Iterable
from ipaddress import ip_address
from typing import TYPE_CHECKING

import uvicorn

from jidhr.errors import InputError
from jidhr.sources.choice import SourceSpec
from jidhr.text import listed
from jidhr.web.app import create_app
from jidhr.web.guard import root_path

if TYPE_CHECKING:
    from jidhr.classification import Classifier


def serve(
    sources: Iterable[SourceSpec] = (),
    model: "str | os.PathLike[str] | Classifier | None" = None,
    *,
    show: Iterable[str] = (),
    workspace: bool | str | os.PathLike[str] | None = None,
    host: str = "127.0.0.1",
    port: int = 8000,
    allowed_hosts: Iterable[str] = (),
    allowed_origins: Iterable[str] = (),
    path: str = "",
    on_ready: Callable[[str], object] = print,
) -> None:
    """Serve `create_app` until interrupted. `on_ready` is given its address; port 0 is any.

    Beyond loopback it answers to every host name, unless `allowed_hosts` names some. Unless
    `workspace` is given, there is one only on loopback with no source, model or proxy's setting.
    """
    with _listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        address, names = ip_address(bound), listed(allowed_hosts, "host names")
        name = "localhost" if address.is_unspecified else f"[{host}]" if ":" in host else host
        hosts = [name, *names] if names or address.is_loopback else ["*"]
        sources, origins = listed(sources, "sources"), listed(allowed_origins, "origins")
        if workspace is None:
            is_published = sources or model is not None or names or origins or root_path(path)
            workspace = host in ("127.0.0.1", "localhost", "::1") and not is_published
        app = create_app(
            sources,
            model,
            show=show,
            workspace=workspace,
            allowed_hosts=hosts,
            allowed_origins=origins,
            path=path,
        )
        app.state.site.prepare_search()
        # There is no access log, since addresses hold what visitors search for.
        config = uvicorn.Config(
            app, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=3
        )
        config.load()
        threading.Thread(target=app.state.site.prepare_rest, daemon=True).start()
        on_ready(f"http://{name}:{port}{root_path(path)}/")
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    if not host:  # To a socket, as from an unset variable in a script, that means every address.
        raise InputError("The host to listen on is empty.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use: choose another with --port.") from error
        cause = str(getattr(error, "strerror", error)).partition(" (")[0].rstrip(".")
        raise InputError(f"Cannot listen on {host}, port {port}: {cause}.") from error
    # asyncio sets this only on sockets of its own. Without it, each reply waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
