"""The upload form, and the build that follows it."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from aloka import access
from aloka.access import UserRequest
from aloka.arrival import arrival_of
from aloka.pages.common.numbers import small_number
from aloka.pages.common.refusals import marking_refusal
from aloka.pages.my_bots.forms import NoteForm, UploadForm, too_large
from aloka.pages.my_bots.managing import own_bot
from aloka.pages.my_bots.tournament_entry import Prospect, enter_if_asked, prospect_of
from aloka_sandbox.languages import LANGUAGES
from aloka_sandbox.limits import MB, Limits
from aloka_tournaments.bots import build_queue, managing
from aloka_tournaments.bots.uploads import upload_version
from aloka_tournaments.jobs import workers
from aloka_tournaments.models import Bot, Version


@login_required
def upload(request: UserRequest) -> HttpResponse:
    user = request.user
    own_bots = list(access.own_bots(user).order_by("name"))
    prospect = prospect_of(request)
    if request.method != "POST":
        form = UploadForm(user, initial=_initial(request, own_bots, prospect))
    elif (form := UploadForm(user, request.POST, request.FILES)).is_valid() and (
        name := form.bot_name(user.pk)
    ):
        with marking_refusal(form):
            version = upload_version(
                user.pk,
                name,
                form.cleaned_data["ruleset"],
                form.upload(),
                exempt=access.is_unlimited(user),
                at=arrival_of(request),
                activate=not form.cleaned_data["candidate"],
                note=form.cleaned_data["note"],
                club=form.cleaned_data["club"],
            )
            response = redirect("build", version.bot_id, version.number)
            enter_if_asked(request, response, version.bot)
            return response

    limits, toolchains = Limits.from_environment(), workers.toolchains()
    context = {
        "form": form,
        "prospect": prospect,
        "names": sorted({bot.name for bot in own_bots}),
        "limits": limits,
        "most_bytes": limits.upload_mb * MB,
        "too_large": too_large(limits.upload_mb),
        "uploads_per_hour": None
        if access.is_unlimited(user)
        else settings.ALOKA_MAX_UPLOADS_PER_HOUR,
        "toolchains": {name: toolchains[name] for name in LANGUAGES if name in toolchains},
    }
    return render(request, "my_bots/upload.html", context)


def _initial(
    request: UserRequest, own_bots: list[Bot], prospect: Prospect | None
) -> dict[str, Any]:
    entered = prospect.entered[0].pk if prospect and prospect.state == "no-place" else None
    for bot in own_bots:
        if str(bot.pk) == request.GET.get("bot", str(entered)):
            entry = bot.active_version.entry if bot.active_version else ""
            initial: dict[str, Any] = {"name": bot.name, "ruleset": bot.ruleset, "entry": entry}
            initial |= {"club": bot.club_id} if bot.club_id else {}
            return initial | ({"candidate": "on"} if "candidate" in request.GET else {})
    return {
        "ruleset": request.GET.get("ruleset") or (prospect and prospect.tournament.ruleset),
        "club": small_number(request.GET.get("club")) or (prospect and prospect.tournament.club_id),
    }


@login_required
@require_safe
def build(request: UserRequest, bot_id: int, number: int) -> HttpResponse:
    return _render_build(request, bot_id, number)


@login_required
@require_POST
def save_note(request: UserRequest, bot_id: int, number: int) -> HttpResponse:
    version = get_object_or_404(own_bot(request, bot_id).versions, number=number)
    form = NoteForm(request.POST)
    if form.is_valid():
        with marking_refusal(form):
            managing.set_note(version, form.cleaned_data["note"])
            messages.success(request, _("Saved."))
            return redirect("build", bot_id, number)
    return _render_build(request, bot_id, number, form)


def _render_build(
    request: UserRequest, bot_id: int, number: int, note_form: NoteForm | None = None
) -> HttpResponse:
    versions = (
        access.versions(request.user)
        .select_related("bot__active_version")
        .filter(bot__is_deleted=False)
    )
    version = get_object_or_404(versions, bot=bot_id, number=number)
    if not access.may_read_logs(request.user, version.bot):
        raise PermissionDenied
    stage, position = _stage(version), build_queue.position(version)
    shown = f"{stage}-{position}" if stage == "queued" else stage
    is_poll = "HX-Request" in request.headers
    if is_poll and request.GET.get("seen") == shown:
        return HttpResponse(status=204)
    context = {
        "version": version,
        "bot": version.bot,
        "stage": stage,
        "position": position,
        "shown": shown,
        # A whole class asking every second would slow the builds that it waits for.
        "poll_seconds": min(1 + (position or 0) // 5, 10),
        "owns": access.owns(request.user, version.bot),
        "has_ladder": settings.ALOKA_LADDER,
    }
    if context["owns"] and not is_poll:
        context["prospect"] = prospect_of(request, version)
        context["note_form"] = note_form or NoteForm(initial={"note": version.note})
    return render(request, "my_bots/build_state.html" if is_poll else "my_bots/build.html", context)


def _stage(version: Version) -> str:
    """`ready`, `failed`, `running`, `stalled`, `queued`, or `unserved` when no worker fits."""
    if version.status != Version.Status.BUILDING:
        return version.status
    if version.state in (Version.State.RUNNING, Version.State.STALLED):
        return version.state
    return "queued" if version.queue in workers.capacity().queues else "unserved"
