"""Writes Weka's sparse ARFF format, in UTF-8."""

from collections.abc import Iterable, Sequence
from typing import IO

# Weka's own name for the class of a text, which no term can have.
_CLASS = "@@class@@"
_ESCAPES = str.maketrans(
    {"\\": r"\\", "'": r"\'", "%": r"\%", "\n": r"\n", "\r": r"\r", "\t": r"\t"}
)

# The columns that are not zero, in ascending order, their values, and the row's label.
SparseRow = tuple[Sequence[int], Sequence[float], str]


def _quoted(name: str) -> str:
    return f"'{name.translate(_ESCAPES)}'"


def write_arff(
    stream: IO[bytes], terms: Sequence[str], labels: Sequence[str], rows: Iterable[SparseRow]
) -> None:
    """Write a numeric attribute for each term, then the class."""
    header = [
        "@relation jidhr",
        *(f"@attribute {_quoted(term)} numeric" for term in terms),
        f"@attribute {_CLASS} {{{','.join(map(_quoted, labels))}}}",
        "@data\n",
    ]
    stream.write("\n".join(header).encode(errors="backslashreplace"))
    for columns, values, label in rows:
        # Nine digits give back any single-precision number exactly.
        cells = "".join(map("{} {:.9g},".format, columns, values))
        stream.write(
            f"{{{cells}{len(terms)} {_quoted(label)}}}\n".encode(errors="backslashreplace")
        )
