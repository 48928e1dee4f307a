"""Plain text: a file of lines, or a folder of files with a folder for each class."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from jidhr.errors import InputError, StorageError
from jidhr.formats.columns import label_text
from jidhr.formats.garbled import check_texts
from jidhr.formats.reading import Reading
from jidhr.formats.streams import (
    MAX_ROW_BYTES,
    Lines,
    cut_blocks,
    join_bytes,
    open_bytes,
    suffix_of,
    utf8_chunks,
)
from jidhr.formats.table import Row, Table, batches
from jidhr.receipts import note

_TEXT_SUFFIXES = ("", ".txt", ".text", ".md")
_SYSTEM_NAMES = {"thumbs.db", "desktop.ini", "__macosx", "$recycle.bin", "icon\r"}
_BLOCK_FILES = 200


def _parse_lines(lines: Lines) -> list[Row]:
    return [{"text": line.rstrip("\r\n")} for line in lines.decode()]


def read_plain(chunks: Iterable[bytes], name: str) -> Table:
    """Read a row for each line, blank ones too."""
    blocks = (partial(_parse_lines, lines) for lines in cut_blocks(chunks, name))
    return Table(name, ["text"], blocks, unit="line")


def is_text_name(name: str) -> bool:
    """Tell whether a file in a folder is one of its documents."""
    suffix = suffix_of(name)
    return suffix in _TEXT_SUFFIXES or suffix[1:].isdigit()


def _walk(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Yield a folder's files in the order of their names, without hidden and system ones."""
    if (real := folder.resolve()) in above:  # A link has led back up.
        return
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208 (names sort faster than paths)
    except OSError as error:
        raise StorageError(f"Cannot read {folder}: {error.strerror}.") from error
    for name in names:
        if name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _SYSTEM_NAMES:
            continue
        if (path := folder / name).is_dir():
            yield from _walk(path, above | {real})
        else:
            yield path


def _text_files(folder: Path) -> Iterator[Path]:
    found, left_out, example = 0, 0, ""
    for path in _walk(folder):
        if is_text_name(path.name) and path.is_file():
            found += 1
            yield path
        else:
            left_out, example = left_out + 1, example or path.name
    if not found:
        remedy = f" To read a file such as {example}, name it." if example else ""
        raise InputError(f"{folder} holds no text files.{remedy}")
    if left_out:
        note(
            f"Files in {folder} that are not plain text were left out: {left_out:,}, "
            f"such as {example!r}."
        )


def _read_files(folder: Path, paths: list[Path], reading: Reading) -> list[Row]:
    rows = []
    for path in paths:
        name, relative = str(path), path.relative_to(folder)
        with open_bytes(path) as stream:
            data = join_bytes(utf8_chunks(stream, name, reading.encoding), name, MAX_ROW_BYTES)
        label = label_text(relative.parts[0]) if len(relative.parts) > 1 else None
        text = "\n".join(line.rstrip("\r\n") for line in Lines(name, 1, data).decode())
        if not reading.allow_garbled:
            check_texts([text], name)
        rows.append({"file": relative.as_posix(), "label": label, "text": text})
    return rows


def read_folder(folder: Path, reading: Reading) -> Table:
    """Read a row for each text file. Its label is the subfolder that it is in.

    The file's path is no id, because another folder may have the same paths in it.
    """
    groups = batches(_text_files(folder), _BLOCK_FILES)
    blocks = (partial(_read_files, folder, paths, reading) for paths in groups)
    return Table(str(folder), ["file", "label", "text"], blocks, unit="file")
