"""Lets another site frame a page, which then must be the same for everybody.

That site can lay anything over the frame and steer clicks into it. So an embedded page knows
nobody, and has nothing to submit.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from csp.decorators import csp_replace
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

View = Callable[..., HttpResponse]

_PREFIX = "/embed/"
# No rule on ancestors, and not `*`, so that a page that is opened from a file may frame it too.
_policy: Callable[..., View] = cast("Any", csp_replace)(
    {"frame-ancestors": None, "form-action": ["'none'"]}
)


def hide_cookies(get_response: View) -> View:
    """A middleware. It comes before those that read the session and the language."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith(_PREFIX):
            request.COOKIES = {}
            asked = request.GET.get("lang", "").strip().lower().replace("_", "-").partition("-")[0]
            if asked in dict(settings.LANGUAGES):
                request.META["HTTP_ACCEPT_LANGUAGE"] = asked
        return get_response(request)

    return middleware


def embedded(view: View) -> View:
    """A refusal may be framed too. The usual ones would leave a browser's error in the frame."""

    @login_not_required
    @require_safe
    @xframe_options_exempt
    @_policy
    @wraps(view)
    def framed(request: HttpRequest, pk: int) -> HttpResponse:
        try:
            if settings.ALOKA_PRIVATE:
                raise Http404
            return view(request, pk)
        except Http404:
            return render(request, "sharing/not_public.html", status=404)

    return framed
