"""jidhr index"""

from pathlib import Path
from typing import Annotated

import typer

from jidhr.cli.console import AsJson, say, write_json_lines
from jidhr.cli.options import OptionalData, Reading
from jidhr.cli.progress import progress
from jidhr.errors import InputError


def run(
    folder: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="A new folder, or an index.")
    ],
    data: OptionalData = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace documents from other files with the same id.")
    ] = False,
    keep_both: Annotated[
        bool, typer.Option("--keep-both", help="Keep those, and give the new rows other ids.")
    ] = False,
    delete: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Delete the document with this id. Can be repeated."),
    ] = None,
    as_json: AsJson = False,
    *,
    reading: Reading,
) -> None:
    """Add files to an index for `search` and `serve`, or update it from their new versions."""
    from jidhr.sources.index import Index, is_index, undone_on_failure

    if replace and keep_both:
        raise InputError("Give either --replace or --keep-both, not both.")
    if delete:
        if data or not is_index(folder):
            raise InputError("--delete takes no DATA, and -o must name an existing index.")
        index = Index(folder)
        change = index.delete(delete)
    else:
        with undone_on_failure(folder), progress("Indexing") as advance:
            index = Index(folder)
            change = index.add_files(
                data or ["-"],
                on_conflict="replace" if replace else "keep" if keep_both else None,
                on_rows=advance,
                **reading,
            )
    counts = change._asdict()
    if as_json:
        write_json_lines([counts | {"documents": len(index)}])
    else:
        done = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        say(f"{done or 'Nothing changed'}; documents in {folder}: {len(index):,}.")
