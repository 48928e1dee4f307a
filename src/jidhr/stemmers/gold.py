"""A list of words with their right roots, against which methods are measured."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, Unpack

from jidhr.errors import InputError, LimitError
from jidhr.formats import ReadingOptions, Source, Table, cell_text, find_column, open_table
from jidhr.formats.columns import usual_columns
from jidhr.stemmers.letters import LETTERS
from jidhr.stemmers.root_list import radicals_of
from jidhr.text import listed

MAX_WORDS = 1_000_000

_NO_ROOT = re.compile(r"[\u2010-\u2015-]+")
_ALTERNATIVES = re.compile("[;؛,،/|]")
_FIELDS = re.compile(r"[\s,;،؛]+")
_ARABIC = re.compile(f"[{LETTERS}]+")


@dataclass(frozen=True, slots=True)
class GoldWord:
    """A word, the roots that are right for it (none, for a word with no root), and its count."""

    word: str
    roots: tuple[str, ...]
    count: float = 1


Gold = Mapping[str, str | None] | Iterable[GoldWord | tuple[str, str | None]]


def root_key(root: str) -> str:
    """Return what the usual ways of writing one root have in common. و and ي stay distinct."""
    key = radicals_of(root).replace("ى", "ي")
    key = "ء" + key[1:] if key.startswith("ا") else key
    return key + key[1] if len(key) == 2 else key


def read_gold(source: Source, **options: Unpack[ReadingOptions]) -> list[GoldWord]:
    """Read a table of words, their roots and, optionally, their counts.

    A cell may hold several right roots, joined by `;`, or `-` for a word that has none.
    """
    with open_table(source, **options | {"text": ["word", "root"]}) as table:
        rows = (row for row in _cells(table) if row[0] or row[1])
        gold = _within_limit((_gold_word(table.name, *row) for row in rows), table.name)
    table.receipt({}).rows = len(gold)
    return gold


def gold_words(gold: Gold) -> list[GoldWord]:
    """Return a mapping or pairs of word and root, where None means no root, as `GoldWord`s."""
    rows = listed(gold.items() if isinstance(gold, Mapping) else gold, "words with their roots")
    return _within_limit(map(_from_pair, rows), "The list")


def _from_pair(row: Any) -> GoldWord:
    match row:
        case GoldWord():
            return row
        case (str(word), str() | None as roots):
            return _gold_word("The list", word, "-" if roots is None else roots)
    raise InputError(f"Expected a word and its root, but got {row!r:.60}.")


def _within_limit(words: Iterable[GoldWord], where: str) -> list[GoldWord]:
    gold = list(islice(words, MAX_WORDS + 1))
    if len(gold) > MAX_WORDS:
        raise LimitError(f"{where} has over {MAX_WORDS:,} words, the limit.")
    if not gold:
        raise InputError(f"{where} holds no words with their roots.")
    return gold


def _cells(table: Table) -> Iterator[list[str]]:
    """Yield each row's word, roots and count. Two columns need no header."""
    if table.is_plain:
        lines = (cell_text(row["text"]) for row in table.rows())
        pairs = ([*_FIELDS.split(line, maxsplit=1), ""][:2] for line in lines if line)
        first = next(pairs, ["", ""])
        return pairs if _is_header(first) else chain([first], pairs)
    columns, first_rows = table.columns, []
    if len(columns) == 2 and not _is_header(columns) and _ARABIC.match(radicals_of(columns[0])):
        first_rows = [columns]
    elif table.header != 0 or len(columns) != 2:
        columns = [find_column(columns, kind, where=table.name) for kind in ("word", "root")]
        columns += usual_columns(table.columns, "count")[:1]
    return chain(first_rows, ([cell_text(row.get(x)) for x in columns] for row in table.rows()))


def _is_header(cells: list[str]) -> bool:
    return bool(usual_columns(cells, "root"))


def _gold_word(where: str, word: str, cell: str, count: str = "") -> GoldWord:
    if not word:
        raise InputError(f"{where} has the root {cell!r:.40} without a word.")
    roots = [] if _NO_ROOT.fullmatch(cell) else _ALTERNATIVES.split(cell)
    written = tuple(root.strip() for root in roots if root.strip())
    if (roots and not written) or not all(_ARABIC.fullmatch(root_key(root)) for root in written):
        raise InputError(
            f"{where} gives {word!r:.40} the root {cell!r:.40}: write a root in Arabic letters, "
            "or - if the word has none."
        )
    try:
        number = float(count or 1)
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise InputError(f"{where} gives {word!r:.40} the count {count!r:.40}, not one above 0.")
    return GoldWord(word, written, int(number) if number.is_integer() else number)
