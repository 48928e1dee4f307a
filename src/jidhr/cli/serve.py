"""`jidhr serve`: the web page and the JSON API."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from jidhr.cli.console import say, write_lines


def run(
    source: Annotated[
        list[str] | None,
        typer.Option(metavar="S", help="A source to offer, as for jidhr search. May be repeated."),
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A model from jidhr train.")
    ] = None,
    show: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN",
            help="A column that visitors see, besides id, title, url and text. May be repeated.",
        ),
    ] = None,
    workspace: Annotated[
        bool | None,
        typer.Option(
            help="Let visitors keep their own files and models. "
            "It is on only when nothing is published.",
            show_default=False,
        ),
    ] = None,
    workspace_folder: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep the workspace here, not in your data folder."),
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A host name to answer to. May be repeated."),
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="A site whose pages may use this one. May be repeated."),
    ] = None,
    path: Annotated[
        str, typer.Option(metavar="/PATH", help="Where a proxy mounts the server.")
    ] = "",
) -> None:
    """Serve the web page and the JSON API. With no options, on the sample and offline."""
    from jidhr.web import serve

    with suppress(KeyboardInterrupt):
        serve(
            source or (),
            model,
            show=show or (),
            workspace=workspace is not False and (workspace_folder or workspace),
            host=host,
            port=port,
            allowed_hosts=allow_host or (),
            allowed_origins=allow_origin or (),
            path=path,
            on_ready=_announce,
        )


def _announce(address: str) -> None:
    write_lines([f"jidhr is at {address}"])
    say("Open that address in a browser. Ctrl+C stops the server.")
