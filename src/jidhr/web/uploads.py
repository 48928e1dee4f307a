"""Previews and labels a visitor's table, which is never stored. Both run as jobs."""

import io
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from jidhr import formats
from jidhr.errors import InputError, LimitError
from jidhr.web import limits
from jidhr.web.jobs import Progress, Report, cap_memory

if TYPE_CHECKING:
    from jidhr.classification import Model

Reading = dict[str, Any]  # the keyword arguments of `jidhr.read`

_PREVIEW_ROWS, _LONGEST_CELL = 6, 200


class Upload(NamedTuple):
    """A file in memory."""

    name: str
    content: bytes

    def open(self) -> io.BytesIO:
        """Return it as the readers take it."""
        stream = io.BytesIO(self.content)
        stream.name = self.name
        return stream


def preview(upload: Upload, reading: Reading, report: Report) -> formats.Preview:
    """Return the first rows of a table, and how it would be read."""
    cap_memory(limits.MAX_UPLOAD_MEMORY)
    return first_rows(upload.open(), reading)


def first_rows(source: formats.Source, reading: Reading) -> formats.Preview:
    """Return a preview with only as much of each cell as a page shows."""
    found = formats.preview(source, rows=_PREVIEW_ROWS, **reading)
    cut = [{key: formats.cell_text(row[key])[:_LONGEST_CELL] for key in row} for row in found.rows]
    return replace(found, rows=cut)


def label(model: "Model", upload: Upload, reading: Reading, format: str, report: Report) -> bytes:
    """Return the table with each row's label and probability added."""
    from jidhr.batch import classify_files

    rows, output = 0, io.BytesIO()

    def count(more: int) -> None:
        nonlocal rows
        rows += more
        check_rows(upload.name, rows, limits.MAX_UPLOAD_ROWS)
        if output.tell() > limits.MAX_DOWNLOAD_BYTES:
            message = f"{upload.name} unpacks to over {limits.MAX_DOWNLOAD_BYTES >> 20} MB"
            raise LimitError(f"{message}, the limit.", code="heavy_file")
        report(Progress("labelling", rows=rows))

    model.classify(["جذر"])  # This loads the libraries.
    cap_memory(limits.MAX_UPLOAD_MEMORY)
    classify_files(model, upload.open(), output, format=format, jobs=1, on_rows=count, **reading)
    if not rows:
        raise no_rows(upload.name)
    return output.getvalue()


def check_rows(name: str, rows: int, limit: int) -> None:
    """Refuse a file as soon as more than `limit` of its rows have been read."""
    if rows > limit:
        message = f"{name} has over {limit:,} rows, the limit."
        raise LimitError(message, code="many_rows", name=name, limit=limit)


def no_rows(name: str) -> InputError:
    """Return the error for a file with nothing in it."""
    return InputError(f"{name} has no rows.", code="no_rows", name=name)
