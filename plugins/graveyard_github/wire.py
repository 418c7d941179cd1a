"""One GET to the API's own address, which is the only place that the token is put on."""

import ssl
import time
from collections import Counter
from functools import cache
from typing import NamedTuple

import httpx2

from graveyard_github.access import Access
from graveyard_github.failures import NoAnswer, Outage

API_VERSION = "2022-11-28"  # The newest that every supported Enterprise Server has.
_MOST_BYTES = 30_000_000


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    next: str | None
    """From the `Link` header."""
    body: bytes


@cache
def _certificates(trust_env: bool) -> ssl.SSLContext:
    """Loaded once in a process, since that takes longer than scanning a small repository."""
    return httpx2.create_ssl_context(trust_env=trust_env)


class Wire:
    """Follows no redirect. Requests go one at a time, as GitHub asks."""

    def __init__(self, access: Access, timeout: float) -> None:
        self._access = access
        self._timeout = timeout
        self.statuses: Counter[int] = Counter()
        headers = {
            "Accept": "application/vnd.github+json",
            "User-Agent": "graveyard-audit",
            "X-GitHub-Api-Version": API_VERSION,
        }
        headers |= {"Authorization": f"Bearer {access.token}"} if access.token else {}
        # Over plain HTTP, a proxy that the environment names would be able to read the token.
        trust_env = not access.is_loopback
        self._http = httpx2.Client(
            headers=headers, timeout=timeout, trust_env=trust_env, verify=_certificates(trust_env)
        )

    def close(self) -> None:
        self._http.close()

    def get(self, path: str, etag: str) -> Reply:
        address, hide = self._access.address, self._access.hide
        conditions = {"If-None-Match": etag} if etag else {}
        try:
            with self._http.stream("GET", address + path, headers=conditions) as response:
                body = self._read(response)
        except httpx2.TimeoutException as error:
            raise Outage(f"{address} did not answer in {self._timeout:g} s.") from error
        except httpx2.ConnectError as error:
            raise Outage(f"{address} cannot be reached ({hide(str(error))}).") from error
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise Outage(f"The connection to {address} broke off.") from error
        self.statuses[response.status_code] += 1
        headers = {name: hide(value) for name, value in response.headers.items()}
        link = response.links.get("next", {}).get("url")
        return Reply(response.status_code, headers, link and hide(link), body)

    def _read(self, response: httpx2.Response) -> bytes:
        """The library's timeout is for each read, which a trickle would never reach."""
        body, deadline = bytearray(), time.monotonic() + self._timeout
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > _MOST_BYTES:
                raise NoAnswer(f"A reply was over {_MOST_BYTES // 1_000_000} MB.")
            if time.monotonic() > deadline:
                raise httpx2.ReadTimeout("The reply is too slow.")
        return bytes(body)
