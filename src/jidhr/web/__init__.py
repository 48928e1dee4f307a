"""The web page and the JSON API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jidhr.web.app import create_app
    from jidhr.web.server import serve

__all__ = ["create_app", "serve"]

# These load on first use: the process that labels an upload starts sooner without FastAPI.
_MODULES = {"create_app": "app", "serve": "server"}


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
