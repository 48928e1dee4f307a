"""The web page and the JSON API."""

from jidhr.web.app import create_app
from jidhr.web.server import serve

__all__ = ["create_app", "serve"]
