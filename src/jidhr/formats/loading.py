"""Holds tables whole, for jobs that need every document before they can add a column."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Unpack

from jidhr.errors import InputError
from jidhr.formats.documents import rows_with_documents
from jidhr.formats.inputs import open_certain
from jidhr.formats.outputs import add_cells, extended_layout, format_of, open_output
from jidhr.formats.reading import Reading, ReadingOptions
from jidhr.formats.streams import Source, Sources, list_sources
from jidhr.formats.table import Row, Table, batches
from jidhr.records import Document


@dataclass
class Loaded:
    """The `documents` of some files, which can be written back with columns added."""

    documents: list[Document] = field(default_factory=list)
    _sources: list[Source] = field(default_factory=list, repr=False)
    _tables: list[Table] = field(default_factory=list, repr=False)
    # Each row, and the index of its document. A blank line of plain text has none.
    _rows: list[tuple[Row, int | None]] = field(default_factory=list, repr=False)

    def write(
        self, output: Source, columns: Mapping[str, Sequence[Any]], *, format: str | None = None
    ) -> None:
        """Write the rows with `columns` added, each of which has a value for each document.

        `output` is a path or an open binary file, whose name tells the format unless `format`
        does. One Excel workbook written as one stays as it was in every other way.
        """
        for name, values in columns.items():
            if len(values) != len(self.documents):
                raise InputError(
                    f"The column '{name}' has {len(values):,} values for "
                    f"{len(self.documents):,} documents."
                )
        types = dict.fromkeys(columns)
        added, layout = extended_layout(self._tables, types, format_of(output, format))

        def extended(block: list[tuple[Row, int | None]]) -> list[Row]:
            rows = [dict(row) for row, _ in block]
            cells = (
                [None if at is None else each[at] for _, at in block] for each in columns.values()
            )
            add_cells(rows, added, cells)
            return rows

        with open_output(output, inputs=self._sources) as stream:
            layout.write(stream, (layout.encode(extended(each)) for each in batches(self._rows)))


def load(source: Sources, **options: Unpack[ReadingOptions]) -> Loaded:
    """Read all the documents that `read` would, and keep their rows."""
    reading, loaded = Reading(**options), Loaded(_sources=list_sources(source))
    for each in loaded._sources:
        with open_certain(each, reading) as table:
            loaded._tables.append(replace(table, blocks=()))
            for row, document in rows_with_documents(table, reading):
                loaded._rows.append((row, None if document is None else len(loaded.documents)))
                if document is not None:
                    loaded.documents.append(document)
    return loaded
