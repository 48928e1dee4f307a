"""Reading and writing users' files, one module a format."""

from jidhr.formats.atomic import atomic_write
from jidhr.formats.columns import cell_text, find_column
from jidhr.formats.documents import Origin, read, read_with_origins
from jidhr.formats.inputs import open_table
from jidhr.formats.loading import Loaded, load
from jidhr.formats.outputs import write_table
from jidhr.formats.previews import Preview, preview
from jidhr.formats.reading import ReadingOptions
from jidhr.formats.results import ResultList, read_results
from jidhr.formats.results_xml import write_results_xml
from jidhr.formats.streams import Source
from jidhr.formats.table import Table
from jidhr.formats.words import read_lines, read_word_roots, read_words
from jidhr.receipts import Receipt, count_unused, receipts

__all__ = [
    "Loaded",
    "Origin",
    "Preview",
    "ReadingOptions",
    "Receipt",
    "ResultList",
    "Source",
    "Table",
    "atomic_write",
    "cell_text",
    "count_unused",
    "find_column",
    "load",
    "open_table",
    "preview",
    "read",
    "read_lines",
    "read_results",
    "read_with_origins",
    "read_word_roots",
    "read_words",
    "receipts",
    "write_results_xml",
    "write_table",
]
