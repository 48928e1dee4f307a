"""Picks a source by its name, and searches it."""

import os
from functools import cache
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import NoReturn

from jidhr import sample
from jidhr.errors import InputError
from jidhr.records import Result, Results
from jidhr.sources.folder import is_index
from jidhr.sources.index import Index
from jidhr.sources.source import Source, checked_query

SourceSpec = str | os.PathLike[str] | Source

# Each engine's module loads when it is chosen, so that searching an index does not wait for httpx.
_ENGINES = {
    "brave": "Brave",
    "elasticsearch": "OpenSearch",
    "mediawiki": "MediaWiki",
    "opensearch": "OpenSearch",
    "searxng": "SearXNG",
}
_CHOICES = (
    "sample, an index's folder, wikipedia, brave, mediawiki:URL, searxng:URL or opensearch:URL"
)


def search(
    query: str,
    source: SourceSpec = "sample",
    limit: int = 100,
    *,
    roots: bool = False,
    any_language: bool = False,
) -> Results:
    """Return the best hits for `query`. Their `warnings` say when the answer is partial.

    `roots` has an index find other words of the same roots too. `any_language` keeps a web
    engine's results that are not Arabic.
    """
    query = checked_query(query, limit)
    source = open_source(source)
    if isinstance(source, Index):
        return source.search(query, limit, roots=roots)
    if roots:
        raise InputError("Only the sample and an index of jidhr's own can be searched by root.")

    from jidhr.sources.engines.engine import Engine

    if isinstance(source, Engine):
        return source.search(query, limit, any_language=any_language)
    hits = source.search(query, limit)
    results = Results(islice(hits, limit), getattr(hits, "warnings", ()))
    if not all(isinstance(result, Result) for result in results):
        raise InputError(f"{type(source).__name__}.search must give jidhr.Result objects.")
    return results


def open_source(spec: SourceSpec) -> Source:
    """Return the source that `spec` names: sample, a folder, wikipedia, brave or KIND:URL."""
    if isinstance(spec, Source):
        return spec
    if not isinstance(spec, str | os.PathLike):
        raise InputError(f"A source has a method search(query, limit), or is {_CHOICES}.")
    if isinstance(spec, str):
        kind, _, address = spec.partition(":")
        if spec == "sample":
            return _sample()
        if spec == "wikipedia":
            return _engine("MediaWiki")
        if spec == "brave":
            return _engine("Brave")
        if address and kind in _ENGINES:
            return _engine(_ENGINES[kind], address)
    if is_index(Path(spec)):
        return Index(spec)
    shown = "That address" if "@" in str(spec) else repr(str(spec))  # It may hold a password.
    raise InputError(f"{shown} is neither an index nor another source. Choose {_CHOICES}.")


def _engine(name: str, *address: str) -> Source:
    engine: Source = getattr(import_module(f"jidhr.sources.engines.{name.lower()}"), name)(*address)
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

    def delete(self, ids: object) -> NoReturn:
        self.add(ids)

    def __reduce__(self) -> tuple[object, ...]:
        return _sample, ()
