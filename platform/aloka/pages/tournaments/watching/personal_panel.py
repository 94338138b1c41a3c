"""The part of a tournament's page that depends on who reads it. It is never cached."""

from typing import Any

from django.db.models import OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from aloka import access
from aloka.access import Visitor
from aloka.pages.tournaments.finding import find_tournament
from aloka.pages.tournaments.watching.polls import nothing_new
from aloka.visited_tournaments import code_for, tournament_url
from aloka_tournaments.events.entrants import awaited_builds, entries
from aloka_tournaments.jobs import scheduler_pulse
from aloka_tournaments.models import Entry, Match, Tournament, Version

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
            "join_link": request.build_absolute_uri(
                tournament_url(tournament, tournament.join_code)
            ),
            "panel_every": 0 if tournament.is_over else ORGANISER_POLL_MS,
            "has_authors_entries": tournament.entries.filter(follows_bot=True).exists(),
        }
    # An organiser with no bot of his own needs no invitation to enter one.
    is_author = context.get("own_bots") or context.get("own_entries")
    context["invites_entry"] = (
        takes_entries and (is_author or not manages) and access.may_enter(request.user, tournament)
    )
    state = (tournament.status, takes_entries, bool(tournament.frozen_at), *trouble.values())
    if takes_entries:
        state += tuple(entry.newest_status for entry in context.get("own_entries", ()))
    return context | {"panel_revision": "-".join(map(str, state))}


def _for_author(user: Visitor, tournament: Tournament, takes_entries: bool) -> dict[str, Any]:
    present = tournament.entries.filter(
        Q(bot__owner=user and user.pk) | Q(bot__in=access.own_bots(user))
    )
    if tournament.status == Tournament.Status.OPEN:
        present = present.exclude(status__in=(Entry.Status.WITHDRAWN, Entry.Status.DELETED))
    newest = Version.objects.filter(bot=OuterRef("bot"), is_candidate=False).order_by("-number")[:1]
    own = list(
        present.select_related("bot")
        .annotate(
            newest_number=Subquery(newest.values("number")),
            newest_status=Subquery(newest.values("status")),
        )
        .order_by("pk")
    )
    if not takes_entries or len(own) >= tournament.entries_per_person:
        return {"own_entries": own}
    bots = entries.admissible(tournament, access.own_bots(user))
    others = bots.exclude(entries__in=own).order_by("is_retired", "name")
    return {"own_entries": own, "may_enter": True, "own_bots": others}


def _trouble(tournament: Tournament) -> dict[str, int]:
    trouble = {"faults": tournament.faults.count()}
    if tournament.is_under_way:
        trouble["stalled"] = tournament.matches.filter(state=Match.State.STALLED).count()
    if tournament.status == Tournament.Status.OPEN:
        trouble["awaits_builds"] = awaited_builds.awaited(tournament).exists()
    if not tournament.is_over:
        trouble["has_no_scheduler"] = not scheduler_pulse.is_scheduler_live()
    return trouble
