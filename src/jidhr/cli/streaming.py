"""Where `stem` and `classify` send their rows."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jidhr.cli.console import write_lines
from jidhr.cli.progress import progress
from jidhr.errors import InputError


class _Terminal(io.RawIOBase):
    """Shows whole lines, without letting a document's control characters through."""

    def write(self, data: Any) -> int:
        write_lines(data.decode().split("\n")[:-1])
        return len(data)


@contextmanager
def destination(
    output: Path | None,
    as_json: bool,
    scheduler: str | None,
    description: str,
    also_read: list[Path | None],
) -> Iterator[dict[str, Any]]:
    """Give the arguments `output`, `format`, `scheduler` and `on_rows` of a batch function."""
    from jidhr.batch.cores import collect_garbage_rarely
    from jidhr.formats.atomic import refuse_inputs

    collect_garbage_rarely()
    if output:
        refuse_inputs(output, filter(None, also_read))
    if scheduler and not output:
        raise InputError("--scheduler needs -o, in a folder that the workers can write to.")
    if output and as_json and not {".json", ".jsonl"} & set(output.suffixes):
        raise InputError(f"--json cannot be written to {output}: name a .jsonl file.")
    to_file = output is not None and str(output) != "-"
    to_terminal = not to_file and sys.stdout.isatty()
    with progress(description, shown=not to_terminal) as advance:
        yield {
            "output": output if to_file else _Terminal() if to_terminal else sys.stdout.buffer,
            "format": None if to_file else "jsonl" if as_json else "txt",
            "scheduler": scheduler,
            "on_rows": advance,
        }
    sys.stdout.flush()
