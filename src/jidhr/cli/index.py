"""jidhr index"""

from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from jidhr.cli.console import AsJson, say, write_json_lines
from jidhr.cli.options import OptionalData, Reading
from jidhr.cli.progress import track
from jidhr.errors import InputError


def run(
    folder: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="A new folder, or an index.")
    ],
    data: OptionalData = None,
    delete: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Delete the document with this id. Can be repeated."),
    ] = None,
    as_json: AsJson = False,
    *,
    reading: Reading,
) -> None:
    """Add documents to an index for `search` and `serve`. Each replaces the one with its id."""
    from jidhr.formats import read
    from jidhr.sources import Index
    from jidhr.sources.index.folder import is_index

    if delete:
        if data or not is_index(folder):
            raise InputError("--delete takes no DATA, and -o must name an existing index.")
        index = Index(folder)
        change = index.delete(delete)
    else:
        documents = read(data or ["-"], label=False, **reading)
        first = list(islice(documents, 1))  # A file that cannot be read leaves no folder behind.
        if not first:
            raise InputError("There are no documents to index.")
        index = Index(folder)
        change = index.add(track(chain(first, documents), "Indexing"))
    counts = change._asdict()
    if as_json:
        write_json_lines([counts | {"documents": len(index)}])
    else:
        done = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        say(f"{done or 'Nothing changed'}; documents in {folder}: {len(index):,}.")
