"""Search results as XML: Sahmoudi and Lachkar's <snippet> elements, and Carrot2's format."""

import codecs
import os
import re
from collections.abc import Iterable
from typing import Any
from xml.etree.ElementTree import Element, ParseError, SubElement, TreeBuilder, indent, tostring

from jidhr.errors import InputError, LimitError
from jidhr.formats.atomic import atomic_write
from jidhr.formats.delimited_output import flat_text
from jidhr.formats.table import Row
from jidhr.records import Cluster, Result

MAX_XML_DEPTH = 100
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _ShallowTree(TreeBuilder):
    """Builds a tree of limited depth, whose tags are in lower case and have no namespace."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name, self._depth = name, 0

    def start(self, tag: Any, attributes: Any, /) -> Element:
        self._depth += 1
        if self._depth > MAX_XML_DEPTH:
            raise LimitError(f"{self._name} nests over {MAX_XML_DEPTH} elements, the limit.")
        return super().start(tag.rpartition("}")[2].lower(), attributes)

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag.rpartition("}")[2].lower())


def declared_code_page(head: bytes, name: str) -> str:
    """Return the code page that XML declares, or else Windows-1256.

    Valid UTF-8 is still read as that, since editors convert a file and leave its declaration.
    """
    declared = re.match(rb"""\s*<\?xml[^>]*\sencoding\s*=\s*["'](?!utf)([\w.-]+)""", head, re.I)
    try:
        return codecs.lookup(declared[1].decode()).name if declared else "cp1256"
    except LookupError as error:
        raise InputError(f"{name} declares an {error}.") from error


def _parse(text: str, name: str) -> Element:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import XMLParser

    parser = XMLParser(target=_ShallowTree(name))
    try:
        parser.feed(text.lstrip())
        root: Element = parser.close()
    except ParseError as error:
        raise InputError(f"{name} is not valid XML: {error}.") from error
    except DefusedXmlException as error:
        raise InputError(f"{name} defines XML entities, which are not safe to read.") from error
    return root


def _text(element: Element) -> str:
    return "".join(element.itertext()).strip()


def _row(element: Element) -> Row:
    row = dict(element.attrib)
    for child in element:
        if child.tag == "field":  # Carrot2 puts the value in an attribute of an inner element.
            values = (value.get("value", "") for value in child.iter("value"))
            row.setdefault(child.get("key", "field"), _text(child) or " ".join(values))
        else:
            row[child.tag] = _text(child)
    return row


def read_xml_rows(text: str, name: str) -> tuple[str, list[Row]]:
    """Return a file's query, and a row for each of its results."""
    root = _parse(text, name)
    # Carrot2's groups hold <document> elements too, which only refer to the root's own.
    elements = root.findall("document") or [each for each in root.iter("snippet") if len(each)]
    if not elements and root.tag not in ("searchresult", "snippets"):
        raise InputError(f"{name} has neither <snippet> nor <document> elements.")
    query = root.find("query")
    return root.get("query", "") if query is None else _text(query), list(map(_row, elements))


def _add(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(parent, tag, attributes).text = text


def _add_groups(parent: Element, clusters: Iterable[Cluster], ids: list[str]) -> None:
    for cluster in clusters:
        group = SubElement(parent, "group", score=f"{cluster.score:g}")
        _add(group, "label", cluster.label)
        for member in cluster.members:
            SubElement(group, "member", refid=ids[member])
        _add_groups(group, cluster.children, ids)


def write_results_xml(
    path: str | os.PathLike[str],
    results: Iterable[Result],
    *,
    query: str = "",
    clusters: Iterable[Cluster] = (),
) -> None:
    """Save results as <snippet> elements, and then any clusters as <group> elements."""
    root, ids = Element("snippets", version="1"), []
    _add(root, "query", query)
    for number, result in enumerate(results, 1):
        ids.append(result.id or str(number))
        snippet = SubElement(root, "snippet")
        _add(snippet, "id", ids[-1])
        _add(snippet, "url", result.url)
        _add(snippet, "body", result.snippet)
        _add(snippet, "title", result.title)
        for key, value in result.fields.items():
            _add(snippet, "field", flat_text(value), key=key)
    _add_groups(root, clusters, ids)
    indent(root)
    text = _NOT_IN_XML.sub(" ", tostring(root, encoding="unicode"))
    with atomic_write(path) as stream:
        stream.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode())
