"""Finds the rows in JSON, as data frames lay them out and as APIs wrap them."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Any, TypeAlias

from jidhr.errors import InputError
from jidhr.formats.columns import UNUSUAL, list_names, name_key, name_rank, named
from jidhr.formats.header import header_columns
from jidhr.formats.reading import Reading
from jidhr.formats.table import Row

# The keys that lead from an object to something inside it.
Path: TypeAlias = tuple[str, ...]

_DEPTH = 8
_JUDGED_ROWS = 20
_JUDGED_KEYS = 200
_LONGEST_STATUS = 200
_LISTS = "data results items hits rows records documents docs texts value values entries edges"
_LIST_KEYS = set(map(name_key, f"{_LISTS} بيانات نتائج نصوص".split()))


def as_row(value: Any, place: str, name: str) -> Row:
    """Return an item of a list of rows. A string is a row's text."""
    if isinstance(value, dict):
        return value
    if isinstance(value, str):
        return {"text": value}
    raise InputError(f"{place} is neither a JSON object nor a string.", code="odd_json", name=name)


def _objects(value: Row) -> Iterator[tuple[Path, Row]]:
    """Yield an object and those inside it, the outermost first."""
    level: list[tuple[Path, Row]] = [((), value)]
    for _ in range(_DEPTH):
        yield from level
        inner = (
            ((*path, k), v) for path, each in level for k, v in each.items() if type(v) is dict
        )
        level = list(islice(inner, _JUDGED_KEYS))


def _at(value: Any, path: Path) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _key_rank(key: str, reading: Reading) -> int:
    if names := reading.text_names:
        return 0 if any(named([key], name) for name in names) else UNUSUAL
    return name_rank(key, "text")


def _text_rank(row: Row, reading: Reading, kinds: tuple[type, ...] = (str,)) -> int:
    """Return how surely a row has a text of its own, as `name_rank` does."""
    keys = (key for key, value in islice(row.items(), _JUDGED_KEYS) if isinstance(value, kinds))
    return min((_key_rank(key, reading) for key in keys), default=UNUSUAL)


def _text_place(rows: list[Row], reading: Reading) -> tuple[int, Path]:
    """Return the rank of the likeliest text in some rows, and the path to the object with it."""
    places = (
        (_text_rank(inner, reading), len(path), path)
        for row in rows[:_JUDGED_ROWS]
        for path, inner in _objects(row)
    )
    rank, _, path = min(places, default=(UNUSUAL, 0, ()))
    return rank, path


def _keyed_rows(value: Row, reading: Reading) -> list[Row] | None:
    """Return the rows of {id: row}, if it is that."""
    parts = list(value.values())
    if not parts or not all(type(part) is dict for part in parts):
        return None
    has_ids = all(any(map(str.isdigit, key)) for key in value)
    texts = sum(_text_rank(part, reading) < UNUSUAL for part in parts[:_JUDGED_ROWS])
    if not has_ids and (texts < 2 or parts[0].keys() != parts[1].keys()):
        return None
    key = "key" if any(name_rank(name, "id") < UNUSUAL for name in parts[0]) else "id"
    return [{key: name} | part for name, part in value.items()]


def _grid_rows(value: Row) -> list[Row] | None:
    """Return the rows of a list of lists, whose header is beside it or is its first list."""
    lists = [part for part in value.values() if type(part) is list and part]
    grids = [part for part in lists if all(type(cells) is list for cells in part)]
    if len(grids) != 1 or not (value.get("columns") or value.get("values")):
        return None
    names, *body = [value["columns"], *grids[0]] if "columns" in value else grids[0]
    if type(names) is not list or any(len(cells) > len(names) for cells in body):
        return None
    columns = header_columns(n.get("name") if type(n) is dict else n for n in names)
    return [dict(zip(columns, cells)) for cells in body]  # noqa: B905 (a row may end early)


def frame_rows(value: Row, reading: Reading) -> list[Row] | None:
    """Return the rows of an object that is a whole table, or None if it is not one."""
    parts = list(value.values())
    if (grid := _grid_rows(value)) is not None:
        return grid
    if parts and all(type(part) is dict for part in parts):  # pandas: {column: {row: cell}}
        has_text = any(_key_rank(key, reading) < UNUSUAL for key in value)
        is_flat = not any(type(cell) is dict for cell in parts[0].values())
        if (
            parts[0]
            and is_flat
            and (
                all(map(str.isdigit, parts[0]))
                or (has_text and all(p.keys() == parts[0].keys() for p in parts))
            )
        ):
            keys = dict.fromkeys(chain.from_iterable(parts))
            return [{column: value[column].get(key) for column in value} for key in keys]
        return _keyed_rows(value, reading)
    if parts and all(type(part) is list and len(part) == len(parts[0]) for part in parts):
        is_wrapper = len(parts) == 1 and name_key(next(iter(value))) in _LIST_KEYS
        if not is_wrapper and not any(type(part[0]) is dict for part in parts if part):
            return [dict(zip(value, cells, strict=True)) for cells in zip(*parts, strict=True)]
    return None


def _lists(value: Row, reading: Reading) -> Iterator[tuple[Path, list[Any]]]:
    """Yield each list inside an object that could be its rows."""
    for path, inner in _objects(value):
        if path and (keyed := _keyed_rows(inner, reading)):
            yield path, keyed
        for key, part in inner.items():
            kinds = (dict, str) if name_key(key) in _LIST_KEYS else (dict,)
            if type(part) is list and (type(part[0]) in kinds if part else str in kinds):
                yield (*path, key), part


@dataclass(frozen=True)
class Wrapping:
    """Where each reply of a file keeps its rows. `sizes` has every list that holds texts."""

    path: Path
    sizes: dict[str, int]
    doubt: InputError | None
    file: str

    @property
    def name(self) -> str:
        return ".".join(self.path)

    def unwrap(self, replies: list[Row]) -> list[Row]:
        rows, place = [], f"An item of '{self.name}' in {self.file}"
        for reply in replies:
            part = _at(reply, self.path)
            if type(part) is dict:
                part = _keyed_rows(part, Reading()) or [part]
            if not isinstance(part, list | None):
                raise InputError(
                    f"'{self.name}' in {self.file} is not always a list.",
                    code="odd_json",
                    name=self.file,
                )
            # A reply without the list, such as an error, stays: it counts as a row without text.
            rows += [{}] if part is None else [as_row(item, place, self.file) for item in part]
        return rows


def find_wrapping(
    first: list[Row], name: str, reading: Reading, *, is_one: bool
) -> Wrapping | None:
    """Find the list that holds the rows, if a file's first objects are replies that wrap them."""
    sizes: Counter[Path] = Counter()
    samples: dict[Path, list[Row]] = {}
    for reply in first[:_JUDGED_ROWS]:
        for path, items in _lists(reply, reading):
            sizes[path] += len(items)
            rows = [
                as_row(x, name, name) for x in items[:_JUDGED_ROWS] if isinstance(x, dict | str)
            ]
            samples[path] = samples.get(path) or rows
    ranks = {path: _text_place(rows, reading)[0] for path, rows in samples.items()}

    def standing(path: Path) -> tuple[Any, ...]:
        is_usual = name_key(path[-1]) in _LIST_KEYS
        return ranks[path] < UNUSUAL, sizes[path] > 0, is_usual, -ranks[path], -len(path)

    names = {".".join(path): path for path in sizes}
    if reading.sheet in names:
        best = [names[reading.sheet]]
    else:
        top = max(map(standing, sizes), default=None)
        best = [path for path in sizes if standing(path) == top]
        if not best or not _wraps(first, best[0], samples[best[0]], reading, is_one):
            return None
    shown = {
        key: sizes[path] for key, path in names.items() if ranks[path] < UNUSUAL or path in best
    }
    doubt = InputError(
        f"{name} has more than one list that could hold the data, so choose with --sheet. "
        f"Its lists are: {list_names(list(shown))}.",
        code="several_sheets",
        name=name,
        sheets=list(shown),
    )
    return Wrapping(best[0], shown, doubt if len(best) > 1 else None, name)


def _wraps(first: list[Row], path: Path, rows: list[Row], reading: Reading, is_one: bool) -> bool:
    """Tell replies that wrap `rows` from documents that have a list, such as their comments."""
    has_texts = _text_place(rows, reading)[0] < UNUSUAL
    is_usual = name_key(path[-1]) in _LIST_KEYS
    own_rank, own_path = _text_place(first, reading)
    if own_rank == UNUSUAL or own_path[: len(path)] == path:
        has_tokens = any(_text_rank(row, reading, (list,)) < UNUSUAL for row in first[:1])
        return is_one or (has_texts and not (has_tokens and type(_at(first[0], path)) is not list))
    if not has_texts:
        return is_one and is_usual and own_rank > 0 and bool(rows)
    if is_usual and (is_one or own_rank > 0):
        return True
    # A reply's own text is a title or a status, and is shorter than those of its rows together.
    own_length = _longest(_at(first[0], own_path))
    return is_one and own_length < min(sum(map(_longest, rows)), _LONGEST_STATUS)


def _longest(row: Row) -> int:
    values = (value for _, inner in _objects(row) for value in inner.values())
    return max((len(value) for value in values if isinstance(value, str)), default=0)


def _lift(path: Path, rows: list[Row]) -> list[Row]:
    for key in path:
        for index, row in enumerate(rows):
            if type(inner := row.get(key)) is dict:
                outer = {name: value for name, value in row.items() if name != key}
                rows[index] = outer | {
                    f"{key}.{name}" if name in outer else name: value
                    for name, value in inner.items()
                }
    return rows


def find_nesting(first: list[Row], reading: Reading) -> Callable[[list[Row]], list[Row]] | None:
    """Return what lifts the text and its neighbours out of an inner object, such as `_source`."""
    if any(_text_rank(row, reading, (str, list)) < UNUSUAL for row in first[:_JUDGED_ROWS]):
        return None
    rank, path = _text_place(first, reading)
    return partial(_lift, path) if rank < UNUSUAL else None
