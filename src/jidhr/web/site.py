"""What one server offers: the operator's sources and model, and the threads that work on them."""

import os
import threading
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Annotated

from fastapi import Depends, Request

from jidhr import sample
from jidhr.classification import Model
from jidhr.clustering import ALGORITHMS, cluster
from jidhr.errors import InputError
from jidhr.records import Results
from jidhr.sources import Index, Source, open_source, search
from jidhr.sources.choice import SourceSpec
from jidhr.text import listed
from jidhr.web.lanes import Lane
from jidhr.web.offers import Offer
from jidhr.web.recent import RecentSearches
from jidhr.web.words import compare_stemmers, read_words

if TYPE_CHECKING:
    from jidhr.classification import Classifier


class Site:
    """Visitors know a source only by its name here, so they can never give a path or a URL."""

    def __init__(
        self,
        sources: Iterable[SourceSpec],
        model: "str | os.PathLike[str] | Classifier | None",
        show: Iterable[str],
    ) -> None:
        self.sources = _named(map(open_source, listed(sources, "sources") or ["sample"]))
        self.own_model = _opened(model)
        self.recent = RecentSearches()
        # More threads would only take turns at the GIL, each with memory of its own.
        self.computing = Lane(threads=3, queue=256)
        self.classifying = Lane(threads=2, queue=256)
        self.uploading = Lane(threads=2, queue=6)
        columns = listed(show, "columns")
        self._offers = {
            name: Offer(
                name,
                source,
                ["label"] if self.is_sample(name) else columns,
                self.computing if isinstance(source, Index) else Lane(threads=16, queue=64),
            )
            for name, source in self.sources.items()
        }
        self._training = threading.Lock()

    def source_name(self, name: str) -> str:
        """Check a visitor's choice of source. No choice means the first."""
        if name and name not in self.sources:
            raise InputError(f"There is no such source. Choose from {', '.join(self.sources)}.")
        return name or next(iter(self.sources))

    def is_sample(self, name: str) -> bool:
        """Say whether the source of this name is the built-in sample."""
        return name == "sample" and self.sources[name] is open_source("sample")

    async def search(self, query: str, name: str, limit: int, roots: bool) -> Results:
        """Search the source of this name, on threads of its own if it is on another machine."""
        offer = self._offers[self.source_name(name)]
        return await offer.lane.run(offer.search, query, limit, roots=roots)

    def model(self) -> Model:
        """Return the operator's model, or else wait for one trained on the sample."""
        with self._training:
            return self.own_model or _sample_model()

    def prepare_search(self) -> None:
        """Compile and load what the first page needs, without asking any engine."""
        query = sample.QUERIES[0]
        cluster(search(query), query)

    def prepare_rest(self) -> None:
        """Compile, load and train what the other pages need."""
        query = sample.QUERIES[0]
        compare_stemmers(list(read_words(query)))
        self.model().explain(query)
        for algorithm in ALGORITHMS:
            cluster(search(query), query, algorithm=algorithm)


async def _site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


ThisSite = Annotated[Site, Depends(_site_of)]


def _named(sources: Iterable[Source]) -> dict[str, Source]:
    named: dict[str, Source] = {}
    for source in sources:
        name = usual = str(getattr(source, "name", type(source).__name__))
        for number in range(2, len(named) + 2):
            if name in named:
                name = f"{usual} ({number})"
        named[name] = source
    return named


def _opened(model: "str | os.PathLike[str] | Classifier | None") -> Model | None:
    if isinstance(model, str | os.PathLike):
        return Model.load(model)
    if model is not None and not hasattr(model, "model_"):
        raise InputError("A model is the path of a saved one, or a fitted Classifier.")
    return None if model is None else model.model_


@cache
def _sample_model() -> Model:
    from jidhr.classification import Classifier

    documents = sample.documents()
    texts = [f"{document.title}\n{document.text}" for document in documents]
    model: Model = Classifier().fit(texts, [document.label for document in documents]).model_
    return model
