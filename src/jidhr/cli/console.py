"""How commands speak: data to standard output, messages to standard error."""

import json
import sys
from collections.abc import Iterable
from typing import Annotated, Any

import typer

from jidhr.receipts import take_receipts

AsJson = Annotated[bool, typer.Option("--json", help="Write JSON Lines.")]

# A document's own control characters must not drive the reader's terminal.
_CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160)], " ")


def say_what_was_read() -> None:
    """Write the line about the files that have been read since the last message, if any."""
    for line in take_receipts():
        sys.stderr.write(line.replace("\n", " ").translate(_CONTROLS) + "\n")


def say(message: str) -> None:
    """Write a message to standard error, after the line that says what was read."""
    say_what_was_read()
    sys.stderr.write(message.translate(_CONTROLS) + "\n")


def write_lines(lines: Iterable[str]) -> None:
    """Write lines for people to read to standard output."""
    sys.stdout.writelines(line.translate(_CONTROLS) + "\n" for line in lines)
    sys.stdout.flush()


def write_json_lines(records: Iterable[Any]) -> None:
    """Write each record as a line of JSON to standard output."""
    sys.stdout.writelines(
        json.dumps(record, ensure_ascii=False, default=str) + "\n" for record in records
    )
    sys.stdout.flush()
