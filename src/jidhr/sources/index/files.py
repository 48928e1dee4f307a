"""Gives the rows of files their ids, so that no row takes another's place unless it is meant to."""

import os
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from jidhr.errors import InputError
from jidhr.formats.documents import Origin
from jidhr.formats.streams import Sources, list_sources, path_of
from jidhr.records import Document
from jidhr.sources.index.rows import Row, as_row, storable
from jidhr.sources.index.segments import Segments
from jidhr.sources.index.store import Store

OnConflict = Literal["replace", "keep"] | None

# With so many documents and none left as it was, a file may be another under the same name.
_MANY = 10
_BEFORE_SHEET = "\n"


class _Stored(NamedTuple):
    origin: str | None
    store: Store
    number: int

    @property
    def row(self) -> Row:
        return self.store.row(self.number)


class Intake:
    """Settles the ids for one call of `Index.add_files`. `renamed` counts the ids that repeated."""

    def __init__(self, segments: Segments, sources: Sources, on_conflict: OnConflict) -> None:
        if on_conflict not in (None, "replace", "keep"):
            raise InputError(f"on_conflict is 'replace' or 'keep', not {on_conflict!r:.40}.")
        self.renamed = 0
        self._on_conflict = on_conflict
        self._paths = {path.resolve() for path in map(path_of, list_sources(sources)) if path}
        self._stored: dict[str, _Stored] = {}
        # For each file, the ids of its documents that no row has claimed yet, by their own ids.
        self._unclaimed: dict[str, dict[str, deque[str]]] = defaultdict(lambda: defaultdict(deque))
        for segment in segments:
            for number, (id, origin, own_id) in enumerate(segment.store.origins()):
                if number not in segment.deleted:
                    self._stored[id] = _Stored(origin, segment.store, number)
                    if origin:
                        self._unclaimed[origin][own_id or id].append(id)
        self._sizes = Counter(each.origin for each in self._stored.values())
        self._taken: set[str] = set()
        self._copies: dict[str, int] = {}  # the last number given to each id that repeats
        self._read: dict[str, str] = {}  # the name of each file so far
        self._recognised: set[str] = set()

    def rows(self, documents: Iterable[tuple[Origin, Document]]) -> Iterator[Row]:
        """Yield the rows to add. A file that is given twice is added once."""
        file, is_repeat = None, False
        for origin, document in documents:
            if origin.row == 1:
                file = _key(origin)
                is_repeat = file in self._read
                if file:
                    self._read[file] = origin.name
            if not is_repeat:
                yield self._settled(as_row(document), file, origin.name, document.id is not None)

    def outdated(self) -> list[str]:
        """Return the ids of the documents that the files, now read, no longer have."""
        for file, name in self._read.items():
            is_other = self._sizes[file] >= _MANY and file not in self._recognised
            if is_other and self._on_conflict != "replace" and not name.lower().endswith(".txt"):
                raise InputError(
                    f"{name} has none of the {self._sizes[file]:,} documents that it had when it "
                    "was indexed, so nothing has changed. Give --replace to replace them, or "
                    "rename the file to keep both.",
                    code="other_file",
                    name=name,
                )
        left = (self._unclaimed.get(file, {}).values() for file in self._read)
        return [id for own in left for ids in own for id in ids]

    def _settled(self, row: Row, file: str | None, name: str, has_id: bool) -> Row:
        origin = file
        if file in self._unclaimed and (earlier := self._unclaimed[file].get(row.id)):
            id = earlier.popleft()
            if file not in self._recognised and self._stored[id].row.text == row.text:
                self._recognised.add(file)
        else:
            id, origin = self._new_id(row, file, name, has_id)
        self._taken.add(id)
        self.renamed += has_id and id != row.id
        return Row(id, *row[1:5], origin, None if id == row.id else row.id, row.text)

    def _new_id(
        self, row: Row, file: str | None, name: str, has_id: bool
    ) -> tuple[str, str | None]:
        """Return the first of ID, ID~2, ID~3 and so on that the row may have, and its origin."""
        while True:
            copy = self._copies.get(row.id, 1)
            id = row.id if copy == 1 else f"{row.id}~{copy}"
            if id not in self._taken:
                if not (stored := self._stored.get(id)):
                    return id, file
                if not self._is_given(stored.origin):
                    earlier = stored.row
                    if earlier.document == row._replace(id=id).document:
                        is_there = stored.origin and _path(stored.origin).exists()
                        return id, stored.origin if is_there else file  # It was copied or moved.
                    if has_id and self._on_conflict == "replace":
                        return id, file
                    if has_id and not self._on_conflict:
                        raise _conflict(name, id, stored.origin)
            self._copies[row.id] = copy + 1

    def _is_given(self, file: str | None) -> bool:
        """Tell whether this call reads a file, at any point."""
        if not file:
            return False
        if _BEFORE_SHEET in file and len(self._paths) == 1:  # Another sheet is another file.
            return file in self._read
        return not self._paths.isdisjoint([_path(file), *_path(file).parents])


def _key(origin: Origin) -> str | None:
    if not origin.path:
        return None
    sheet = _BEFORE_SHEET + origin.sheet if origin.sheet else ""
    return storable(os.fsencode(origin.path).decode(errors="backslashreplace") + sheet)


def _path(file: str) -> Path:
    return Path(file.partition(_BEFORE_SHEET)[0])


def _conflict(name: str, id: str, other: str | None) -> InputError:
    owner = f"a document from {_path(other).name}" if other else "another document"
    return InputError(
        f"{name} has the id '{id:.40}', which the index uses for {owner}, so nothing has changed. "
        "Give --replace to replace such documents, or --keep-both to keep both.",
        code="id_in_use",
        name=name,
        id=id,
    )
