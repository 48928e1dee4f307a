"""Finds a table's columns, by their usual English and Arabic names."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any

from jidhr.errors import InputError

# For each kind of column, groups of names, the surest group first. An Arabic name may also take
# the article, and spaces, hyphens, underscores and letter case do not matter.
_USUAL_NAMES = {
    "text": (
        "text texts body content contents fulltext articletext tweettext reviewtext "
        "نص نصوص متن محتوى مضمون نص_المقال نص_الخبر نص_التغريدة",
        "article document tweet sentence review comment message post story news "
        "مقال مقالة خبر وثيقة مستند تغريدة جملة مراجعة تعليق رسالة منشور",
        "snippet summary abstract description مقتطف ملخص وصف",
    ),
    "label": (
        "label labels class category categories target تصنيف فئة صنف تسمية",
        "topic section sentiment polarity genre tag قسم موضوع باب وسم مشاعر شعور",
    ),
    "id": ("id docid documentid identifier معرف", "tweetid articleid رقم مسلسل"),
    "title": ("title headline عنوان عنوان_المقال عنوان_الخبر",),
    "url": ("url link href رابط",),
    "snippet": ("snippet مقتطف", "summary abstract description ملخص وصف"),
    "query": ("query استعلام",),
    "word": ("word words token كلمة كلمات لفظ",),
    "root": ("root roots جذر جذور",),
    "count": ("count frequency freq تكرار عدد",),
}
UNUSUAL = 9
_DIRECTION_MARKS = "\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_PADDING = f" \t\r\n\xa0\u202f\u3000\ufeff{_DIRECTION_MARKS}"
_LONGEST_NAME = 200
_SPELLINGS = str.maketrans("أإآىة", "ااايه", "\N{ARABIC TATWEEL}")


class ErrorValue(str):
    """A spreadsheet's error, such as #N/A. It is kept in its row, but is no text, label or id."""


def cell_text(value: Any) -> str:
    """Return a cell as text, without the spaces and direction marks around it."""
    if isinstance(value, str):
        return "" if type(value) is ErrorValue else value.strip(_PADDING)
    if value is None or value != value:  # NaN is how a data frame spells a missing value.
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def label_text(value: Any) -> str:
    """Return a cell as a label. macOS writes a folder's أ as ا and a hamza, which NFC joins."""
    return unicodedata.normalize("NFC", cell_text(value)).replace("\N{NO-BREAK SPACE}", " ")


def name_key(name: Any) -> str:
    """Return what the spellings of a column's name have in common."""
    return _key_of(cell_text(name)[:_LONGEST_NAME])


@lru_cache(1024)
def _key_of(name: str) -> str:
    letters = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"[\W_]", "", letters).translate(_SPELLINGS).removeprefix("ال")


_GROUPS = {
    kind: [{name_key(name) for name in group.split()} for group in groups]
    for kind, groups in _USUAL_NAMES.items()
}
_USUAL_KEYS = {key for groups in _GROUPS.values() for group in groups for key in group}


def list_names(names: Sequence[str]) -> str:
    """List columns or sheets in a message."""
    shown = [f"'{cell_text(name)[:40]}'" for name in names[:30]]
    return ", ".join(shown + ["..."] * (len(names) > 30)) or "none"


def usual_columns(columns: Iterable[str], kind: str) -> list[str]:
    """Return the columns that are the likeliest to be of a kind."""
    keys = {column: name_key(column) for column in columns}
    for group in _GROUPS[kind]:
        if found := [column for column, key in keys.items() if key in group]:
            return found
    return []


def named(names: Sequence[str], wanted: str) -> list[str]:
    """Return the name that is `wanted`, or else those that are other spellings of it."""
    if wanted in names:
        return [wanted]
    key = name_key(wanted)
    return [name for name in names if key and name_key(name) == key]


def find_column(columns: Sequence[str], kind: str, name: str | None = None, *, where: str) -> str:
    """Return the column called `name`, or else the one with a usual name for `kind`.

    `kind` is text, label, id, title, url, snippet, query, word, root or count. If there is not
    exactly one such column, the error lists those of the file `where`.
    """
    found = usual_columns(columns, kind) if name is None else named(columns, name)
    if len(found) == 1:
        return found[0]
    if name is not None:
        code, problem = "no_column", f"has no column '{name}'"
    elif found:
        code, problem = "several_columns", f"has more than one column that could be the {kind}"
    else:
        code, problem = "no_usual_column", f"has no column with a usual name for the {kind}"
    remedy = f", so choose with --{kind}" if kind in ("text", "label") and name is None else ""
    raise InputError(
        f"{where} {problem}{remedy}. Its columns are: {list_names(columns)}.",
        code=code,
        name=where,
        kind=kind,
        column=name,
        columns=list(columns),
    )


def count_names(cells: Iterable[Any], expected: Collection[str]) -> int:
    """Count the usual or expected column names in a row."""
    keys = {name_key(cell) for cell in cells}
    return len(keys & _USUAL_KEYS | keys & {name_key(name) for name in expected} - {""})


def name_rank(name: Any, kind: str) -> int:
    """Return 0 for the surest names of a kind, more for others, and `UNUSUAL` for the rest."""
    key = name_key(name)
    return next((rank for rank, group in enumerate(_GROUPS[kind]) if key in group), UNUSUAL)


def column_letters(position: int) -> str:
    """Return a spreadsheet's name for a column: A for 0, and AA for 26."""
    before, last = divmod(position, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
