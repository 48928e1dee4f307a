"""Fills the templates of reports. A report is one file that loads nothing and runs no script."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from jidhr import __version__


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("jidhr.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = lambda share: f"{100 * share:.1f}"
    environment.filters["thousands"] = lambda count: f"{count:,}"
    return environment


def render_page(template: str, *, title: str, **context: Any) -> str:
    """Return the HTML of a template that extends `page.html`, safe to encode as UTF-8."""
    page = _environment().get_template(template).render(context, title=title, version=__version__)
    return page.encode(errors="replace").decode()  # A user's text may hold unpaired surrogates.
