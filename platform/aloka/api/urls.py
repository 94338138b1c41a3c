from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path, re_path
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from ninja.parser import Parser

from aloka.api import (
    analyses,
    assignments,
    bots,
    challenges,
    clubs,
    errors,
    games,
    moderation,
    ratings,
    revealing,
    rosters,
    similarity,
    tournaments,
)
from aloka.api.auth import ReaderAuth, private_docs
from aloka.api.error_spec import ApiWithErrors


class _Parser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        """Some clients send an empty form when they have nothing to send."""
        if request.content_type == "multipart/form-data" and not (request.POST or request.FILES):
            return {}
        return super().parse_body(request)


api = ApiWithErrors(
    title="Aloka",
    version="1",
    description=(
        "Reading needs no account. Writing needs a token from /account/tokens/, sent as "
        "`Authorization: Bearer TOKEN`. An error has a `detail` that names its cause."
    ),
    urls_namespace="api",
    auth=ReaderAuth(),
    parser=_Parser(),
    docs_decorator=private_docs,
)
errors.add_error_handlers(api)
for module in (
    bots,
    tournaments,
    moderation,
    games,
    challenges,
    analyses,
    ratings,
    revealing,
    clubs,
    rosters,
    assignments,
    similarity,
):
    api.add_router("", module.router)


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    detail = _("There is no such route. /api/v1/docs lists them.")
    return JsonResponse({"detail": detail}, status=404)


urlpatterns = [path("", api.urls), re_path("", no_such_route)]
