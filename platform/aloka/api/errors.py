"""Every error is a JSON object whose `detail` is a sentence."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.core.exceptions import SuspiciousOperation
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from aloka_tournaments.refusals import RefusedError, TooOftenError

M = TypeVar("M", bound=Model)
View = Callable[[HttpRequest], HttpResponse]

_ABSENCES = {
    "bot": gettext_lazy("There is no bot %(id)d."),
    "version": gettext_lazy("There is no version %(id)d."),
    "tournament": gettext_lazy("There is no tournament %(id)d."),
    "match": gettext_lazy("There is no match %(id)d."),
    "game": gettext_lazy("There is no game %(id)d."),
    "assignment": gettext_lazy("There is no assignment %(id)d."),
    "submission": gettext_lazy("There is no submission %(id)d."),
}
# By the start of pydantic's name for the problem. The first that fits is taken.
_PROBLEMS = {
    ("missing",): gettext_lazy("`%(name)s` is missing."),
    ("extra_forbidden", "unexpected_keyword"): gettext_lazy("There is no field `%(name)s`."),
    ("int_",): gettext_lazy("`%(name)s` must be a whole number."),
    ("bool_",): gettext_lazy("`%(name)s` must be true or false."),
    ("string_type", "string_unicode"): gettext_lazy("`%(name)s` must be text."),
    ("list_type",): gettext_lazy("`%(name)s` must be a list."),
    ("dict_type", "model_"): gettext_lazy("`%(name)s` must be a JSON object."),
    ("datetime_", "timezone_aware"): gettext_lazy(
        "`%(name)s` must be a date and time with a timezone, such as 2030-01-31T18:00:00Z."
    ),
    ("greater_than_equal",): gettext_lazy("`%(name)s` must be at least %(ge)s."),
    ("less_than",): gettext_lazy("`%(name)s` is too large."),
}


def find_or_404(rows: QuerySet[M], pk: int) -> M:
    found = rows.filter(pk=pk).first()
    if found is None:
        raise HttpError(404, _ABSENCES[str(rows.model._meta.model_name)] % {"id": pk})
    return found


def add_error_handlers(api: NinjaAPI) -> None:
    def answer(request: HttpRequest, status: int, detail: str) -> HttpResponse:
        return api.create_response(request, {"detail": detail}, status=status)

    @api.exception_handler(RefusedError)
    def refused(request: HttpRequest, error: RefusedError) -> HttpResponse:
        return answer(request, 400, str(error))

    @api.exception_handler(TooOftenError)
    def too_often(request: HttpRequest, error: TooOftenError) -> HttpResponse:
        response = answer(request, 429, str(error))
        if error.retry_after:
            response["Retry-After"] = error.retry_after
        return response

    @api.exception_handler(ValidationError)
    def malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
        return answer(request, 422, " ".join(map(_sentence, error.errors[:5])))

    @api.exception_handler(MultiPartParserError)
    @api.exception_handler(SuspiciousOperation)
    def unreadable(request: HttpRequest, error: Exception) -> HttpResponse:
        return answer(request, 400, _("The request cannot be read: %(cause)s") % {"cause": error})


def explain_wrong_methods(get_response: View) -> View:
    """A middleware, since django-ninja gives this one answer without asking any handler."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code != 405 or not request.path.startswith("/api/"):
            return response
        detail = _("This route takes only %(methods)s.") % {"methods": response["Allow"]}
        return JsonResponse({"detail": detail}, status=405, headers={"Allow": response["Allow"]})

    return middleware


def _sentence(problem: dict[str, Any]) -> str:
    # A location starts with where the value travels, and for a body with our parameter's name.
    place, *path = problem["loc"]
    name = ".".join(map(str, path[1:] if place == "body" else path)) or "body"
    if problem["type"] == "value_error":
        return f"`{name}`: {problem['ctx']['error']}"
    for kinds, sentence in _PROBLEMS.items():
        if problem["type"].startswith(kinds):
            return sentence % {**problem.get("ctx", {}), "name": name}
    return f"`{name}`: {problem['msg']}."
