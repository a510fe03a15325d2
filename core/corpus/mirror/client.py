"""Asking a mirror for a file, politely, and asking the next mirror if that fails."""

import os
import time
from collections.abc import Callable, Sequence
from importlib.metadata import version

import httpx

from quillprint.core.errors import Refusal

DEFAULT_MIRRORS = ("https://gutenberg.pglaf.org", "https://aleph.pglaf.org")
PAUSE = 2.0
"""Seconds between requests to a mirror, as Project Gutenberg asks of programs."""
TIMEOUT = httpx.Timeout(20, connect=3)
MAX_SECONDS = 600
MAX_BYTES = 100 * 2**20
MAX_WAIT = 60
ATTEMPTS = 3

_quiet_until: dict[str, float] = {}


class NotFetched(Refusal):
    """No mirror gave a sound copy. The message is the cause."""


class Absent(NotFetched):
    """The mirror answers, and has no such file."""


class Unreachable(NotFetched):
    """Nothing answers at all, so there is no use in asking for another file."""


class _Busy(NotFetched):
    """The mirror wants to be asked again later."""


def mirror_addresses(chosen: Sequence[str] = ()) -> list[str]:
    """The mirrors that were chosen, or else those in QUILLPRINT_MIRROR, or else the usual two."""
    named = " ".join(chosen).strip() or os.environ.get("QUILLPRINT_MIRROR", "")
    return [_root(address) for address in named.replace(",", " ").split() or DEFAULT_MIRRORS]


def _root(address: str) -> str:
    try:
        url = httpx.URL(address)
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise Refusal(
            f"{address} is not a mirror's address, which starts with https:// or http://."
        )
    return address.rstrip("/").removesuffix("/cache/epub")


def is_local(address: str) -> bool:
    return httpx.URL(address).host in ("127.0.0.1", "::1", "localhost")


class Mirrors:
    """Mirrors in order of preference. One that fails goes to the back of the line."""

    def __init__(self, chosen: Sequence[str] = ()) -> None:
        self.addresses = mirror_addresses(chosen)
        self._client = httpx.Client(
            headers={"User-Agent": f"Quillprint/{version('quillprint')}"},
            follow_redirects=True,
            trust_env=not all(map(is_local, self.addresses)),  # a proxy cannot reach this computer
        )

    def __enter__(self) -> "Mirrors":
        return self

    def __exit__(self, *error: object) -> None:
        self._client.close()

    def get(self, path: str, check: Callable[[bytes], object]) -> bytes:
        """The first copy of `cache/epub/<path>` that `check` lets by without `NotFetched`."""
        failures = []
        for address in tuple(self.addresses):
            try:
                data = self._persist(address, path)
                check(data)
                return data
            except NotFetched as failure:
                failures.append(failure)
                if not isinstance(failure, Absent):
                    self.addresses.sort(key=address.__eq__)
        answered = [failure for failure in failures if not isinstance(failure, Unreachable)]
        if answered:
            raise answered[0]
        hosts = " or ".join(httpx.URL(address).netloc.decode() for address in self.addresses)
        raise Unreachable(f"Could not reach {hosts}. Check the connection, or name another mirror.")

    def _persist(self, address: str, path: str) -> bytes:
        for _ in range(ATTEMPTS - 1):
            try:
                return self._request(address, path)
            except _Busy:
                continue
        return self._request(address, path)

    def _request(self, address: str, path: str) -> bytes:
        wait = _quiet_until.get(address, 0) - time.monotonic()
        if wait > MAX_WAIT:
            raise NotFetched(f"the mirror is busy, and asks to be left for {wait / 60:.0f} min")
        time.sleep(max(wait, 0))
        pause = 0.0 if is_local(address) else PAUSE
        try:
            with self._client.stream(
                "GET", f"{address}/cache/epub/{path}", timeout=TIMEOUT
            ) as reply:
                if reply.status_code in (429, 503):
                    asked = reply.headers.get("Retry-After", "")
                    pause = max(pause, int(asked) if asked.isdecimal() else 5 * pause)
                    raise _Busy(f"the mirror is busy ({reply.status_code})")
                return _body(reply)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError):
            raise Unreachable from None
        except httpx.TimeoutException:
            raise NotFetched("the mirror stopped answering") from None
        except httpx.HTTPError:
            raise NotFetched("the download was cut off") from None
        finally:
            _quiet_until[address] = time.monotonic() + pause


def _body(reply: httpx.Response) -> bytes:
    if reply.status_code == 404:
        raise Absent("the mirror has no such file (404)")
    if reply.status_code != 200:
        raise NotFetched(f"the mirror answered with error {reply.status_code}")
    deadline = time.monotonic() + MAX_SECONDS
    body = bytearray()
    for chunk in reply.iter_bytes():
        body += chunk
        if len(body) > MAX_BYTES:
            raise NotFetched(f"it is larger than the limit of {MAX_BYTES // 2**20} MB")
        if time.monotonic() > deadline:
            raise NotFetched(f"it took more than {MAX_SECONDS // 60} minutes")
    return bytes(body)
