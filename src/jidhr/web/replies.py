"""Replies in JSON, and what a visitor is told about a failure."""

import json
import logging
from collections.abc import Mapping
from typing import Any, NamedTuple

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from jidhr.errors import JidhrError, LimitError, SourceError, StorageError

FAILURES = (JidhrError, HTTPException, RequestValidationError)

_log = logging.getLogger(__name__)


class JsonReply(JSONResponse):
    """Valid JSON, whatever a document's fields hold: dates, NaN or unpaired surrogates."""

    def render(self, content: Any) -> bytes:
        try:
            text = json.dumps(content, ensure_ascii=False, allow_nan=False, default=str)
        except ValueError:
            finite = json.loads(json.dumps(content, default=str), parse_constant=lambda _: None)
            text = json.dumps(finite, ensure_ascii=False)
        return text.encode(errors="replace")


class Failure(NamedTuple):
    """An HTTP status, and one sentence that names the cause."""

    status: int
    message: str
    headers: Mapping[str, str] | None = None


def failure_of(error: Exception) -> Failure:
    """Return what to tell a visitor about one of FAILURES."""
    if isinstance(error, HTTPException):
        return Failure(error.status_code, f"{error.detail.rstrip('.')}.", error.headers)
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        if fault["type"] == "json_invalid" or fault["loc"] == ("body",):
            return Failure(400, "The body must be a JSON object, sent as application/json.")
        place = ".".join(map(str, fault["loc"][1:]))
        return Failure(413 if fault["type"] == "too_long" else 400, f"{place:.60}: {fault['msg']}.")
    if isinstance(error, StorageError):
        _log.error("%s", error)  # It names the operator's folders.
        return Failure(500, "The server could not read the data. Its log says why.")
    if isinstance(error, SourceError):
        return Failure(502, str(error))
    return Failure(413 if isinstance(error, LimitError) else 400, str(error))
