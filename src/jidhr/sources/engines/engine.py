"""What the engines on other machines share: an address, a deadline, and how they fail."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from textwrap import shorten
from typing import Any, ClassVar

from jidhr.errors import SourceError
from jidhr.sources.engines.connection import Connection, Reply, Server

TIMEOUT = 30.0

# What reading JSON of another shape than the engine's raises.
_ODD_REPLY = (LookupError, TypeError, AttributeError)


class Engine(ABC):
    """A search engine behind HTTP. `timeout` is the seconds that one whole search may take."""

    kind: ClassVar[str]
    storage_notice: ClassVar[str] = ""

    def __init__(self, url: str, *, timeout: float = TIMEOUT) -> None:
        self.server = Server(url)
        self.timeout = timeout
        self.url = str(self.server.url).rstrip("/")
        self.name = f"{self.kind}:{self.server.url.netloc.decode()}"

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.url!r})"

    @abstractmethod
    def complaint(self, reply: Reply) -> str | None:
        """Return what the engine says is wrong, if it says so."""

    def is_busy(self, reply: Reply) -> bool:
        """Tell whether asking again in a moment may help."""
        return reply.status == 429 or reply.status >= 500

    @contextmanager
    def connected(self) -> Iterator[Connection]:
        """Start the requests of one search. A failure among them is named after this engine."""
        try:
            with self.server.client() as client:
                yield Connection(client, self.timeout, self.is_busy)
        except SourceError as error:
            failure, code = str(error), error.code or "source_failed"
        except _ODD_REPLY:
            failure = f"its reply is not that of {type(self).__name__}; check the address"
            code = "source_failed"
        else:
            return
        message = f"{self.name} failed: {self.presentable(failure).rstrip('.')}."
        raise SourceError(message, code=code, source=self.name)

    def fetch(
        self, connection: Connection, url: str, parameters: Mapping[str, Any], body: Any = None
    ) -> Any:
        """Return the JSON of a good reply, and raise `SourceError` for any other."""
        reply = connection.ask(url, parameters, body)
        complaint = None
        with suppress(*_ODD_REPLY):  # A proxy's reply holds no error of the engine's own.
            complaint = self.complaint(reply)
        if 300 <= reply.status < 400:
            target = reply.headers.get("Location", "another address").partition("?")[0]
            raise SourceError(f"it redirects to {target}, so give that address instead")
        if reply.status != 200:
            raise SourceError(f"HTTP {reply.status}" + (f", {complaint}" if complaint else ""))
        if complaint:
            raise SourceError(complaint)
        return reply.data

    def presentable(self, message: str) -> str:
        """Shorten what a server said, and hide the secrets in it."""
        return shorten(self.server.redact(message).encode(errors="replace").decode(), 500)
