"""The list of one's bots, and what an owner does with each."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from aloka import access
from aloka.access import UserRequest
from aloka.pages.bots.challenges import recent_challenges
from aloka.pages.bots.versions import page_of_versions
from aloka.pages.common.refusals import marking_refusal, telling_refusal
from aloka.pages.my_bots.forms import BotForm
from aloka_tournaments.bots import deleting, managing, stopped_building
from aloka_tournaments.clubs.life_cycle import check_open
from aloka_tournaments.models import Bot, Version

_PAGE_SIZE = 24


@login_required
@require_safe
def my_bots(request: UserRequest) -> HttpResponse:
    newest = Version.objects.filter(bot=OuterRef("pk")).order_by("-number")[:1]
    # An upload since then shows that its owner knows.
    stopped = stopped_building.latest().filter(bot=OuterRef("pk"))
    stopped = stopped.filter(stopped_building_at__gt=OuterRef("newest_at"))[:1]
    own = (
        access.own_bots(request.user)
        .select_related("club", "active_version__rating")
        .defer("active_version__log")
        .annotate(
            newest_id=Subquery(newest.values("pk")),
            newest_number=Subquery(newest.values("number")),
            newest_status=Subquery(newest.values("status")),
            newest_is_candidate=Subquery(newest.values("is_candidate")),
            newest_at=Subquery(newest.values("created_at")),
        )
        .annotate(stopped_number=Subquery(stopped.values("number")))
        .order_by("is_retired", "-newest_id")
    )
    context = {
        "page": Paginator(own, _PAGE_SIZE).get_page(request.GET.get("page")),
        "challenges": recent_challenges(request.user),
    }
    return render(request, "my_bots/list.html", context)


@login_required
def my_bot(request: UserRequest, bot_id: int) -> HttpResponse:
    bot = own_bot(request, bot_id)
    posted = request.POST if request.method == "POST" else None
    form = BotForm(posted, initial={name: getattr(bot, name) for name in BotForm.base_fields})
    if form.is_valid():
        with marking_refusal(form):
            managing.edit_bot(bot, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("my-bot", bot.pk)
    context = {"bot": bot, "form": form, "page": page_of_versions(request, bot, _PAGE_SIZE)}
    return render(request, "my_bots/bot.html", context)


@login_required
@require_POST
def activate(request: UserRequest, bot_id: int, number: int) -> HttpResponse:
    version = get_object_or_404(own_bot(request, bot_id).versions, number=number)
    with telling_refusal(request):
        managing.activate(version)
        messages.success(request, _("%(version)s is now active.") % {"version": version})
    return redirect("bot" if request.POST.get("back") == "bot" else "my-bot", bot_id)


@login_required
@require_POST
def set_retired(request: UserRequest, bot_id: int) -> HttpResponse:
    is_retired = request.POST.get("retired") != "no"
    with telling_refusal(request):
        managing.set_retired(own_bot(request, bot_id), is_retired)
        done = _("It has left the ladder.") if is_retired else _("It is back on the ladder.")
        messages.success(request, done)
    return redirect("my-bot", bot_id)


@login_required
def delete(request: UserRequest, bot_id: int) -> HttpResponse:
    bot = own_bot(request, bot_id)
    if request.method != "POST":
        return render(request, "my_bots/delete.html", {"bot": bot})
    with telling_refusal(request):
        check_open(bot.club)  # Not in the service, which must also work for a closing account.
        deleting.delete_bot(bot)
        messages.success(request, _("%(bot)s is deleted.") % {"bot": bot.name})
    return redirect("my-bots")


def own_bot(request: UserRequest, bot_id: int) -> Bot:
    bot = get_object_or_404(access.bots(request.user), pk=bot_id, is_deleted=False)
    if not access.owns(request.user, bot):
        raise PermissionDenied
    return bot
