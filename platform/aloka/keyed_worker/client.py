"""The site, as a keyed worker calls it. Every request is safe to repeat."""

import logging
import secrets
import time
from collections.abc import Callable
from typing import Any, TypeVar

import requests

from aloka_tournaments.jobs.presence import Presence, process_name
from aloka_tournaments.keyed import protocol
from aloka_tournaments.keyed.protocol import (
    Advice,
    ClaimRequest,
    Failure,
    Grant,
    SiteRefusalError,
    Terms,
    decode,
    encode,
)
from aloka_tournaments.orders.observer import LiveGame

logger = logging.getLogger(__name__)

T = TypeVar("T")

_TIMEOUT_SECONDS = (5, 60)
_LONGEST_PAUSE_SECONDS = 2
_TRIES_AT_A_BUG = 3


class SiteDownError(Exception):
    """The site gave no answer, or cannot work at present. Asking again may help."""

    def __init__(self, message: str, *, is_bug: bool = False) -> None:
        super().__init__(message)
        self.is_bug = is_bug


class Client:
    """For one thread. Each method raises `SiteDownError` or `SiteRefusalError`."""

    def __init__(self, url: str, key: str) -> None:
        self.url, self._key = url, key
        self._http = requests.Session()
        # Read once. It would be slow for each request, and ~/.netrc would replace the key.
        found = self._http.merge_environment_settings(url, {}, None, None, None)
        self._http.proxies, self._http.verify = found["proxies"], found["verify"]
        self._http.trust_env = False
        self._http.headers["Authorization"] = f"Bearer {key}"
        self._http.headers["Content-Type"] = "application/json"
        self._http.headers["Accept-Encoding"] = "identity"  # It spares the site's processor.
        self._http.headers[protocol.RELEASE_HEADER] = protocol.RELEASE

    def copy(self) -> "Client":
        """For another thread or process."""
        return Client(self.url, self._key)

    def hello(self, presence: Presence) -> Terms:
        return self._read(Terms, self._call("hello", encode(presence)))

    def report(self, presence: Presence) -> None:
        self._call("report", encode(presence))

    def leave(self, presence: Presence) -> None:
        self._call("leave", encode(presence), timeout=2)

    def claim(self, request: ClaimRequest) -> Grant | None:
        """None if the message was stale."""
        answer = self._call("claims", encode(request))
        return self._read(Grant, answer) if answer else None

    def source(self, token: str, digest: str) -> bytes:
        return self._call(f"claims/{token}/sources/{digest}")

    def progress(self, token: str, *, renews: bool = True, game: LiveGame | None = None) -> Advice:
        body = encode({"renews": renews, "game": game})
        return self._read(Advice, self._call(f"claims/{token}/progress", body, timeout=5))

    def deliver(self, token: str, outcome: bytes) -> None:
        self._call(f"claims/{token}/outcome", outcome)

    def give_up(self, token: str, failure: Failure) -> None:
        self._call(f"claims/{token}/failure", encode(failure))

    def _call(self, route: str, body: bytes | None = None, timeout: Any = None) -> bytes:
        try:
            response = self._http.request(
                "GET" if body is None else "POST",
                self.url + protocol.ROOT + route,
                data=body,
                timeout=timeout or _TIMEOUT_SECONDS,
                allow_redirects=False,
            )
        except requests.exceptions.SSLError as error:
            raise SiteDownError(
                f"Cannot make a secure connection to {self.url}. Either its address starts with "
                "http://, or REQUESTS_CA_BUNDLE must name the authority of its certificate."
            ) from error
        except requests.RequestException as error:
            raise SiteDownError(
                f"Cannot reach {self.url}. Check ALOKA_URL, and that the site is running."
            ) from error
        status = response.status_code
        # A proxy answers for a site that is away, and its status says nothing of the key.
        if status >= 500 or protocol.RELEASE_HEADER not in response.headers:
            raise SiteDownError(self._explain(response), is_bug=status in (413, 500))
        if status >= 400:
            raise SiteRefusalError(status, response.json()["detail"])
        return response.content

    def _explain(self, response: requests.Response) -> str:
        status = response.status_code
        if status >= 500:
            return f"{self.url} failed with error {status}."
        if response.is_redirect and protocol.ROOT in (target := response.headers["Location"]):
            return f"Set ALOKA_URL to {target.partition(protocol.ROOT)[0]!r}: the site is there."
        if status == 413:
            return f"{self.url} refuses an outcome for its size. Raise the limit of its proxy."
        return (
            f"{self.url} does not answer like an Aloka site of release {protocol.RELEASE} (HTTP "
            f"{status}). ALOKA_URL must be the address that the site has for itself."
        )

    def _read(self, shape: type[T], answer: bytes) -> T:
        try:
            return decode(shape, answer)
        except ValueError as error:
            raise SiteDownError(f"Cannot read the site's answer. {error}", is_bug=True) from None


def claim_request(task: str, job: str, ticket: str) -> ClaimRequest:
    return ClaimRequest(task, job, ticket, secrets.token_hex(16), process_name())


def patiently(call: Callable[[], T], gives_up: Callable[[], bool]) -> T:
    """Repeat a call for as long as the site is down."""
    tries = bugs = 0
    while True:
        try:
            return call()
        except SiteDownError as error:
            tries, bugs = tries + 1, bugs + error.is_bug
            if bugs >= _TRIES_AT_A_BUG or gives_up():
                raise
            if tries == 1:
                logger.info("Waiting for the site", extra={"error": str(error)})
        time.sleep(min(0.2 * tries, _LONGEST_PAUSE_SECONDS))
