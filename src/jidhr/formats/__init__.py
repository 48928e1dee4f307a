"""Reading and writing users' files, one module a format."""

from jidhr.formats.atomic import atomic_write
from jidhr.formats.columns import cell_text, find_column
from jidhr.formats.documents import read
from jidhr.formats.inputs import open_table
from jidhr.formats.outputs import write_table
from jidhr.formats.results import ResultList, read_results
from jidhr.formats.results_xml import write_results_xml
from jidhr.formats.streams import Source
from jidhr.formats.table import Table
from jidhr.formats.words import read_lines, read_word_roots, read_words

__all__ = [
    "ResultList",
    "Source",
    "Table",
    "atomic_write",
    "cell_text",
    "find_column",
    "open_table",
    "read",
    "read_lines",
    "read_results",
    "read_word_roots",
    "read_words",
    "write_results_xml",
    "write_table",
]
