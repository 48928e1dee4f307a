"""Opens a path, standard input or an open file, and cuts its text into blocks of UTF-8."""

import codecs
import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, Any, TypeAlias

from jidhr.errors import InputError, LimitError, StorageError

Source: TypeAlias = str | os.PathLike[str] | IO[bytes]
Sources: TypeAlias = Source | Iterable[Source]

BLOCK_BYTES = 2**20
MAX_ROW_BYTES = 64 * 2**20

_ASCII = bytes(range(128))
_SAMPLE_BYTES = 2**16


def list_sources(sources: Sources) -> list[Source]:
    """Return one source, or many, as a list."""
    if isinstance(sources, str | os.PathLike) or hasattr(sources, "read"):
        return [sources]  # type: ignore[list-item]
    return list(sources)


def path_of(source: Source) -> Path | None:
    """Return a source's path, or None for standard input and open files."""
    if isinstance(source, str | os.PathLike) and os.fspath(source) != "-":
        return Path(source).expanduser()
    return None


def name_of(source: Source) -> str:
    """Return what messages call a source."""
    if isinstance(source, str | os.PathLike):
        return os.fspath(source) if path_of(source) else "standard input"
    name = getattr(source, "name", None)
    return name if isinstance(name, str) else "the file"


def suffix_of(name: str) -> str:
    """Return the suffix that tells a file's format: '.csv' for 'NEWS.CSV.gz'."""
    return Path(name.lower().removesuffix(".gz")).suffix


class _Borrowed(io.RawIOBase):
    """Lets us buffer the caller's stream without ever closing it."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        if not isinstance(data, bytes):
            raise InputError('An open file must be binary: open it with mode "rb".')
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def open_bytes(source: Source) -> Iterator[io.BufferedReader]:
    """Open a source, and unpack it if it is gzipped."""
    name = name_of(source)
    with ExitStack() as stack:
        stream: Any
        if path := path_of(source):
            try:
                stream = stack.enter_context(path.open("rb"))
            except OSError as error:
                raise StorageError(f"Cannot read {name}: {error.strerror}.") from error
        elif isinstance(source, str | os.PathLike):
            stream = sys.stdin.buffer
        else:
            stream = io.BufferedReader(_Borrowed(source))
        if stream.peek(2).startswith(b"\x1f\x8b"):
            stream = stack.enter_context(gzip.GzipFile(fileobj=stream))
        try:
            yield stream
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(
                f"{name} is a damaged or incomplete gzip file.", code="damaged_file", name=name
            ) from error


def join_bytes(chunks: Iterable[bytes], name: str, limit: int) -> bytes:
    """Return all of a file that has to be read whole."""
    whole = io.BytesIO()
    for chunk in chunks:
        whole.write(chunk)
        if whole.tell() > limit:
            raise LimitError(
                f"{name} is over {limit >> 20} MB, the limit for its format.",
                code="large_file",
                name=name,
            )
    return whole.getvalue()


def raw_chunks(stream: io.BufferedReader) -> Iterator[bytes]:
    """Yield a stream's bytes, never stopping inside a UTF-8 character."""
    while chunk := stream.read(BLOCK_BYTES):
        if len(chunk) < BLOCK_BYTES:  # Reading on would make a terminal ask for a second end.
            yield chunk
            return
        for _ in range(3):
            if b"\x80" <= stream.peek(1)[:1] < b"\xc0":
                chunk += stream.read(1)
        yield chunk


def has_utf8_mark(stream: io.BufferedReader) -> bool:
    """Tell whether a stream starts with UTF-8's byte-order mark."""
    return stream.peek(3).startswith(codecs.BOM_UTF8)


def _encoding_of(chunk: bytes, code_page: str) -> str:
    """Tell the encoding from the first byte beyond ASCII on, which may come late."""
    from chardet import detect

    sample, choices = chunk.lstrip(_ASCII)[:_SAMPLE_BYTES], ["utf-8", "utf-16", code_page]
    return detect(sample, include_encodings=choices, no_match_encoding=code_page)["encoding"] or ""


def _recode(chunks: Iterator[bytes], encoding: str) -> Iterable[bytes]:
    try:
        "a".encode(encoding)  # Refuses the codecs that are not for text, too.
    except (LookupError, ValueError) as error:
        raise InputError(f"There is no encoding {encoding!r}: try utf-8 or cp1256.") from error
    if codecs.lookup(encoding).name == "utf-8":
        return chunks  # `Lines.decode` checks it, on whichever core parses it.
    return map(str.encode, codecs.iterdecode(chunks, encoding))


def utf8_chunks(
    stream: io.BufferedReader, name: str, encoding: str | None, code_page: str = "cp1256"
) -> Iterator[bytes]:
    """Yield a stream's text as UTF-8, without a byte-order mark.

    Unless `encoding` is given, the text is in UTF-8, UTF-16 or `code_page`.
    """
    chunks = raw_chunks(stream)
    for chunk in chunks:
        if encoding is None and chunk.isascii():
            yield chunk
            continue
        if not (encoding := encoding or _encoding_of(chunk, code_page)):
            raise InputError(
                f"{name} is not text, or needs --encoding.", code="not_text", name=name
            )
        try:
            recoded = iter(_recode(chain([chunk], chunks), encoding))
            yield next(recoded, b"").removeprefix(codecs.BOM_UTF8)
            yield from recoded
        except UnicodeError as error:
            message = f"{name} has bytes that are not {encoding}."
            raise InputError(message, code="bad_bytes", name=name, encoding=encoding) from error


def not_utf8(place: str, name: str) -> InputError:
    """Return the error for bytes that do not decode, at a place in the file `name`."""
    message = f"{place} has bytes that are not UTF-8."
    return InputError(message, code="bad_bytes", name=name, encoding="UTF-8")


@dataclass(frozen=True, slots=True)
class Lines:
    """Whole lines of a file, the first of which is line `start`."""

    name: str
    start: int
    data: bytes

    def decode(self) -> list[str]:
        """Return the lines with their ends. Only CR and LF end a line."""
        lines = self.data.splitlines(keepends=True)
        try:
            return list(map(bytes.decode, lines))
        except UnicodeDecodeError as error:
            raise not_utf8(self.place(lines.index(error.object)), self.name) from error

    def place(self, offset: int) -> str:
        """Name a line in a message."""
        return f"Line {self.start + offset} of {self.name}"


def without_fence(text: bytes) -> bytes:
    """Blank the ``` lines around a table or JSON that was copied from a chat or from Markdown."""
    fenced = re.fullmatch(rb"(\s*)```\w*[ \t]*([\r\n].*[\r\n])```\s*", text, re.DOTALL)
    return fenced[1] + fenced[2] if fenced else text


def last_line_end(data: bytes, stop: int | None = None) -> int:
    """Return where the last whole line before `stop` ends, or 0."""
    stop = len(data) if stop is None else stop
    end = data.rfind(b"\n", 0, stop) + 1
    # A CR at the very end may be half of a CRLF.
    return max(end, data.rfind(b"\r", end, min(stop, len(data) - 1)) + 1)


def cut_blocks(
    chunks: Iterable[bytes],
    name: str,
    last_row_end: Callable[[bytes], int] = last_line_end,
    start: int = 1,
) -> Iterator[Lines]:
    """Regroup text into blocks of whole rows, each of which can be parsed on its own."""
    held = b""
    for chunk in chunks:
        if end := last_row_end(held):
            block, held = held[:end], held[end:]
            yield Lines(name, start, block)
            start += block.count(b"\n") or block.count(b"\r")
        elif len(held) > MAX_ROW_BYTES:
            raise LimitError(
                f"Line {start} of {name} starts a row of over {MAX_ROW_BYTES >> 20} MB, the limit.",
                code="large_file",
                name=name,
            )
        held += chunk
    if held:
        yield Lines(name, start, held)
