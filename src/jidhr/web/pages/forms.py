"""What the pages' forms send: pasted text, files, and how to read them."""

from pathlib import PureWindowsPath
from typing import Annotated, Any

from fastapi import Depends, Form, Request
from starlette.datastructures import ImmutableMultiDict

from jidhr.errors import InputError
from jidhr.web.uploads import Reading

_LONGEST_NAME = 100


async def _pasted(request: Request, text: Annotated[str, Form()] = "") -> str:
    return (text or request.query_params.get("text", "")).replace("\r\n", "\n")


Pasted = Annotated[str, Depends(_pasted)]


def file_name(given: str | None) -> str:
    """Return an upload's name without its folders."""
    return PureWindowsPath(given or "").name[-_LONGEST_NAME:] or "table"


def stem_of(name: str) -> str:
    """Return a file's name without its ending."""
    return name.removesuffix(".gz").rpartition(".")[0] or name


def reading_of(form: ImmutableMultiDict[str, Any]) -> Reading:
    """Return the choices of a preview's form, less those that another change has made stale.

    Each of the first three settings decides what the later ones can be, so the form also sends
    what it showed for them.
    """
    reading: Reading = {"allow_garbled": True} if form.get("allow_garbled") else {}
    for name in ("encoding", "sheet", "header"):
        if value := str(form.get(name, "")):
            reading[name] = _row_number(value) if name == "header" else value
        if form.get(f"shown_{name}", value) != value:
            return reading
    if columns := [str(column) for column in form.getlist("column") if column]:
        reading["text"] = columns
    return reading | {name: str(form[name]) or False for name in ("title", "label") if name in form}


def _row_number(value: str) -> int:
    if not (value.isdecimal() and len(value) < 6):
        raise InputError("The header's row is a number.", code="bad_setting", name="header")
    return int(value)
