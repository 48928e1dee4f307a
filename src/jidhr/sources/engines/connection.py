"""Asks a server for JSON, within limits of time and size, and keeps its secrets out of errors."""

import json
import os
import ssl
import time
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import httpx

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
        if url.userinfo:
            password = url.password or os.environ.get("JIDHR_PASSWORD", "")
            token = b64encode(f"{url.username}:{password}".encode()).decode()
            self.add_secret("Authorization", f"Basic {token}")
            self._secrets += [token, password or url.username]

    def add_secret(self, header: str, value: str) -> None:
        """Send this header with every request, and never show its value."""
        self._headers[header] = value
        self._secrets.append(value)

    def redact(self, message: str) -> str:
        """Hide the secrets, which a server may echo in its errors."""
        for secret in filter(None, self._secrets):
            message = message.replace(secret, "***")
        return message

    def client(self) -> httpx.Client:
        """Make a client that follows no redirect, which could take a key to another host."""
        return httpx.Client(headers=self._headers, verify=_certificates())


class Connection:
    """The requests of one search, which share a deadline."""

    def __init__(self, client: httpx.Client, timeout: float) -> None:
        self._client = client
        self._timeout = timeout
        self._deadline = time.monotonic() + timeout

    def ask(self, url: str, parameters: Mapping[str, Any], body: Any = None) -> Reply:
        """GET, or POST `body`. Wait and ask again while the server is busy and time is left."""
        for default_wait in RETRY_WAITS:
            reply = self._ask_once(url, parameters, body)
            asked_wait = reply.headers.get("Retry-After", "")
            wait = float(asked_wait) if asked_wait.isdecimal() else default_wait
            busy = reply.status == 429 or reply.status >= 500
            if not busy or time.monotonic() + wait >= self._deadline:
                return reply
            time.sleep(wait)
        return self._ask_once(url, parameters, body)

    def _ask_once(self, url: str, parameters: Mapping[str, Any], body: Any) -> Reply:
        method = "GET" if body is None else "POST"
        content = bytearray()
        try:
            with self._client.stream(
                method, url, params=parameters, json=body, timeout=self._time_left()
            ) as response:
                for chunk in response.iter_bytes():
                    self._time_left()
                    content += chunk
                    if len(content) > MAX_REPLY_BYTES:
                        raise SourceError(f"its reply is over {MAX_REPLY_BYTES:,} bytes")
        except httpx.TimeoutException:
            raise SourceError(f"no answer within {self._timeout:g} seconds") from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise SourceError(f"the connection failed ({error})") from None
        try:
            data = json.loads(content)
        except (ValueError, RecursionError):
            data = None
        return Reply(response.status_code, data, response.headers)

    def _time_left(self) -> float:
        seconds = self._deadline - time.monotonic()
        if seconds <= 0:
            raise httpx.TimeoutException("")
        return seconds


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
