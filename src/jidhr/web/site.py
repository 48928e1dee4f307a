"""What one server offers: its sources, models and workspace, and the threads that work on them."""

import os
import threading
from collections.abc import Iterable
from copy import copy
from functools import cache, cached_property
from typing import TYPE_CHECKING, Annotated

from fastapi import Depends, HTTPException, Request

from jidhr import sample
from jidhr.classification import Model
from jidhr.clustering import ALGORITHMS, cluster
from jidhr.errors import InputError
from jidhr.sources import Index, Source, open_source, search
from jidhr.sources.choice import SourceSpec
from jidhr.sources.filters import known_column
from jidhr.text import listed
from jidhr.web.jobs import Job
from jidhr.web.lanes import Lane
from jidhr.web.offers import ALWAYS_SHOWN, Offer
from jidhr.web.recent import RecentSearches
from jidhr.web.words import read_text
from jidhr.web.workspace.store import Workspace, unused_name

if TYPE_CHECKING:
    from jidhr.classification import Classifier


class Site:
    """Visitors know a source only by its name here, so they can never give a path or a URL."""

    def __init__(
        self,
        sources: Iterable[SourceSpec],
        model: "str | os.PathLike[str] | Classifier | None",
        show: Iterable[str],
        workspace: str | os.PathLike[str] | None,
    ) -> None:
        # More threads would only take turns at the GIL, each with memory of its own.
        self.computing = Lane(threads=3, queue=256)
        self.classifying = Lane(threads=2, queue=256)
        self.filing = Lane(threads=2, queue=6)  # for uploads and downloads
        self.own_model = _opened(model)
        self.recent = RecentSearches()
        self.labelling: dict[str, Job] = {}  # by the ticket that the visitor's page made up
        self._training = threading.Lock()
        opened = [open_source(spec) for spec in listed(sources, "sources") or ["sample"]]
        columns = _shown_columns(listed(show, "columns"), opened)
        self._offers: dict[str, Offer] = {}
        for source in opened:
            name = unused_name(str(getattr(source, "name", type(source).__name__)), self._offers)
            lane = self.computing if isinstance(source, Index) else Lane(threads=16, queue=64)
            self._offers[name] = Offer(name, source, None if is_sample(source) else columns, lane)
        self.workspace = None if workspace is None else Workspace(workspace, self._offers)

    @cached_property
    def published(self) -> "Site":
        """The same site without its workspace."""
        site = copy(self)
        site.workspace = None
        return site

    def source_names(self) -> list[str]:
        """Return the operator's sources, and then the workspace's collections."""
        collections = self.workspace.searchable() if self.workspace else {}
        return list(dict.fromkeys([*self._offers, *collections]))

    def offer(self, name: str) -> Offer:
        """Return the source that a visitor chose. No choice means the first."""
        if found := self._offers.get(name or next(iter(self._offers))):
            return found
        if self.workspace and (collection := self.workspace.searchable().get(name)):
            return Offer(name, self.workspace.index(collection), None, self.computing)
        names = self.source_names()
        message = f"There is no such source. Choose from {', '.join(names)}."
        raise InputError(message, code="no_source", names=names)

    def model(self, id: str = "") -> Model:
        """Return a model of the workspace, or the operator's, or one trained on the sample."""
        if id:
            if not self.workspace:
                raise InputError("This server has only one model.", code="not_saved")
            return self.workspace.classifier(self.workspace.model(id))
        if self.own_model:
            return self.own_model
        with self._training:
            return _sample_model()

    def prepare_search(self) -> None:
        """Compile and load what the first page needs, without asking any engine."""
        query = sample.QUERIES[0]
        cluster(search(query), query)

    def prepare_rest(self) -> None:
        """Compile, load and train what the other pages need."""
        query = sample.QUERIES[0]
        read_text(query)
        self.model().explain(query)
        for algorithm in ALGORITHMS:
            cluster(search(query), query, algorithm=algorithm)


def site_of(request: Request) -> Site:
    """Return the site, with its workspace only if the guard let this request have it."""
    site: Site = request.app.state.site
    return site if request.scope.get("jidhr.is_trusted") else site.published


async def _site(request: Request) -> Site:
    return site_of(request)


async def _workspace(request: Request) -> Workspace:
    if workspace := site_of(request).workspace:
        return workspace
    raise HTTPException(404)


ThisSite = Annotated[Site, Depends(_site)]
ThisWorkspace = Annotated[Workspace, Depends(_workspace)]


def is_sample(source: Source) -> bool:
    """Say whether a source is the built-in sample, whose columns are no secret."""
    return getattr(source, "name", "") == "sample" and source is open_source("sample")


def _shown_columns(names: list[str], sources: list[Source]) -> list[str]:
    """Return the columns as the indexes spell them, and refuse one that no source can have."""
    indexes = [source for source in sources if isinstance(source, Index) and len(source)]
    if len(indexes) == len(sources):
        own = [column for index in indexes for column in index.columns]
        known = list(dict.fromkeys([*ALWAYS_SHOWN, "text", *own]))
        names = [known_column(name, known) for name in names]
    return [name for name in dict.fromkeys(names) if name not in (*ALWAYS_SHOWN, "text")]


def _opened(model: "str | os.PathLike[str] | Classifier | None") -> Model | None:
    if isinstance(model, str | os.PathLike):
        return Model.load(model)
    if model is not None and not hasattr(model, "model_"):
        raise InputError("A model is the path of a saved one, or a fitted Classifier.")
    return None if model is None else model.model_


@cache
def _sample_model() -> Model:
    from jidhr.classification import Classifier

    model: Model = Classifier().fit_documents(sample.documents()).model_
    return model
