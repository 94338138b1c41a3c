"""Every error is a JSON object whose `detail` is a sentence."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.core.exceptions import SuspiciousOperation
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from aloka_tournaments.services.errors import RefusedError, TooOftenError

M = TypeVar("M", bound=Model)
View = Callable[[HttpRequest], HttpResponse]


def find(rows: QuerySet[M], pk: int) -> M:
    found = rows.filter(pk=pk).first()
    if found is None:
        raise HttpError(404, f"There is no {rows.model._meta.verbose_name} {pk}.")
    return found


def install(api: NinjaAPI) -> None:
    def answer(request: HttpRequest, status: int, detail: str) -> HttpResponse:
        return api.create_response(request, {"detail": detail}, status=status)

    @api.exception_handler(RefusedError)
    def refused(request: HttpRequest, error: RefusedError) -> HttpResponse:
        return answer(request, 429 if isinstance(error, TooOftenError) else 400, str(error))

    @api.exception_handler(ValidationError)
    def malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
        return answer(request, 422, " ".join(map(_sentence, error.errors[:5])))

    @api.exception_handler(MultiPartParserError)
    @api.exception_handler(SuspiciousOperation)
    def unreadable(request: HttpRequest, error: Exception) -> HttpResponse:
        return answer(request, 400, f"The request cannot be read: {error}")


def explain_wrong_methods(get_response: View) -> View:
    """A middleware, since django-ninja gives this one answer without asking any handler."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code != 405 or not request.path.startswith("/api/"):
            return response
        detail = f"This route takes only {response['Allow']}."
        return JsonResponse({"detail": detail}, status=405, headers={"Allow": response["Allow"]})

    return middleware


def _sentence(problem: dict[str, Any]) -> str:
    # A location starts with where the value travels, and for a body with our parameter's name.
    place, *path = problem["loc"]
    name = ".".join(map(str, path[1:] if place == "body" else path)) or "body"
    if problem["type"] == "missing":
        return f"`{name}` is missing."
    if problem["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        return f"There is no field `{name}`."
    return f"`{name}`: {problem['msg']}."
