"""Documents as texts and labels: titles, rows to pass over, and several labels in one cell."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from jidhr.classification.targets import is_blank
from jidhr.errors import InputError
from jidhr.receipts import count_unused, note
from jidhr.records import Document

SEPARATORS = ",،;؛|"
_CLEAR_SHARE = 0.8
_INSIST = "--separator '{}' (in Python, separator=)"


def with_title(title: str, text: str) -> str:
    """Return a text with its title on a line before it."""
    return f"{title}\n{text}" if title and text else title or text


@dataclass
class RowCounts:
    """How many documents were used, and how many were passed over."""

    used: int = 0
    without_text: int = 0
    without_label: int = 0

    def __add__(self, other: "RowCounts") -> "RowCounts":
        return RowCounts(*(count + vars(other)[name] for name, count in vars(self).items()))


class Labelled:
    """Yields the texts of documents once, each after its title.

    It keeps their `cells` of labels, and which documents were `skipped`.
    """

    def __init__(self, documents: Iterable[Document]) -> None:
        self._documents = documents
        self.cells: list[Any] = []
        self.skipped: list[int] = []
        self.counts = RowCounts()
        self.has_titles = False

    def __iter__(self) -> Iterator[str]:
        shared: dict[str, str] = {}  # one object for each label, not one for each row
        for index, document in enumerate(self._documents):
            if not isinstance(document, Document):
                raise InputError(f"Expected a Document, but got {type(document).__name__}.")
            text, label = "" if is_blank(document.text) else document.text, document.label
            # A title may also be one of the columns that were joined to make the text.
            has_title = (
                not is_blank(document.title) and f"\n{document.title}\n" not in f"\n{text}\n"
            )
            if not text and not has_title:
                self.counts.without_text += 1
            elif is_blank(label):
                self.counts.without_label += 1
            else:
                self.counts.used += 1
                self.has_titles |= has_title
                self.cells.append(shared.setdefault(label, label) if type(label) is str else label)
                yield with_title(document.title, text) if has_title else text
                continue
            self.skipped.append(index)
        if self.counts.without_label:
            count_unused("without a label", self.counts.without_label)
        if self.skipped and not self.cells:
            raise InputError("No row has both a text and a label.", code="no_labelled_rows")


def read_cells(cells: list[Any], separator: str | None) -> list[Any]:
    """Return the label in each cell or, if the column holds several a cell, a list for each.

    `separator` stands between labels, and "" reads each cell whole. None has the column decide.
    """
    counts = Counter(cell for cell in cells if type(cell) is str)
    if separator == "" or (separator is None and not _holds_several(counts)):
        return cells
    pattern = f"[{SEPARATORS}]" if separator is None else re.escape(separator)
    lists = {cell: _parts(cell, pattern) for cell in counts}
    return [lists[cell] if type(cell) is str else cell for cell in cells]


def separator_for(labels: Iterable[Any]) -> str:
    """Return what to write between some of these labels: a comma, unless one of them has it."""
    used = set("".join(map(str, labels)))
    return next((mark for mark in ",;|" if mark not in used), "\n")


def _parts(cell: str, pattern: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, re.split(pattern, cell)))))


def _holds_several(counts: Counter[str]) -> bool:
    """Return whether a column's commas part labels, and say so, since they may be in names.

    They do in a cell if one of its parts is also a label alone, or two are also in other cells.
    """
    parts = {cell: _parts(cell, f"[{SEPARATORS}]") for cell in counts}
    compound = [cell for cell, _ in counts.most_common() if len(parts[cell]) > 1]
    if not compound:
        return False
    alone = {each[0] for each in parts.values() if len(each) == 1}
    uses = Counter(part for each in parts.values() for part in each)
    is_list = {
        cell: not alone.isdisjoint(parts[cell]) or sum(uses[part] > 1 for part in parts[cell]) > 1
        for cell in compound
    }
    names = [cell for cell in compound if not is_list[cell]]
    example = (names or compound)[0]
    insist = _INSIST.format(next(mark for mark in example if mark in SEPARATORS))
    if len(names) == len(compound):
        note(f"'{example:.60}' is read as one label. If it is several, give {insist}.")
        return False
    if sum(map(counts.get, names)) > (1 - _CLEAR_SHARE) * sum(map(counts.get, compound)):  # type: ignore[arg-type]
        raise InputError(
            f"Some cells hold several labels, but '{example:.60}' may be the name of one. Give "
            f"{insist} to split every cell, or --separator '' to split none.",
            code="unclear_labels",
            label=example,
        )
    note(
        f"Cells such as '{example:.60}' are read as several labels. "
        f"If they are names, give {_INSIST.format('')}."
    )
    return True
