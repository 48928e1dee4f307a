"""Labels a visitor's table in a process of its own.

A small file can unpack to gigabytes or abort a parser, and only a process can be stopped then.
"""

import io
import pickle
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from jidhr.batch import classify_files
from jidhr.classification import Model
from jidhr.errors import InputError, JidhrError, LimitError, StorageError
from jidhr.web import limits

_REFUSED, _OVER_LIMIT = 3, 4  # exit codes
# The readers' messages name the command's options, for which the form has boxes or nothing.
_REMEDIES = {
    "choose with --text": "name it under “Text column”",
    "choose with --sheet": "name one under “Sheet”",
    "use --encoding utf-16-le": "save it as UTF-8",
    "use --encoding": "save it as UTF-8",
}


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
    trace = done.stderr.decode(errors="replace")
    if re.search(r"MemoryError|memory allocation|bad_alloc", trace):  # in Python, Rust or C++
        gigabytes = limits.MAX_UPLOAD_MEMORY >> 30
        raise LimitError(f"{upload.name} needs over {gigabytes} GB of memory, the limit.")
    raise StorageError(f"Labelling an upload ended with status {done.returncode}: {trace!r:.4000}")


def _labelled(model: Model, upload: Upload) -> bytes:
    rows, table, output = 0, io.BytesIO(upload.content), io.BytesIO()

    def count(more: int) -> None:
        nonlocal rows
        rows += more
        if rows > limits.MAX_UPLOAD_ROWS:
            raise LimitError(f"{upload.name} has over {limits.MAX_UPLOAD_ROWS:,} rows, the limit.")
        if output.tell() > limits.MAX_DOWNLOAD_BYTES:
            megabytes = limits.MAX_DOWNLOAD_BYTES >> 20
            raise LimitError(f"{upload.name} unpacks to over {megabytes} MB, the limit.")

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
        message = str(error)
        for option, remedy in _REMEDIES.items():
            message = message.replace(option, remedy)
        sys.stdout.buffer.write(message.encode(errors="replace"))
        return _OVER_LIMIT if isinstance(error, LimitError) else _REFUSED
    return 0


if __name__ == "__main__":
    sys.exit(_main())
