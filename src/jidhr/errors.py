"""The errors that a user can cause, each with a message that names the cause."""

from importlib import import_module
from types import ModuleType
from typing import Any


class JidhrError(Exception):
    """The base of every error that a user can cause.

    A `code` names the kind of error, and `arguments` holds the values in its message, so that a
    program can tell errors apart or word them in another language.
    """

    def __init__(self, message: str = "", /, *, code: str | None = None, **arguments: Any) -> None:
        super().__init__(message)
        self.code = code
        self.arguments = arguments


class InputError(JidhrError, ValueError):
    """An argument, a setting or a file's content cannot be used."""


class LimitError(InputError):
    """An input is larger than a stated limit."""


class StorageError(JidhrError):
    """A file, a model or an index cannot be opened or written."""


class SourceError(JidhrError):
    """A search engine failed to answer."""


class MissingExtraError(JidhrError, ImportError):
    """A feature needs an optional dependency that is not installed."""


def import_extra(module: str, *, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f'This needs {module}: run pip install ".[{extra}]" in jidhr\'s source folder.'
        ) from error
