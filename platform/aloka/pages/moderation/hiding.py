"""Hiding an entrant's texts, showing them again, and choosing a name in place of a hidden one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from aloka.access import UserRequest
from aloka.pages.common.refusals import marking_refusal, telling_refusal
from aloka.pages.moderation import rights
from aloka.pages.moderation.forms import HidingForm, NewNameForm
from aloka_tournaments.models import Tournament
from aloka_tournaments.moderation import hidden_names, hidden_texts


@rights.for_moderators
@require_http_methods(["GET", "HEAD", "POST"])
def hide(request: UserRequest, tournament: Tournament, entry_pk: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, pk=entry_pk)
    shown = hidden_texts.parts_shown(entry)
    obstacles = {part: rights.obstacle_to_hiding(request.user, entry, part) for part in shown}
    parts = [part for part in shown if not obstacles[part]]
    form = HidingForm(parts, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with marking_refusal(form):
            chosen, reason = form.cleaned_data["parts"], form.cleaned_data["reason"]
            hidden_texts.hide(entry, chosen, request.user.pk, reason)
            messages.success(request, _("It is hidden on the whole site. Its owner is told."))
            return redirect("tournament-moderation", tournament.pk)
    context = {
        "tournament": tournament,
        "entry": entry,
        "form": form if parts else None,
        "obstacles": sorted(set(filter(None, obstacles.values()))),
    }
    return render(request, "moderation/hide.html", context)


@rights.for_moderators
@require_POST
def show(request: UserRequest, tournament: Tournament, text_pk: int) -> HttpResponse:
    text = get_object_or_404(rights.showable_texts(request.user, tournament), pk=text_pk)
    with telling_refusal(request):
        hidden_texts.show(text, tournament, request.user.pk, request.POST.get("reason", ""))
        messages.success(request, _("It is no longer hidden."))
    return redirect("tournament-moderation", tournament.pk)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def choose_name(request: UserRequest) -> HttpResponse:
    """Other accounts keep their names, so this is only for one whose name is hidden."""
    user = request.user
    if not user.hidden_names.filter(stand_in=user.username).exists():
        return redirect("account")
    form = NewNameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            hidden_names.swap_author_name(user.pk, user.username, form.cleaned_data["name"])
        except IntegrityError:
            form.add_error("name", _("Another has taken that name meanwhile."))
        else:
            messages.success(request, _("Saved."))
            return redirect("account")
    return render(request, "moderation/choose_name.html", {"form": form})
