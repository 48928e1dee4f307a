"""Puts the commands together, and turns a user's mistake into one sentence."""

import inspect
import io
import signal
import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer

from jidhr import __version__
from jidhr.cli.console import say, say_what_was_read
from jidhr.cli.options import READING_OPTIONS
from jidhr.errors import JidhrError
from jidhr.receipts import receipts

# Each is a module of this package with a function `run`, which imports what is heavy when called.
COMMANDS = """
root analyze stem tag nearest train classify suspects export cluster topics
index search dictionary serve
""".split()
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


def _command(module: str) -> Callable[..., None]:
    """Return a module's `run` with the reading options spelled out. It says what it has read."""
    run = import_module(f"jidhr.cli.{module}").run
    parameters = dict(inspect.signature(run).parameters)
    shared = READING_OPTIONS if parameters.pop("reading", None) else {}
    for name, (annotation, default) in shared.items():
        kind = inspect.Parameter.KEYWORD_ONLY
        parameters[name] = inspect.Parameter(name, kind, default=default, annotation=annotation)

    @wraps(run)
    def command(**arguments: Any) -> None:
        if shared:
            arguments["reading"] = {name: arguments.pop(name) for name in shared}
        with receipts():
            run(**arguments)
            say_what_was_read()

    command.__signature__ = inspect.Signature(list(parameters.values()))  # type: ignore[attr-defined]
    command.__annotations__ = {name: each.annotation for name, each in parameters.items()}
    return command


def _stop(number: int, _: object) -> NoReturn:
    """Unwind as Ctrl-C does, so that no partial file or worker is left."""
    signal.signal(number, signal.SIG_IGN)
    sys.exit(128 + number)


def build_app() -> typer.Typer:
    """Return the command with all its subcommands."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_options)
    for name in COMMANDS:
        # In a query, -word is no option.
        settings = {"ignore_unknown_options": name == "search"}
        app.command(name, context_settings=settings)(_command(name))
    evaluate = typer.Typer(no_args_is_help=True, help="Measure a method on your own data.")
    for name in EVALUATIONS:
        evaluate.command(name)(_command(f"evaluate_{name}"))
    app.add_typer(evaluate, name="evaluate")
    return app


def main() -> None:
    """Run the command."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    for name in ("SIGTERM", "SIGHUP"):
        # nohup has asked that a signal be ignored, and Windows lacks one.
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _stop)
    try:
        build_app()(prog_name="jidhr")
    except JidhrError as error:
        say(f"jidhr: {error}")
        sys.exit(1)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        say(f"jidhr: {where}{error.strerror or error}.")
        sys.exit(1)
