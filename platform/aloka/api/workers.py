"""The routes of keyed workers. They are not public API, and are plain views for speed."""

from collections.abc import Callable
from functools import wraps
from io import BytesIO

from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_POST

from aloka.request_size_limit import largest_body
from aloka_sandbox.limits import KB, MB, Limits
from aloka_tournaments.jobs.presence import Presence
from aloka_tournaments.keyed import claims, keys, reports
from aloka_tournaments.keyed.protocol import (
    RELEASE,
    RELEASE_HEADER,
    ClaimRequest,
    Failure,
    Progress,
    SiteRefusalError,
    Status,
    decode,
    encode,
)

_MESSAGE_BYTES = 128 * KB


def _for_workers(view: Callable[..., object]) -> Callable[..., HttpResponseBase]:
    """The view gets the key's text, and gives a response, a value to send as JSON, or None."""

    @login_not_required
    @csrf_exempt
    @wraps(view)
    def answer(request: HttpRequest, **names: str) -> HttpResponseBase:
        secret = request.headers.get("Authorization", "").removeprefix("Bearer ").strip()
        response: HttpResponseBase
        try:
            _check_release(request, secret)
            found = view(request, secret, **names)
        except (SiteRefusalError, ValueError) as error:
            status = error.status if isinstance(error, SiteRefusalError) else Status.MALFORMED
            response = JsonResponse({"detail": str(error)}, status=status)
        else:
            response = found if isinstance(found, HttpResponseBase) else _as_json(found)
        response[RELEASE_HEADER], response["Cache-Control"] = RELEASE, "no-store"
        return response

    return answer


@require_POST
@_for_workers
def hello(request: HttpRequest, secret: str) -> object:
    return reports.welcome(keys.authenticate(secret), decode(Presence, _body(request)))


@require_POST
@_for_workers
def report(request: HttpRequest, secret: str) -> None:
    reports.report(keys.authenticate(secret), decode(Presence, _body(request)))


@require_POST
@_for_workers
def leave(request: HttpRequest, secret: str) -> None:
    reports.leave(keys.authenticate(secret), decode(Presence, _body(request)))


@require_POST
@_for_workers
def claim(request: HttpRequest, secret: str) -> object:
    key = keys.authenticate(secret)
    return claims.claim(key, decode(ClaimRequest, _body(request)), _outcome_bytes())


@require_GET
@_for_workers
def source(request: HttpRequest, secret: str, token: str, digest: str) -> FileResponse:
    return FileResponse(BytesIO(claims.source(claims.find(secret, token), digest)))


@require_POST
@_for_workers
def progress(request: HttpRequest, secret: str, token: str) -> object:
    holding = claims.find(secret, token)
    return claims.progress(holding, decode(Progress, _body(request, _outcome_bytes())))


@require_POST
@_for_workers
def outcome(request: HttpRequest, secret: str, token: str) -> None:
    claims.deliver(claims.find(secret, token), _body(request, _outcome_bytes()))


@require_POST
@_for_workers
def failure(request: HttpRequest, secret: str, token: str) -> None:
    claims.give_up(claims.find(secret, token), decode(Failure, _body(request, _outcome_bytes())))


def _check_release(request: HttpRequest, secret: str) -> None:
    if (theirs := request.headers.get(RELEASE_HEADER, "")) != RELEASE:
        keys.authenticate(secret)
        raise SiteRefusalError(
            Status.OTHER_RELEASE,
            f"The site runs Aloka {RELEASE}, and this worker {theirs[:30] or 'another release'}. "
            "Install the same release on both.",
        )


def _outcome_bytes() -> int:
    """Room for a pair whose four logs are full, even of characters that JSON spells out."""
    limits = Limits.from_environment()
    return min(max(4 * MB, 128 * limits.log_kb * KB), largest_body())


def _body(request: HttpRequest, most: int = _MESSAGE_BYTES) -> bytes:
    """Not `request.body`, whose limit is meant for forms."""
    body = request.read(most + 1)
    if len(body) > most:
        raise SiteRefusalError(Status.TOO_LARGE, f"This request may have at most {most:,} bytes.")
    return body


def _as_json(value: object) -> HttpResponse:
    if value is None:
        return HttpResponse(status=204)
    return HttpResponse(encode(value), content_type="application/json")


_CLAIM = r"^claims/(?P<token>[0-9a-f]{32})"

urlpatterns = [
    path("claims", claim, name="worker-claim"),
    re_path(rf"{_CLAIM}/outcome$", outcome, name="worker-outcome"),
    re_path(rf"{_CLAIM}/progress$", progress, name="worker-progress"),
    re_path(rf"{_CLAIM}/failure$", failure, name="worker-failure"),
    re_path(rf"{_CLAIM}/sources/(?P<digest>[0-9a-f]{{64}})$", source, name="worker-source"),
    path("hello", hello, name="worker-hello"),
    path("report", report, name="worker-report"),
    path("leave", leave, name="worker-leave"),
]
