"""Reads the documents of an index of format 1, which kept them in tantivy's own files."""

import os
import re
import shutil
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from pathlib import Path
from tempfile import mkdtemp

from jidhr.records import Document
from jidhr.sources.index.rows import Row, as_row, from_json

SEGMENT_LIST = "meta.json"  # tantivy replaces this file, in one step, at each commit.
FILES = re.compile(
    r"[0-9a-f]{32}\.(fast|fieldnorm|idx|pos|store|store\.temp|term|\d+\.del)"
    r"|meta\.json|\.managed\.json|\.tantivy-(meta|writer)\.lock"
)
_LEAST_WRITER_MEMORY = 15_000_000


def read_in_place(folder: Path, use: Callable[[Iterator[Row]], None]) -> None:
    """Give the rows to `use`, and keep an earlier release from writing until it returns."""
    import tantivy

    writer = tantivy.Index.open(str(folder)).writer(_LEAST_WRITER_MEMORY, 1)
    try:
        use(_rows(folder))
    finally:
        writer.wait_merging_threads()  # This gives up the lock.


def read_aside(folder: Path, use: Callable[[Iterator[Row]], None]) -> None:
    """Give the rows to `use` from a temporary copy, since tantivy writes a lock even to read."""
    copy = Path(mkdtemp(prefix="jidhr-"))
    try:
        shutil.copyfile(folder / SEGMENT_LIST, copy / SEGMENT_LIST)
        # Segments never change, so links will do. Windows lets few users make them.
        link = shutil.copyfile if os.name == "nt" else os.symlink
        for path in folder.iterdir():
            if FILES.fullmatch(path.name) and not path.name.endswith((".json", ".lock")):
                link(path, copy / path.name)
        with closing(_rows(copy)) as rows:
            use(rows)
    finally:
        # Windows deletes no open file, and tantivy's threads take a moment to let go.
        for pause in (0, 0.05, 0.5, 2):
            if copy.exists():
                time.sleep(pause)
                shutil.rmtree(copy, ignore_errors=True)


def _rows(folder: Path) -> Generator[Row, None, None]:
    import tantivy

    engine = tantivy.Index.open(str(folder))
    engine.config_reader("manual")  # By default, a thread polls the folder and keeps it open.
    searcher = engine.searcher()
    found = searcher.search(tantivy.Query.all_query(), searcher.num_docs + 1, count=False)
    for _, address in found.hits:
        yield as_row(Document(**from_json(searcher.doc(address)["document"][0].decode())))
