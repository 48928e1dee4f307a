"""Labels a visitor's table in a process of its own.

A small file can unpack to gigabytes or abort a parser, and only a process can be stopped then.
"""

import io
import pickle
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from jidhr.batch import classify_files
from jidhr.classification import Model
from jidhr.errors import InputError, JidhrError, LimitError
from jidhr.web import limits

_REFUSED, _OVER_LIMIT = 3, 4  # exit codes


class Upload(NamedTuple):
    """A file, where its text is, and the format to give it back in."""

    name: str
    content: bytes
    column: str | None
    sheet: str | None
    format: str


def label_table(model: Model, upload: Upload) -> bytes:
    """Return the table with each row's label and probability added."""
    command = [sys.executable, "-P", "-m", __name__]
    seconds, job = limits.MAX_UPLOAD_SECONDS, pickle.dumps((model, upload))
    try:
        done = subprocess.run(command, input=job, capture_output=True, timeout=seconds, check=False)
    except subprocess.TimeoutExpired:
        raise LimitError(f"{upload.name} takes over {seconds} seconds, the limit.") from None
    if done.returncode == 0:
        return done.stdout
    if done.returncode in (_REFUSED, _OVER_LIMIT):
        raise (InputError if done.returncode == _REFUSED else LimitError)(done.stdout.decode())
    raise LimitError(
        f"{upload.name} is damaged, or needs over {limits.MAX_UPLOAD_MEMORY >> 30} GB of memory, "
        "the limit."
    )


def _labelled(model: Model, upload: Upload) -> bytes:
    def count(more: int) -> None:
        nonlocal rows
        rows += more
        if rows > limits.MAX_UPLOAD_ROWS:
            raise LimitError(f"{upload.name} has over {limits.MAX_UPLOAD_ROWS:,} rows, the limit.")
        if output.tell() > limits.MAX_DOWNLOAD_BYTES:
            megabytes = limits.MAX_DOWNLOAD_BYTES >> 20
            raise LimitError(f"{upload.name} unpacks to over {megabytes} MB, the limit.")

    rows, table, output = 0, io.BytesIO(upload.content), io.BytesIO()
    table.name = upload.name
    classify_files(
        model,
        table,
        output,
        format=upload.format,
        text=upload.column,
        sheet=upload.sheet,
        jobs=1,
        on_rows=count,
    )
    if not rows:
        raise InputError(f"{upload.name} has no rows.")
    return output.getvalue()


def _cap_memory() -> None:
    if sys.platform == "linux":
        import resource

        # What the libraries have set aside by now grows with the number of cores.
        taken = int(Path("/proc/self/statm").read_bytes().split()[5]) * resource.getpagesize()
        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if hard == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (taken + limits.MAX_UPLOAD_MEMORY, hard))


def _main() -> int:
    model, upload = pickle.load(sys.stdin.buffer)  # from `label_table`, never from a visitor
    model.classify(["جذر"])  # This loads the libraries.
    _cap_memory()
    try:
        sys.stdout.buffer.write(_labelled(model, upload))
    except JidhrError as error:
        sys.stdout.buffer.write(str(error).encode(errors="replace"))
        return _OVER_LIMIT if isinstance(error, LimitError) else _REFUSED
    return 0


if __name__ == "__main__":
    sys.exit(_main())
