"""The web page and the JSON API."""

from typing import TYPE_CHECKING

from jidhr._native.lazy import lazy_names

if TYPE_CHECKING:
    from jidhr.web.app import create_app
    from jidhr.web.server import serve

__all__ = ["create_app", "serve"]

# These load on first use: the process that labels an upload starts sooner without FastAPI.
__getattr__ = lazy_names(__name__, {"app": "create_app", "server": "serve"})
