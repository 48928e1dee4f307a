"""Replies in JSON, downloads, and what a visitor is told about a failure."""

import io
import json
import logging
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple
from urllib.parse import quote

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from jidhr.errors import InputError, JidhrError, LimitError, SourceError, StorageError
from jidhr.formats import write_table

FAILURES = (JidhrError, HTTPException, RequestValidationError)

TableFormat = Literal["xlsx", "csv"]

_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=str).encode
_log = logging.getLogger(__name__)


class MissingError(InputError):
    """An address names a document, or something of the workspace, that is not there."""


class TooLarge(HTTPException):
    """A request's body is over its limit. FastAPI lets only its own errors out of a parser."""

    def __init__(self, limit: int) -> None:
        self.megabytes = limit >> 20
        super().__init__(413, f"The request is over {self.megabytes} MB, the limit.")


class JsonReply(JSONResponse):
    """Valid JSON, whatever a document's fields hold: dates, NaN or unpaired surrogates."""

    def render(self, content: Any) -> bytes:
        try:
            text = _encode(content)
        except ValueError:
            finite = json.loads(json.dumps(content, default=str), parse_constant=lambda _: None)
            text = _encode(finite)
        return text.encode(errors="replace")


def download(name: str, content: bytes) -> Response:
    """Return a file for the browser to save, never to show."""
    saved_as = quote(name, safe="", errors="replace")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{saved_as}"}
    kind = _TYPES.get(name.rpartition(".")[2], "application/octet-stream")
    return Response(content, 200, headers, kind)


def table_download(name: str, columns: Iterable[str], rows: Iterable[dict[str, Any]]) -> Response:
    """Return rows as a file, in the format that `name` asks for."""
    stream = io.BytesIO()
    stream.name = name
    write_table(stream, columns, rows)
    return download(name, stream.getvalue())


class Failure(NamedTuple):
    """An HTTP status and a sentence that names the cause, with what a page translates it by."""

    status: int
    message: str
    code: str | None = None
    arguments: Mapping[str, Any] = {}
    headers: Mapping[str, str] | None = None


def failure_of(error: Exception) -> Failure:
    """Return what to tell a visitor about one of FAILURES."""
    if isinstance(error, TooLarge):
        return Failure(413, error.detail, "large_request", {"megabytes": error.megabytes})
    if isinstance(error, HTTPException):
        status, message = error.status_code, f"{error.detail.rstrip('.')}."
        return Failure(status, message, f"status_{status}", headers=error.headers)
    if isinstance(error, RequestValidationError):
        return _mistake(error.errors()[0])
    if isinstance(error, StorageError):
        _log.error("%s", error)  # It names the operator's folders.
        return Failure(500, "The server could not read the data. Its log says why.", "status_500")
    assert isinstance(error, JidhrError)
    statuses = {SourceError: 502, LimitError: 413, MissingError: 404}
    status = next((status for kind, status in statuses.items() if isinstance(error, kind)), 400)
    return Failure(status, str(error), error.code, error.arguments)


def _mistake(fault: Mapping[str, Any]) -> Failure:
    if isinstance(cause := fault.get("ctx", {}).get("error"), InputError):
        return failure_of(cause)
    if fault["type"] == "json_invalid" or fault["loc"] == ("body",):
        return Failure(400, "The body must be a JSON object, sent as application/json.")
    place = ".".join(map(str, fault["loc"][1:]))[:60]
    status = 413 if fault["type"] == "too_long" else 400
    return Failure(status, f"{place}: {fault['msg']}.", "bad_setting", {"name": place})
