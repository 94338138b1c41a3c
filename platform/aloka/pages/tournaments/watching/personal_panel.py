"""The part of a tournament's page that depends on who reads it. It is never cached."""

from typing import Any
from zlib import crc32

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from aloka import access
from aloka.access import Visitor
from aloka.pages.common.site_address import site_address
from aloka.pages.tournaments.finding import find_tournament
from aloka.pages.tournaments.watching.own_entries import not_in_stage, own_entries
from aloka.pages.tournaments.watching.polls import nothing_new
from aloka.visited_tournaments import code_for, tournament_url
from aloka_tournaments.events.entrants import awaited_builds, entries
from aloka_tournaments.jobs import scheduler_pulse
from aloka_tournaments.models import Match, Tournament

ORGANISER_POLL_MS = 2000
ENTRY_POLL_MS = 10_000


@require_safe
@never_cache
def panel(request: HttpRequest, pk: int) -> HttpResponse:
    context = panel_context(request, find_tournament(request, pk))
    if request.GET.get("seen") == context["panel_revision"]:
        return nothing_new()
    return render(request, "tournaments/watching/personal_panel.html", context)


def panel_context(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    takes_entries = entries.takes_entries(tournament)
    code = code_for(request, tournament) if takes_entries else ""
    manages = access.manages_tournament(request.user, tournament)
    context: dict[str, Any] = {
        "manages": manages,
        "tournament": tournament,
        "takes_entries": takes_entries,
        "code": code,
        "here": tournament_url(tournament, code),
        "panel_every": ENTRY_POLL_MS if takes_entries else 0,
    }
    if request.user.is_authenticated:
        context |= _for_author(request.user, tournament, takes_entries)
    trouble = {}
    if manages:
        trouble = _trouble(tournament)
        context |= trouble | {
            "join_link": site_address(request) + tournament_url(tournament, tournament.join_code),
            "panel_every": 0 if tournament.is_over else ORGANISER_POLL_MS,
            "has_authors_entries": tournament.entries.filter(follows_bot=True).exists(),
        }
    # An organiser with no bot of his own needs no invitation to enter one.
    is_author = context.get("own_bots") or context.get("own_entries")
    context["invites_entry"] = (
        takes_entries and (is_author or not manages) and access.may_enter(request.user, tournament)
    )
    state = (tournament.status, takes_entries, bool(tournament.frozen_at), *trouble.values())
    if own := context.get("own_entries"):
        state += (crc32(repr([(each.entry.pk, each.notes) for each in own]).encode()),)
    return context | {"panel_revision": "-".join(map(str, state))}


def _for_author(user: Visitor, tournament: Tournament, takes_entries: bool) -> dict[str, Any]:
    own = own_entries(user, tournament)
    context: dict[str, Any] = {"own_entries": own + not_in_stage(user, tournament)}
    if any(each.is_pending for each in context["own_entries"]):
        context["panel_every"] = ENTRY_POLL_MS
    if not takes_entries or len(own) >= tournament.entries_per_person:
        return context
    bots = entries.admissible(tournament, access.own_bots(user))
    others = bots.exclude(entries__in=[each.entry for each in own]).order_by("is_retired", "name")
    return context | {"may_enter": True, "own_bots": others}


def _trouble(tournament: Tournament) -> dict[str, int]:
    trouble = {"faults": tournament.faults.count()}
    if tournament.is_under_way:
        trouble["stalled"] = tournament.matches.filter(state=Match.State.STALLED).count()
    if tournament.status == Tournament.Status.OPEN:
        trouble["awaits_builds"] = awaited_builds.awaited(tournament).exists()
    if not tournament.is_over:
        trouble["has_no_scheduler"] = not scheduler_pulse.is_scheduler_live()
    return trouble
