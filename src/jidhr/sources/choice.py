"""Picks a source by its name, and searches it."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import NoReturn, Unpack

from jidhr import sample
from jidhr.errors import InputError
from jidhr.formats.reading import ReadingOptions
from jidhr.records import Results
from jidhr.sources.filters import Where
from jidhr.sources.index import Index, is_index
from jidhr.sources.source import Source, ask

SourceSpec = str | os.PathLike[str] | Source

# Each engine's module loads when it is chosen, so that searching an index does not wait for httpx.
_ENGINES = {
    "brave": "brave:Brave",
    "elasticsearch": "opensearch:Elasticsearch",
    "mediawiki": "mediawiki:MediaWiki",
    "opensearch": "opensearch:OpenSearch",
    "searxng": "searxng:SearXNG",
}
_CHOICES = (
    "sample, an index, a table, a folder of texts, "
    "wikipedia, brave, mediawiki:URL, searxng:URL or opensearch:URL"
)


def search(
    query: str,
    source: SourceSpec = "sample",
    limit: int = 100,
    *,
    offset: int = 0,
    where: Where | None = None,
    sort: str | None = None,
    facets: str | Iterable[str] | None = None,
    roots: bool = False,
    any_language: bool = False,
) -> Results:
    """Return the best hits for `query`. Their `warnings` say when the answer is partial.

    `offset`, `where`, `sort`, `facets` and `roots` are those of `Index.search`; a source that
    cannot do one raises an error. `any_language` keeps a web engine's results that are not Arabic.
    """
    return ask(
        open_source(source),
        query,
        limit,
        offset=offset,
        where=where,
        sort=sort,
        facets=facets,
        roots=roots,
        any_language=any_language,
    )


def open_source(spec: SourceSpec, **reading: Unpack[ReadingOptions]) -> Source:
    """Return the source that `spec` names: sample, a path, wikipedia, brave or KIND:URL.

    A table or a folder of texts is indexed in memory, with the options of `jidhr.read`.
    """
    source = _named_source(spec)
    if source is not None:
        if any(value is not None and value is not False for value in reading.values()):
            raise InputError("The options for reading files need a table or texts as the source.")
        return source
    if isinstance(spec, str | os.PathLike) and (spec == "-" or os.path.lexists(_expanded(spec))):
        index = Index()
        index.name = Path(spec).resolve().name
        index.add_files(spec, **reading)
        return index
    shown = "That address" if "@" in str(spec) else repr(str(spec))  # It may hold a password.
    raise InputError(f"{shown} is neither an index nor another source. Choose {_CHOICES}.")


def _expanded(spec: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(spec))  # noqa: PTH111 (Path's raises on an unknown user)


def _named_source(spec: SourceSpec) -> Source | None:
    if isinstance(spec, Source):
        return spec
    if not isinstance(spec, str | os.PathLike):
        raise InputError(f"A source has a method search(query, limit), or is {_CHOICES}.")
    if isinstance(spec, str):
        kind, _, address = spec.partition(":")
        if spec == "sample":
            return _sample()
        if spec == "wikipedia":
            return _engine("mediawiki")
        if spec == "brave":
            return _engine("brave")
        if address and kind in _ENGINES:
            return _engine(kind, address)
    return Index(spec) if is_index(_expanded(spec)) else None


def _engine(kind: str, *address: str) -> Source:
    engine: Source = resolve_name(f"jidhr.sources.engines.{_ENGINES[kind]}")(*address)
    return engine


@cache
def _sample() -> Index:
    return _Sample()


class _Sample(Index):
    """The sample, indexed in memory so that it needs no folder to write in."""

    def __init__(self) -> None:
        super().__init__()
        self.name = "sample"
        super().add(sample.documents())

    def add(self, documents: object) -> NoReturn:
        raise InputError("The sample cannot be changed: make an Index of your own.")

    def add_files(self, source: object, **options: object) -> NoReturn:
        self.add(source)

    def delete(self, ids: object) -> NoReturn:
        self.add(ids)

    def __reduce__(self) -> tuple[object, ...]:
        return _sample, ()
