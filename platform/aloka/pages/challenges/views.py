from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from aloka import access
from aloka.access import UserRequest
from aloka.pages.challenges.forms import NewChallengeForm
from aloka.pages.common.numbers import small_number
from aloka.pages.common.refusals import marking_refusal
from aloka_tournaments.matches import challenges
from aloka_tournaments.models import Match, Version


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: UserRequest) -> HttpResponse:
    user, sent = request.user, request.POST if request.method == "POST" else None
    asked = request.GET if sent is None else sent
    versions = (
        access.versions(user).filter(bot__is_deleted=False).select_related("bot").defer("log")
    )
    ready, own = (
        versions.filter(status=Version.Status.READY),
        versions.filter(bot__in=access.own_bots(user)),
    )
    if asked.get("version"):
        version: Version | None = get_object_or_404(own, pk=small_number(asked["version"]))
    else:
        version = (own & ready).order_by("-pk").first()
    if version is None or version.status != Version.Status.READY:
        return render(request, "challenges/nothing_to_test.html", {"version": version})

    opponents = ready.filter(
        bot__ruleset=version.bot.ruleset, pk=small_number(asked.get("opponent"))
    )
    form = NewChallengeForm(user, version, opponents.first(), sent)
    if form.is_valid():
        with marking_refusal(form):
            return redirect(form.start())
    return render(request, "challenges/new.html", {"form": form, "version": version})


@login_required
@require_POST
def stop(request: UserRequest, pk: int) -> HttpResponse:
    match = get_object_or_404(access.matches(request.user), kind=Match.Kind.CHALLENGE, pk=pk)
    if not access.may_stop(request.user, match):
        raise PermissionDenied
    challenges.stop(match)
    return redirect(match)
