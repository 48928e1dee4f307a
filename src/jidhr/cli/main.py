"""Puts the commands together, and turns a user's mistake into one sentence."""

import io
import sys
from importlib import import_module
from typing import Annotated

import typer

from jidhr import __version__
from jidhr.cli.console import say
from jidhr.errors import JidhrError

# Each is a module of this package with a function `run`, which imports what is heavy when called.
COMMANDS = (
    "root analyze stem nearest train classify export cluster index search dictionary serve".split()
)
EVALUATIONS = ["roots", "classifier", "clusters"]


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"jidhr {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Find Arabic roots, classify documents, and group search results under readable labels."""


def build_app() -> typer.Typer:
    """Return the command with all its subcommands."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_options)
    for name in COMMANDS:
        app.command(name)(import_module(f"jidhr.cli.{name}").run)
    evaluate = typer.Typer(no_args_is_help=True, help="Measure a method on your own data.")
    for name in EVALUATIONS:
        evaluate.command(name)(import_module(f"jidhr.cli.evaluate_{name}").run)
    app.add_typer(evaluate, name="evaluate")
    return app


def main() -> None:
    """Run the command."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        build_app()(prog_name="jidhr")
    except JidhrError as error:
        say(f"jidhr: {error}")
        sys.exit(1)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        say(f"jidhr: {where}{error.strerror or error}.")
        sys.exit(1)
