"""Asks a server for JSON, within limits of time and size, and keeps its secrets out of errors."""

import json
import os
import socket
import ssl
import threading
import time
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

import httpx
from socksio import SOCKSError

from jidhr import __version__
from jidhr.errors import InputError, SourceError

MAX_REPLY_BYTES = 100_000_000
RETRY_WAITS = (1.0, 2.0, 4.0)


@dataclass(frozen=True, slots=True)
class Reply:
    """A server's answer. `data` is None unless the body is JSON."""

    status: int
    data: Any
    headers: httpx.Headers


class Server:
    """An address, and the headers that every request to it carries."""

    def __init__(self, address: str) -> None:
        url = _parse(address)
        self.options = dict(url.params)
        # httpx logs each address, so the password travels in a header instead.
        self.url = url.copy_with(userinfo=b"", query=None, fragment=None)
        self._secrets: list[str] = []
        self._headers = {"User-Agent": _user_agent(), "Accept": "application/json"}
        self.has_user = bool(url.userinfo)
        if self.has_user:
            password = url.password or os.environ.get("JIDHR_PASSWORD", "")
            token = b64encode(f"{url.username}:{password}".encode()).decode()
            self.add_secret("Authorization", token, scheme="Basic")
            self._secrets.append(password or url.username)

    def add_secret(self, header: str, value: str, *, scheme: str = "") -> None:
        """Send this header with every request, and never show its value."""
        self._headers[header] = f"{scheme} {value}".lstrip()
        self._secrets.append(value)

    def redact(self, message: str) -> str:
        """Hide the secrets, which a server may echo in its errors."""
        for secret in filter(None, self._secrets):
            message = message.replace(secret, "***")
        return message

    def client(self) -> httpx.Client:
        """Make a client that follows no redirect, which could take a key to another host."""
        certificates = _certificates()
        try:
            return httpx.Client(headers=self._headers, verify=certificates)
        except (ValueError, httpx.InvalidURL):  # Its message would show the proxy's address.
            raise SourceError(
                "the proxy in ALL_PROXY, HTTP_PROXY or HTTPS_PROXY must look like "
                "http://HOST:PORT or socks5://HOST:PORT"
            ) from None


class Connection:
    """The requests of one search, which share a deadline."""

    def __init__(
        self, client: httpx.Client, timeout: float, is_busy: Callable[[Reply], bool]
    ) -> None:
        self._client = client
        self._is_busy = is_busy
        self._timeout = timeout
        self._deadline = time.monotonic() + timeout

    def ask(self, url: str, parameters: Mapping[str, Any], body: Any = None) -> Reply:
        """GET, or POST `body`. Wait and ask again while the server is busy and time is left."""
        for default_wait in RETRY_WAITS:
            reply = self._ask_once(url, parameters, body)
            asked_wait = reply.headers.get("Retry-After", "")
            wait = float(asked_wait) if asked_wait.isdecimal() else default_wait
            if not self._is_busy(reply) or time.monotonic() + wait >= self._deadline:
                return reply
            time.sleep(wait)
        return self._ask_once(url, parameters, body)

    def _ask_once(self, url: str, parameters: Mapping[str, Any], body: Any) -> Reply:
        method = "GET" if body is None else "POST"
        content = bytearray()
        try:
            with (
                self._socks_deadline() as extensions,
                self._client.stream(
                    method,
                    url,
                    params=parameters,
                    json=body,
                    timeout=self._time_left(),
                    extensions=extensions,
                ) as response,
            ):
                for chunk in response.iter_bytes():
                    self._time_left()
                    content += chunk
                    if len(content) > MAX_REPLY_BYTES:
                        raise SourceError(f"its reply is over {MAX_REPLY_BYTES:,} bytes")
        except (httpx.HTTPError, httpx.InvalidURL, SOCKSError, UnicodeError) as error:
            if isinstance(error, httpx.TimeoutException) or time.monotonic() >= self._deadline:
                late = f"no answer within {self._timeout:g} seconds"
                raise SourceError(late, code="source_timed_out") from None
            raise SourceError(f"the connection failed ({error})") from None
        try:
            data = json.loads(content)
        except (ValueError, RecursionError):
            data = None
        return Reply(response.status_code, data, response.headers)

    @contextmanager
    def _socks_deadline(self) -> Iterator[dict[str, Any]]:
        """httpcore waits for a SOCKS proxy's greeting without a timeout, so hang up on it."""
        timers: list[threading.Timer] = []

        def trace(event: str, about: dict[str, Any]) -> None:
            if event == "socks.setup_socks5_connection.started":
                line = about["stream"].get_extra_info("socket")
                timers.append(threading.Timer(self._time_left(), _hang_up, [line]))
                timers[-1].start()

        try:
            yield {"trace": trace}
        finally:
            for timer in timers:
                timer.cancel()

    def _time_left(self) -> float:
        seconds = self._deadline - time.monotonic()
        if seconds <= 0:
            raise httpx.TimeoutException("")
        return seconds


def read_key(variable: str, given: str = "") -> str:
    """Return the API key that is given, or else the one in an environment variable, or nothing."""
    key = (given or os.environ.get(variable, "")).strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"The key in {variable} has characters that no key has.")
    return key


def _hang_up(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)


def _parse(address: str) -> httpx.URL:
    # The message repeats no part of the address, since any part of a broken one may be a password.
    refusal = InputError(
        "An engine's address must look like https://HOST/PATH or https://USER:PASSWORD@HOST/PATH, "
        "with any / ? # or @ in the password percent-encoded."
    )
    try:
        url = httpx.URL(address.strip())
    except (httpx.InvalidURL, UnicodeError):
        raise refusal from None
    stray_at = "@" in str(url.copy_with(userinfo=b""))
    if url.scheme not in ("http", "https") or not url.host or stray_at or (url.port or 0) > 65535:
        raise refusal
    return url


def _user_agent() -> str:
    # Wikimedia refuses a generic agent, and limits the rate of each contact apart.
    contact = " ".join(os.environ.get("JIDHR_CONTACT", "").split()) or "Arabic search clustering"
    return f"jidhr/{__version__} ({contact.encode('ascii', 'backslashreplace').decode()})"


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()  # Loading them takes longer than a search.
