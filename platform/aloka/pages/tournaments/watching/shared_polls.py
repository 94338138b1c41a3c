"""Answers a crowd's polls before they reach Django.

A few times a second one poll goes through. Its answer serves all who ask alike until the next.
That poll goes as a visitor's, so a private club's tournament has no shared answer: each of its
members' polls goes to Django.
`benchmarks/spectators.py` needs this: a shared answer costs under a hundredth of Django's, and
Django alone would need most of a core for its 830 polls a second.
"""

import re
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

from aloka.pages.tournaments.watching.polls import REVISIONS_HEADER, has_news

SHARED_SECONDS = 0.1
_RENEWAL_SECONDS = 0.5
"""How long an expired answer may serve while the next one is fetched."""
_UNSHARED_SECONDS = 10
"""How long a poll that a visitor is refused goes straight to Django."""
_MOST_KEPT = 200
_CHOSEN = "aloka.shared_answer"

POLL_PATH = re.compile(r"(/embed)?/tournaments/[0-9]+/((projector/)?updates|game)/")
_QUERY = re.compile(r"(?P<selection>[a-z0-9=&]*?)&?seen=(?P<seen>[0-9]{1,18})")
_VARYING = ("PATH_INFO", "HTTP_HOST", "HTTP_ACCEPT_LANGUAGE", "HTTP_ACCEPT_ENCODING")


class _Answer(NamedTuple):
    expires_at: float
    shown: int
    latest: int
    headers: list[tuple[str, str]]
    body: bytes


class _Poll(NamedTuple):
    key: tuple[object, ...]
    seen: int
    anonymous: WSGIEnvironment
    """With no cookie but the language, the answer holds nothing of the one who asked."""


class SharedAnswers:
    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._kept: dict[tuple[object, ...], _Answer] = {}
        self._unshared_until: dict[tuple[object, ...], float] = {}
        self._renewing: set[tuple[object, ...]] = set()
        self._renewer = ThreadPoolExecutor(1)
        self._language = re.compile(rf"(?<![^; ]){settings.LANGUAGE_COOKIE_NAME}=[^;]*")

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        answer, seen = environ.get(_CHOSEN) or self._fetch(environ)
        # A reader who is ahead of a kept answer may only have had a fresher one.
        if answer is None or seen > answer.latest:
            return self._application(environ, start_response)
        if not has_news(seen, answer.shown, answer.latest):
            start_response("204 No Content", [("Cache-Control", "no-store")])
            return []
        start_response("200 OK", answer.headers)
        return [answer.body]

    def choose_at_once(self, environ: WSGIEnvironment) -> bool:
        """If true, a call with this `environ` waits for nothing, and so needs no thread."""
        poll = self._read(environ)
        answer = self._kept.get(poll.key) if poll else None
        if poll is None or answer is None or poll.seen > answer.latest:
            return False
        overdue = time.monotonic() - answer.expires_at
        if overdue >= _RENEWAL_SECONDS:
            return False
        if overdue >= 0 and poll.key not in self._renewing:
            self._renewing.add(poll.key)
            renewal = self._renewer.submit(self._renew, poll.key, environ | poll.anonymous)
            renewal.add_done_callback(lambda _: self._renewing.discard(poll.key))
        environ[_CHOSEN] = answer, poll.seen
        return True

    def _read(self, environ: WSGIEnvironment) -> _Poll | None:
        is_poll = environ["REQUEST_METHOD"] == "GET" and POLL_PATH.fullmatch(environ["PATH_INFO"])
        query = _QUERY.fullmatch(environ.get("QUERY_STRING", "")) if is_poll else None
        if query is None or settings.ALOKA_PRIVATE:
            return None
        language = self._language.findall(environ.get("HTTP_COOKIE", ""))
        return _Poll(
            (query["selection"], *language, *map(environ.get, _VARYING)),
            int(query["seen"]),
            {"QUERY_STRING": query["selection"], "HTTP_COOKIE": "; ".join(language)},
        )

    def _fetch(self, environ: WSGIEnvironment) -> tuple[_Answer | None, int]:
        if (poll := self._read(environ)) is None:
            return None, 0
        if self._unshared_until.get(poll.key, 0) > time.monotonic():
            return None, 0
        answer = self._kept.get(poll.key)
        if answer is None or answer.expires_at <= time.monotonic():
            if answer:  # Others need not wait while the overview is drawn anew.
                self._kept[poll.key] = answer._replace(expires_at=time.monotonic() + SHARED_SECONDS)
            answer = self._renew(poll.key, environ | poll.anonymous)
        return answer, poll.seen

    def _renew(self, key: tuple[object, ...], environ: WSGIEnvironment) -> _Answer | None:
        status, answer = _ask(self._application, environ)
        for known in (self._kept, self._unshared_until):
            if len(known) >= _MOST_KEPT:
                known.clear()
        if status.startswith("404"):
            self._unshared_until[key] = time.monotonic() + _UNSHARED_SECONDS
        if answer is None:
            self._kept.pop(key, None)
        else:
            self._kept[key] = answer
        return answer


def _ask(application: WSGIApplication, environ: WSGIEnvironment) -> tuple[str, _Answer | None]:
    """The status, with None for anything but a poll's answer, such as an error or a redirect."""
    statuses: list[str] = []
    headers: list[tuple[str, str]] = []

    def note(status: str, given: list[tuple[str, str]], error: object = None) -> None:
        statuses.append(status)
        headers.extend(given)

    response = application(environ, note)  # type: ignore[arg-type]
    try:
        body = b"".join(response)
    finally:
        response.close()  # type: ignore[attr-defined]
    revisions = dict(headers).get(REVISIONS_HEADER)
    if revisions is None:
        return statuses[-1], None
    shown, latest = map(int, revisions.split())
    return statuses[-1], _Answer(time.monotonic() + SHARED_SECONDS, shown, latest, headers, body)
