"""Does work on a visitor's files in a process of its own.

A small file can unpack to gigabytes or abort a parser, and long work may be cancelled. Only a
process can be stopped then.
"""

import os
import pickle
import re
import secrets
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar

from jidhr.errors import InputError, JidhrError, LimitError, StorageError

Answer = TypeVar("Answer")

_COMMAND = [sys.executable, "-P", "-c", f"from {__name__} import _work; _work()"]
_OUT_OF_MEMORY = re.compile(rb"MemoryError|memory allocation|bad_alloc")  # Python, Rust and C++


class Progress(NamedTuple):
    """The stage that the work is at, the share of it that is done if known, and its rows."""

    stage: str
    share: float | None = None
    rows: int = 0


Report = Callable[[Progress], None]


class Job:
    """One piece of work, which other threads may watch and cancel."""

    def __init__(self) -> None:
        self.id = secrets.token_hex(8)
        self.progress = Progress("waiting")
        self.is_cancelled = False
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, work: Callable[[Report], Answer], seconds: float | None = None) -> Answer:
        """Return what `work` returns, or raise its JidhrError. It must pickle."""
        timer = threading.Timer(seconds or 0, self._kill)
        with (
            tempfile.TemporaryFile() as trace,
            # A killed process cannot remove the copies that it made.
            tempfile.TemporaryDirectory(prefix="jidhr-", ignore_cleanup_errors=True) as folder,
            subprocess.Popen(
                _COMMAND,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=trace,
                env=os.environ | {"TMPDIR": folder},
                start_new_session=True,
            ) as self._process,
        ):
            if seconds:
                timer.start()
            try:
                ending = () if self.is_cancelled else self._follow(self._process, work)
            finally:
                is_late = timer.finished.is_set()
                timer.cancel()
                self._kill()
            trace.seek(0)
            if not ending or self.is_cancelled:
                raise self._cause(trace.read(), seconds if is_late else None)
        if isinstance(ending[0], JidhrError):
            raise ending[0]
        answer: Answer = ending[0]
        return answer

    def cancel(self) -> None:
        """Stop the work, or keep it from starting."""
        self.is_cancelled = True
        self._kill()

    def _kill(self) -> None:
        if self._process and self._process.returncode is None:
            _kill_with_children(self._process.pid)

    def _follow(self, process: "subprocess.Popen[bytes]", work: object) -> tuple[Any, ...]:
        """Return the process's last message, or nothing if it died."""
        assert process.stdin and process.stdout
        self.progress = Progress("starting")
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            _send(process.stdin, work)
            while isinstance(message := pickle.load(process.stdout), Progress):
                self.progress = message
            return (message,)
        with suppress(OSError):
            process.stdin.close()
        return ()

    def _cause(self, trace: bytes, seconds: float | None) -> JidhrError:
        if self.is_cancelled:
            return InputError("The work was cancelled.", code="cancelled")
        if seconds:
            message = f"The file takes over {seconds} seconds, the limit."
            return LimitError(message, code="slow_file", seconds=seconds)
        if _OUT_OF_MEMORY.search(trace):
            return LimitError("The file needs more memory than the limit.", code="heavy_file")
        return StorageError(f"Work on a file failed: {trace[-4000:].decode(errors='replace')}")


def cap_memory(size: int) -> None:
    """Let this process take `size` more bytes, on Linux. Call it once the libraries are loaded."""
    if sys.platform == "linux":
        import resource

        # What the libraries have set aside by now grows with the number of cores.
        taken = int(Path("/proc/self/statm").read_bytes().split()[5]) * resource.getpagesize()
        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if hard == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (taken + size, hard))


def _kill_with_children(pid: int) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _end_with_the_server() -> None:
    os.read(0, 1)  # Nothing more is sent, so this returns when the pipe closes.
    _kill_with_children(os.getpid())


def _work() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not get among the messages.
    work = pickle.load(sys.stdin.buffer)  # from `Job.run`, never from a visitor
    if sys.platform != "win32":  # There a pending read of a pipe hangs the loading of libraries.
        threading.Thread(target=_end_with_the_server, daemon=True).start()
    try:
        answer = work(lambda progress: _send(replies, progress))
    except JidhrError as error:
        answer = error
    _send(replies, answer)
