"""Tags the rows of files, into a table of words, JSON Lines or CoNLL-U."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, islice
from typing import IO, Any, Unpack

from jidhr.batch.plan import Done, Task
from jidhr.batch.running import RunOptions, Summary, run_plan, run_step
from jidhr.errors import InputError
from jidhr.formats import Source, Table
from jidhr.formats.choosing import optional_column
from jidhr.formats.columns import cell_text
from jidhr.formats.documents import WITHOUT_TEXT
from jidhr.formats.outputs import Layout, Piece
from jidhr.formats.streams import Sources, name_of, suffix_of
from jidhr.morphology.tagging import Word, tag_texts
from jidhr.morphology.tagging.conllu import conllu_sentences, numbered
from jidhr.morphology.tagging.rows import COLUMNS, word_rows

_FORMATS = ("conllu", "csv", "tsv", "xlsx", "json", "jsonl", "parquet", "txt")


class _AddingWords:
    """Adds a list of a text's words to its row."""

    @property
    def columns(self) -> dict[str, type]:
        return {"words": list}

    def __call__(self, texts: list[str]) -> list[list[Any]]:
        return [[list(map(Word._asdict, words)) for words in tag_texts(texts)]]


def _id_columns(tables: list[Table], choice: str | bool | None) -> list[str | None]:
    """Return the column of each table's ids, if it has one."""
    found = (optional_column(table.columns, "id", choice, table.name) for table in tables)
    return [columns[0] if columns else None for columns in found]


def _tagged(task: Task, id_columns: list[str | None]) -> list[tuple[str, str, list[Word]]]:
    """Return the id, the text and the words of each row."""
    rows, texts = task.parse()
    column = id_columns[task.source]
    ids = [" ".join(cell_text(row.get(column)).split()) if column else "" for row in rows]
    return list(zip(ids, texts, tag_texts(texts), strict=True))


# A core does not know how many rows came before its block, so both plans number rows as they write.
@dataclass(frozen=True)
class _Conllu:
    id_columns: list[str | None]

    def __call__(self, task: Task) -> Done:
        rows = _tagged(task, self.id_columns)
        piece = [(id, conllu_sentences(text, words)) for id, text, words in rows]
        return Done(piece, len(rows), task.faults[WITHOUT_TEXT])

    def write(self, stream: IO[bytes], pieces: Iterable[Piece]) -> None:
        numbers = count(1)
        for piece in pieces:
            parts = (numbered(blocks, next(numbers), id) for id, blocks in piece)
            stream.write("".join(parts).encode(errors="backslashreplace"))


@dataclass(frozen=True)
class _WordTable:
    id_columns: list[str | None]
    format: str

    @property
    def _unnumbered(self) -> Layout:
        types = ({"id": str} if any(self.id_columns) else {}) | COLUMNS
        return Layout(self.format, list(types), types)

    def __call__(self, task: Task) -> Done:
        rows: list[dict[str, object]] = []
        counts, has_ids = [], any(self.id_columns)
        for id, text, words in _tagged(task, self.id_columns):
            own = word_rows(text, words)
            for row in own if has_ids else ():
                row["id"] = id
            rows += own
            counts.append(len(own))
        return Done((counts, self._unnumbered.encode(rows)), len(counts), task.faults[WITHOUT_TEXT])

    def write(self, stream: IO[bytes], pieces: Iterable[Piece]) -> None:
        types = {"row": int} | self._unnumbered.types
        layout = replace(self._unnumbered, columns=list(types), types=types)
        layout.write(stream, self._numbered(pieces))

    def _numbered(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        numbers, pattern = count(1), b"%d," if self.format == "csv" else b"%d\t"
        for counts, encoded in pieces:
            spans = [(next(numbers), size) for size in counts]
            if self.format in ("xlsx", "parquet"):
                rows = iter(encoded)
                yield [{"row": n, **row} for n, size in spans for row in islice(rows, size)]
            else:  # No cell has a line break, so each line is a row.
                lines, guards = iter(encoded[0].splitlines(keepends=True)), encoded[1]
                parts = ((pattern % n).join([b"", *islice(lines, size)]) for n, size in spans)
                yield b"".join(parts), guards


def _plan(tables: list[Table], *, format: str, id: str | bool | None) -> _Conllu | _WordTable:
    id_columns = _id_columns(tables, id)
    return _Conllu(id_columns) if format == "conllu" else _WordTable(id_columns, format)


def tag_files(
    sources: Sources, output: Source, *, format: str | None = None, **options: Unpack[RunOptions]
) -> Summary:
    """Tag the text of each row of `sources`, and write the words.

    A .conllu file gets CoNLL-U. JSON and JSON Lines get each row with a list `words` added, and the
    other formats get a table with a row for each word. The arguments are those of `stem_files`.
    """
    format = format or suffix_of(name_of(output)).removeprefix(".").replace("ndjson", "jsonl")
    if format not in _FORMATS:
        endings = ", ".join(f".{format}" for format in _FORMATS)
        raise InputError(f"Cannot write {name_of(output)} in that format: choose one of {endings}.")
    if format in ("json", "jsonl"):
        return run_step(_AddingWords(), sources, output, format=format, **options)
    return run_plan(partial(_plan, format=format, id=options.get("id")), sources, output, **options)
