"""Widens a sheet's filter and its Excel table over added columns.

Sorting moves only the columns in their range, and would part each row from its new cells. Excelize
can only replace a filter or a table, which would lose their settings.
"""

import re
import zipfile
from collections.abc import Iterator
from xml.sax.saxutils import quoteattr

from jidhr.formats.columns import column_letters
from jidhr.formats.excel_parts import links_of, sheet_part


def _widen(xml: bytes, tags: bytes, header: int, free: int, added: int) -> bytes:
    """Widen each range that starts in the header's row and ends just before column `free`."""
    last, new = (column_letters(at - 1).encode() for at in (free, free + added))
    pattern = rb'(<(?:%b) (?:[^<>]* )?ref="[A-Z]+%d:)%b(?=\d)' % (tags, header, last)
    return re.sub(pattern, rb"\g<1>" + new, xml)


def _with_columns(table: bytes, names: list[str]) -> bytes:
    ids = [int(number) for number in re.findall(rb'<tableColumn (?:[^<>]* )?id="(\d+)"', table)]
    columns = "".join(
        f'<tableColumn id="{number}" name={quoteattr(name)}/>'
        for number, name in enumerate(names, max(ids, default=0) + 1)
    )
    table = re.sub(rb'(<tableColumns count=")\d+', rb"\g<1>%d" % (len(ids) + len(names)), table)
    return table.replace(b"</tableColumns>", f"{columns}</tableColumns>".encode())


def widened_parts(
    archive: zipfile.ZipFile, sheet: str, header: int, free: int, names: list[str]
) -> Iterator[tuple[str, bytes]]:
    """Yield the parts of a workbook that change when `names` are added from column `free` on."""
    part = sheet_part(archive, sheet)
    xml = archive.read(part)
    if (wider := _widen(xml, b"autoFilter", header, free, len(names))) != xml:
        yield part, wider
    for _, kind, target in links_of(archive, part):
        # A query's table gets its columns from the query.
        if kind == "table" and b'"queryTable"' not in (xml := archive.read(target)):
            wider = _widen(xml, b"table|autoFilter", header, free, len(names))
            if wider != xml:
                yield target, _with_columns(wider, names)
